/* Growing strings, and the one way out on an error. */
#ifndef TEXT_H
#define TEXT_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct text
{
    char *data; /* Ends in a null byte; is null itself until something has been added. */
    size_t size;
};

/* In the linker's form, which Qt Creator and Visual Studio both make an issue of. */
static void fail(const char *what, const char *subject)
{
    printf("cl : error NVCC0000: qmake-cuda %s %s\n", what, subject);
    exit(EXIT_FAILURE);
}

static void text_add_bytes(struct text *text, const char *bytes, size_t size)
{
    char *data = realloc(text->data, text->size + size + 1);
    if (!data)
        fail("ran out of", "memory");
    memcpy(data + text->size, bytes, size);
    text->data = data;
    text->size += size;
    data[text->size] = '\0';
}

static void text_add(struct text *text, const char *string)
{
    text_add_bytes(text, string, strlen(string));
}

static char *joined(const char *first, const char *second)
{
    struct text text = { 0 };
    text_add(&text, first);
    text_add(&text, second);
    return text.data;
}

/* Returns what follows the prefix, or null if the string does not start with it. */
static const char *after(const char *string, const char *prefix)
{
    const size_t size = strlen(prefix);
    return strncmp(string, prefix, size) == 0 ? string + size : NULL;
}

/* Cuts the next line off *rest, without its line end. Returns null after the last. */
static char *next_line(char **rest)
{
    char *line = *rest;
    if (!line || !*line)
        return NULL;
    size_t size = strcspn(line, "\n");
    *rest = line[size] ? line + size + 1 : NULL;
    while (size > 0 && line[size - 1] == '\r')
        size--;
    line[size] = '\0';
    return line;
}

#endif
