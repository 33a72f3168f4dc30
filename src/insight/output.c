#include "output.h"
#include "insight.h"
#include "tools.h"
#include "base/file.h"
#include "base/path.h"
#include "base/table.h"
#include "messages/ptx.h"
#include "os.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LongestName = 160, EndOfLongName = 40 };

// An editor knows a file by the path that the project has for it, so links stay where they can.
static const char *path_for_editor(const char *path)
{
    static Table known;
    const char *result = table_get(&known, path);
    if (!result) {
        const char *real = os_real_path(path), *clean = path_clean(path);
        result = !os_status(path).is_file || equal(os_real_path(clean), real) ? clean : real;
        table_set(&known, format("%s", path), result);
    }
    return result;
}

const Place *place_new(const char *folder, const char *file, unsigned line, const Place *caller)
{
    Place *place = resize(NULL, sizeof *place);
    *place = (Place){ path_for_editor(path_is_absolute(file) ? file : path_join(folder, file)),
                      line, caller };
    return place;
}

bool place_equal(Place a, Place b)
{
    return a.line == b.line && (a.file && b.file ? equal(a.file, b.file) : a.file == b.file);
}

bool place_is_foreign(Place place)
{
    static Table verdicts;
    if (!place.file)
        return true;
    const char *verdict = table_get(&verdicts, place.file);
    if (!verdict) {
        const char *real = os_real_path(place.file);
        const bool is_foreign =
                matches(real,
                        "/usr/include/* */include/cccl/* */include/c++/* */lib/clang/*/include/*")
                || path_below(real, os_real_path(path_join(toolkit_root(), "include")))
                || path_below(real, os_real_path(path_join(toolkit_root(), "targets")));
        table_set(&verdicts, place.file, verdict = is_foreign ? "foreign" : "");
    }
    return *verdict != '\0';
}

Place place_of_user(const Place *place)
{
    while (place && place->caller && place_is_foreign(*place))
        place = place->caller;
    return place ? *place : (Place){ 0 };
}

void say(Place place, const char *severity, const char *text)
{
    printf("%s:%u:1: %s: %s\n", place.file ? place.file : project_word("project"),
           place.file ? place.line : 1, severity, text);
}

void refuse(const char *text)
{
    fflush(stdout);
    fprintf(stderr, "%s:1:1: error: %s\n", project_word("project"), text);
    exit(EXIT_FAILURE);
}

static Table plain_names;

static const char *shortened(const char *name)
{
    // Only a template's name has the result's type, and a kernel's is always the same.
    name = starts_with(name, "void ") ? after(name, "void ") : name;
    const size_t length = strlen(name);
    if (length <= LongestName)
        return name;
    return format("%.*s...%s", LongestName - EndOfLongName, name, name + length - EndOfLongName);
}

void names_prepare(Words symbols)
{
    Words missing = { 0 };
    for (size_t i = 0; i < symbols.count; i++) {
        const char *symbol = symbol_stable(symbols.word[i]);
        if (starts_with(symbol, "_Z") && !table_get(&plain_names, symbol)) {
            table_set(&plain_names, symbol, symbol);
            words_add(&missing, symbol);
        }
    }
    if (missing.count == 0)
        return;
    const Streams streams = { scratch_file("mangled"), scratch_file("demangled"), NULL };
    text_write(streams.input, text_of(format("%s\n", words_join(missing, "\n"))));
    process_run(WORDS("c++filt"), streams);
    const Words plain = words_lines(text_read_document(streams.output));
    for (size_t i = 0; i < missing.count && i < plain.count; i++)
        table_set(&plain_names, missing.word[i], shortened(plain.word[i]));
}

const char *name_of(const char *symbol)
{
    names_prepare(WORDS(symbol));
    const char *name = table_get(&plain_names, symbol_stable(symbol));
    return name ? name : symbol_stable(symbol);
}

const char *counted(unsigned long long count, const char *noun)
{
    return format("%llu %s%s", count, noun, count == 1 ? "" : "s");
}
