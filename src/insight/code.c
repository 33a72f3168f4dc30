#include "code.h"
#include "tools.h"
#include "base/table.h"

#include <stdlib.h>
#include <string.h>

static void add_line(Code *code, CodeLine line)
{
    if (code->count == code->capacity) {
        code->capacity = 2 * code->capacity + 64;
        code->line = resize(code->line, code->capacity * sizeof line);
    }
    code->line[code->count++] = line;
}

// ".loc FILE LINE COLUMN, function_name LABEL, inlined_at FILE LINE COLUMN", where the caller has
// had a .loc of its own. The table has the latest for each position.
static const Place *read_loc(const Module *module, const Ptx *ptx, const char *numbers, Table *seen)
{
    numbers += strspn(numbers, BLANKS);
    const char *inlined = after(strstr(numbers, "inlined_at "), "inlined_at ");
    const Place *caller = inlined ? table_find(seen, inlined, strspn(inlined, DIGITS " ")) : NULL;
    unsigned line;
    const char *file = ptx_place(ptx, numbers, &line);
    const Place *place = file ? place_new(module->folder, file, line, caller) : caller;
    if (place)
        table_set(seen, between(numbers, numbers + strspn(numbers, DIGITS " ")), place);
    return place;
}

Code code_of_ptx(const Module *module)
{
    const Ptx ptx = ptx_read(module_file(module, MODULE_PTX));
    Code code = { 0 };
    Table seen = { 0 };
    const Place *place = NULL;
    for (size_t i = 0; i < ptx.lines.count; i++) {
        const char *text = ptx.lines.word[i], *start = text + strspn(text, BLANKS);
        // The tables for debuggers come last.
        if (starts_with(start, ".section") && strstr(start, ".debug_"))
            break;
        if (*text == '.')
            place = NULL;
        if (starts_with(start, ".loc\t") || starts_with(start, ".loc "))
            place = read_loc(module, &ptx, after(start, ".loc"), &seen);
        else if (!starts_with(start, ".file"))
            add_line(&code,
                     (CodeLine){ .text = text, .place = strchr("./$}", *start) ? NULL : place });
    }
    return code;
}

// Each marker is 'File "PATH", line NUMBER', and they go from the inlined code outwards.
static const Place *read_markers(const Module *module, Words markers)
{
    const Place *place = NULL;
    for (size_t i = markers.count; i-- > 0;) {
        const char *end = strstr(markers.word[i], "\", line ");
        if (end) {
            const unsigned line = (unsigned)strtoul(after(end, "\", line "), NULL, 10);
            place = place_new(module->folder, between(markers.word[i], end), line, place);
        }
    }
    return place;
}

Code code_of_cubin(const Module *module)
{
    const Words lines = words_lines(
            output_of(WORDS(tool_require("nvdisasm"), "--print-code", "--print-line-info-inline",
                            module_file(module, MODULE_CUBIN))));
    Code code = { 0 };
    Words markers = { 0 };
    const Place *place = NULL;
    const char *symbol = "";
    for (size_t i = 0; i < lines.count; i++) {
        const char *text = lines.word[i], *start = text + strspn(text, BLANKS);
        if (starts_with(start, "//## File \"")) {
            words_add(&markers, after(start, "//## File \""));
            continue;
        }
        if (starts_with(text, ".text.")) {
            symbol = symbol_stable(between(after(text, ".text."), text + strcspn(text, ":")));
            place = NULL;
        }
        CodeLine line = { .text = text };
        if (starts_with(start, "/*")) {
            place = markers.count > 0 ? read_markers(module, markers) : place;
            markers = (Words){ 0 };
            char *end;
            const unsigned long offset = strtoul(start + 2, &end, 16);
            line = (CodeLine){ text, place, symbol, offset, end + strspn(end, "*/ \t") };
        }
        add_line(&code, line);
    }
    return code;
}
