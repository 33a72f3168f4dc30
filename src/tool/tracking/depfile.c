#include "depfile.h"
#include "../base/table.h"
#include "../os.h"

#include <string.h>

#ifdef _WIN32
// cl does not mark where a header begins, but each has a line 1.
static const char line_marker[] = "#line 1 \"", header_mark[] = "\"";
#else
// A header begins with the line: # 1 "NAME" 1
static const char line_marker[] = "\n# 1 \"", header_mark[] = "\" 1";
#endif

// Skips a rule's targets.
static const char *after_colon(const char *text)
{
    while (*text && !(*text == ':' && strchr(BLANKS, text[1])))
        text++;
    return text + (*text == ':');
}

// Before a space, 2N backslashes stand for N, and one more makes the space part of the name.
static const char *read_gcc_name(const char *at, Text *name)
{
    while (*at && !strchr(BLANKS, *at)) {
        const size_t backslashes = strspn(at, "\\");
        const char next = at[backslashes];
        if (backslashes > 0 && (next == ' ' || next == '\t')) {
            text_append(name, at, backslashes / 2);
            text_append(name, &next, backslashes % 2);
            at += backslashes + backslashes % 2;
        } else if (backslashes == 1 && (next == '\n' || next == '\r')) {
            break;
        } else {
            at += starts_with(at, "$$") || (backslashes == 1 && (next == '#' || next == ':'));
            const size_t length = 1 + strcspn(at + 1, "\\$" BLANKS);
            text_append(name, at, length);
            at += length;
        }
    }
    return at;
}

Words depfile_of_gcc(const char *text)
{
    Words names = { 0 };
    for (const char *at = after_colon(text); *(at += strspn(at, " \t\r")) && *at != '\n';) {
        if (*at == '\\' && (at[1] == '\n' || at[1] == '\r')) {
            at += starts_with(at, "\\\r\n") ? 3 : 2;
            continue;
        }
        Text name = { 0 };
        at = read_gcc_name(at, &name);
        if (name.size > 0)
            words_add(&names, name.data);
    }
    return names;
}

Words depfile_of_nvcc(const char *text)
{
    Words names = { 0 };
    const Words lines = words_lines(after_colon(text));
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.word[i] + strspn(lines.word[i], " \t");
        const char *end = line + strlen(line) - (ends_with(line, " \\") ? 2 : 0);
        if (end > line && !equal(line, "\\"))
            words_add(&names, os_printed_path(replaced(between(line, end), "\\ ", " ")));
    }
    return names;
}

// Turns the inside of a C string into its bytes, in place.
static char *unescape_name(char *name)
{
    char *to = name;
    for (const char *from = name; *from;) {
        if (*from == '\\' && strspn(from + 1, "01234567") >= 3) {
            *to++ = (char)((from[1] - '0') * 64 + (from[2] - '0') * 8 + (from[3] - '0'));
            from += 4;
        } else {
            from += *from == '\\' && from[1];
            *to++ = *from++;
        }
    }
    *to = '\0';
    return name;
}

Words depfile_of_clang(const char *text)
{
    Words names = { 0 };
    Table seen = { 0 };
    Text rest = text_of(text);
    for (char *line; (line = text_take_line(&rest));) {
        if (*line && table_add(&seen, unescape_name(line)))
            words_add(&names, line);
    }
    return names;
}

Words depfile_of_preprocessed(Text text)
{
    Words names = { 0 };
    Table seen = { 0 };
    char *const end = text.data + text.size;
    for (char *at = text.data; (at = text_find((Text){ at, (size_t)(end - at) }, line_marker));) {
        const char *start = at + strlen(line_marker);
        at += 1 + strcspn(at + 1, "\n");
        char *name = between(start, at), *quote = strrchr(name, '"');
        if (!quote || !starts_with(quote, header_mark) || *name == '<')
            continue;
        *quote = '\0';
        if (table_add(&seen, unescape_name(name)))
            words_add(&names, os_printed_path(name));
    }
    return names;
}
