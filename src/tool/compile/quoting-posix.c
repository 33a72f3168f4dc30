#include "quoting.h"

#include <string.h>

// The standard comes with nvcc's flags, and the list of headers is asked of nvcc. The others trip
// over the code that nvcc generates.
static const char flags_not_for_nvcc[] = "-std=* --std=* -ansi -MD -MMD -MP -flto -flto=* "
                                         "-pedantic* -Wpedantic -Werror=pedantic "
                                         "-Wold-style-cast -Werror=old-style-cast";

// nvcc puts the value of -D, -U or -include in double quotes.
static const char *quote_macro(const char *value)
{
    return escaped(escaped(value, "\\$`"), "\\,\"");
}

// Here, only quotes protect a comma.
const char *quote_path(const char *path)
{
    return strchr(path, ',') ? format("\"%s\"", escaped(path, "\\$`")) : quote_macro(path);
}

// nvcc does not quote the value of -Xcompiler at all.
static const char *quote_bare(const char *word)
{
    static const char plain[] =
            "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ" DIGITS "-_+=./:@%";
    if (!word[strspn(word, plain)])
        return word;
    return escaped(format("'%s'", replaced(word, "'", "'\\''")), "\\,\"");
}

// The host compiler runs again on preprocessed code, and must not see macros and includes twice.
Words quote_host_flags(Words flags)
{
    Words options = { 0 };
    for (size_t i = 0; i < flags.count; i++) {
        const char *flag = flags.word[i], *next = flags.word[i + 1];
        if (i + 1 < flags.count && matches(flag, "-D -U -include")) {
            words_add_all(
                    &options,
                    WORDS(flag, equal(flag, "-include") ? quote_path(next) : quote_macro(next)));
            i++;
        } else if (matches(flag, "-D* -U*")) {
            words_add(&options, quote_macro(flag));
        } else if (!matches(flag, flags_not_for_nvcc)) {
            words_add(&options, format("-Xcompiler=%s", quote_bare(flag)));
        }
    }
    return options;
}
