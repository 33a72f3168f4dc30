#include "makefile.h"
#include "../base/file.h"
#include "../os.h"

#include <stdlib.h>
#include <string.h>

enum { DeepestMacro = 32 };
#define MACRO_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_" DIGITS

// nmake puts a macro from its command line into the environment. With overrides, the text has that
// value too, so that it differs whenever the one in use does.
static void expand_macros(Text *text, const Table *macros, const char *from, bool with_overrides,
                          int depth)
{
    for (const char *at; (at = strchr(from, '$'));) {
        text_append(text, from, (size_t)(at - from));
        const char *end = at[1] == '(' ? strchr(at, ')') : NULL;
        if (!end) {
            text_add(text, "$");
            from = at + 1 + (at[1] == '$');
            continue;
        }
        const char *name = between(at + 2, at + 2 + strcspn(at + 2, ":)"));
        const char *value = table_get(macros, name), *variable = getenv(name);
        if (value && depth < DeepestMacro)
            expand_macros(text, macros, value, with_overrides, depth + 1);
        if (variable && (!value || with_overrides))
            text_add(text, variable);
        from = end + 1;
    }
    text_add(text, from);
}

static const char *expanded_text(const Table *macros, const char *from, bool with_overrides)
{
    Text text = { 0 };
    expand_macros(&text, macros, from, with_overrides, 0);
    return text.data;
}

static bool read_macro(Table *macros, const char *line)
{
    const char *name_end = line + strspn(line, MACRO_LETTERS);
    const char *value = after(name_end + strspn(name_end, " \t"), "=");
    if (!value)
        return false;
    value += strspn(value, " \t");
    const char *end = value;
    while (*end && (*end != '#' || end[-1] == '^'))
        end++;
    table_set(macros, between(line, name_end), replaced(between(value, end), "^#", "#"));
    return true;
}

static Words names_between(const Table *macros, const char *start, const char *end)
{
    return words_split(expanded_text(macros, between(start, end), false), BLANKS, WindowsQuoting);
}

// No space follows the colon of a drive.
static void read_rule(Makefile *makefile, const char *line)
{
    const char *colon = strstr(line, ": ");
    if (!colon)
        return;
    makefile->rule = resize(makefile->rule, (makefile->count + 1) * sizeof(MakeRule));
    makefile->rule[makefile->count++] =
            (MakeRule){ names_between(&makefile->macros, line, colon),
                        names_between(&makefile->macros, colon + 1, colon + strlen(colon)) };
}

Makefile makefile_read(const char *path)
{
    // Qt 6's qmake writes UTF-8, and Qt 5's the system's code page.
    const char *text = replaced(os_from_utf8(text_read_document(path)), "\r\n", "\n");
    const Words lines = words_lines(replaced(text, "\\\n", " "));
    Makefile makefile = { 0 };
    Words manifest = { 0 };
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.word[i], *entry = after(line, "#| ");
        if (entry)
            words_add(&manifest, between(entry, entry + strlen(entry) - strlen(" |")));
        else if (!strchr("#!{ \t", *line) && !read_macro(&makefile.macros, line))
            read_rule(&makefile, line);
    }
    for (size_t i = 0; i < manifest.count; i++) {
        const char *entry = manifest.word[i];
        text_add(&makefile.manifest,
                 expanded_text(&makefile.macros, entry, starts_with(entry, "command:")));
        text_add(&makefile.manifest, "\n");
    }
    return makefile;
}
