#include "arguments.h"

#include <string.h>

/* Adds the word as the C runtime reads it between quotes: only the backslashes before a quote, or
 * before the end, are doubled. A quote itself gets the given escape. */
static void add_quoted_part(struct text *text, const char *word, const char *quote_escape)
{
    for (; *word; word++) {
        const char behind_backslashes = word[strspn(word, "\\")];
        if (*word == '"')
            text_add(text, quote_escape);
        else if (*word == '\\' && (behind_backslashes == '"' || !behind_backslashes))
            text_add(text, "\\");
        text_add_bytes(text, word, 1);
    }
}

void add_word(struct text *command, const char *word)
{
    text_add(command, command->size ? " \"" : "\"");
    add_quoted_part(command, word, "\\");
    text_add(command, "\"");
}

/* nvcc splits a value at commas and drops backslashes. It then quotes the value for cl, escaping
 * the quotes in it but not the backslashes. */
static void add_macro(struct text *command, const char *value)
{
    struct text for_cl = { 0 };
    struct text word = { 0 };
    add_quoted_part(&for_cl, value, "");
    text_add(&word, "");
    for (size_t i = 0; i < for_cl.size; i++) {
        if (strchr("\\,\"", for_cl.data[i]))
            text_add(&word, "\\");
        text_add_bytes(&word, &for_cl.data[i], 1);
    }
    add_word(command, word.data);
}

char *quoted_path(const char *path)
{
    struct text word = { 0 };
    text_add(&word, "\"");
    for (; *path; path++)
        text_add_bytes(&word, *path == '\\' ? "/" : path, 1);
    text_add(&word, "\"");
    return word.data;
}

void add_path(struct text *command, const char *path)
{
    add_word(command, quoted_path(path));
}

/* The standard comes with nvcc's flags, and the code that nvcc generates can use neither the
 * project's precompiled header nor link-time code generation. That code registers the kernels
 * through static data that nothing refers to, which -Zc:inline allows cl to remove. */
static bool is_dropped(const char *option)
{
    return after(option, "std:") || after(option, "Yu") || after(option, "Yc")
            || after(option, "Fp") || strcmp(option, "GL") == 0 || strcmp(option, "Zc:inline") == 0;
}

int add_host_flag(struct text *command, struct text *direct, char *const *flags)
{
    static const struct
    {
        const char *cl, *nvcc;
    } with_value[] = {
        { "D", "-D" }, { "U", "-U" }, { "I", "-I" }, { "FI", "-include" }, { "external:I", "-I" }
    };
    const char *option = flags[0] + strspn(flags[0], "-/");

    for (size_t i = 0; option != flags[0] && i < sizeof with_value / sizeof *with_value; i++) {
        const char *attached = after(option, with_value[i].cl);
        if (!attached || (!*attached && !flags[1]))
            continue;
        const char *value = *attached ? attached : flags[1];
        add_word(command, with_value[i].nvcc);
        (strchr("DU", *option) ? add_macro : add_path)(command, value);
        return *attached ? 1 : 2;
    }
    if (strpbrk(option, " ,\"")) {
        add_word(direct, flags[0]);
    } else if (!is_dropped(option)) {
        add_word(command, "-Xcompiler");
        add_word(command, flags[0]);
    }
    return 1;
}
