#include "text.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *program_name = "cuda-tool";

void fail(const char *pattern, ...)
{
    va_list values;
    va_start(values, pattern);
    fprintf(stderr, "%s: error: ", program_name);
    vfprintf(stderr, pattern, values);
    fputc('\n', stderr);
    va_end(values);
    exit(EXIT_FAILURE);
}

void die(const char *action, const char *object)
{
    fail("cannot %s %s: %s", action, object, strerror(errno));
}

void *resize(void *block, size_t size)
{
    void *resized = realloc(block, size > 0 ? size : 1);
    if (!resized)
        die("allocate", "memory");
    return resized;
}

char *format(const char *pattern, ...)
{
    va_list values;
    va_start(values, pattern);
    const size_t size = (size_t)vsnprintf(NULL, 0, pattern, values) + 1;
    va_end(values);
    char *string = resize(NULL, size);
    va_start(values, pattern);
    vsnprintf(string, size, pattern, values);
    va_end(values);
    return string;
}

char *between(const char *start, const char *end)
{
    Text text = { 0 };
    text_append(&text, start, (size_t)(end - start));
    return text.data;
}

bool equal(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

bool starts_with(const char *string, const char *prefix)
{
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool ends_with(const char *string, const char *suffix)
{
    const size_t length = strlen(string), suffix_length = strlen(suffix);
    return length >= suffix_length && equal(string + length - suffix_length, suffix);
}

const char *after(const char *string, const char *prefix)
{
    return string && starts_with(string, prefix) ? string + strlen(prefix) : NULL;
}

char *replaced(const char *string, const char *part, const char *replacement)
{
    Text text = { 0 };
    for (const char *at; (at = strstr(string, part)); string = at + strlen(part)) {
        text_append(&text, string, (size_t)(at - string));
        text_add(&text, replacement);
    }
    text_add(&text, string);
    return text.data;
}

char *escaped(const char *string, const char *characters)
{
    Text text = { 0 };
    for (const char *at; (at = strpbrk(string, characters)); string = at + 1) {
        text_append(&text, string, (size_t)(at - string));
        text_add(&text, "\\");
        text_append(&text, at, 1);
    }
    text_add(&text, string);
    return text.data;
}

// After a mismatch, the last star takes one more character.
static bool matches_pattern(const char *string, const char *pattern, const char *end)
{
    const char *after_star = NULL, *retry = NULL;
    while (*string) {
        if (pattern < end && *pattern == '*') {
            after_star = ++pattern;
            retry = string;
        } else if (pattern < end && *pattern == *string) {
            pattern++;
            string++;
        } else if (after_star) {
            pattern = after_star;
            string = ++retry;
        } else {
            return false;
        }
    }
    return pattern + strspn(pattern, "*") >= end;
}

bool matches(const char *string, const char *patterns)
{
    while (*(patterns += strspn(patterns, " "))) {
        const char *end = patterns + strcspn(patterns, " ");
        if (matches_pattern(string, patterns, end))
            return true;
        patterns = end;
    }
    return false;
}

Text text_of(const char *string)
{
    Text text = { 0 };
    text_add(&text, string);
    return text;
}

const char *text_string(Text text)
{
    return text.data ? text.data : "";
}

void text_append(Text *text, const void *data, size_t size)
{
    text->data = resize(text->data, text->size + size + 1);
    if (size > 0)
        memcpy(text->data + text->size, data, size);
    text->size += size;
    text->data[text->size] = '\0';
}

void text_add(Text *text, const char *string)
{
    text_append(text, string, strlen(string));
}

char *text_find(Text text, const char *part)
{
    const size_t length = strlen(part);
    if (length == 0 || length > text.size)
        return NULL;
#ifdef __GLIBC__
    return memmem(text.data, text.size, part, length);
#else
    const char *end = text.data + text.size - length + 1;
    for (char *at = text.data; (at = memchr(at, *part, (size_t)(end - at))); at++) {
        if (memcmp(at, part, length) == 0)
            return at;
    }
    return NULL;
#endif
}

bool text_contains(Text text, const char *part)
{
    return text_find(text, part) != NULL;
}

bool text_equal(Text a, Text b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

char *text_take_line(Text *rest)
{
    if (rest->size == 0)
        return NULL;
    char *line = rest->data;
    char *end = memchr(line, '\n', rest->size);
    const size_t taken = end ? (size_t)(end - line) + 1 : rest->size;
    if (end)
        *end = '\0';
    *rest = (Text){ line + taken, rest->size - taken };
    return line;
}
