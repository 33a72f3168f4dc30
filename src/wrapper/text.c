#include "text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* In the form of cl's own, which Qt Creator and Visual Studio both make an issue of. */
void fail(const char *what, const char *subject)
{
    printf("cl : error NVCC0000: qmake-cuda %s %s\n", what, subject);
    exit(EXIT_FAILURE);
}

void *resized(void *block, size_t size)
{
    /* Powers of two let a block grow in place most of the time. */
    size_t rounded = 16;
    while (rounded < size)
        rounded *= 2;
    block = realloc(block, rounded);
    if (!block)
        fail("ran out of", "memory");
    return block;
}

void text_add_bytes(struct text *text, const char *bytes, size_t size)
{
    text->data = resized(text->data, text->size + size + 1);
    memcpy(text->data + text->size, bytes, size);
    text->size += size;
    text->data[text->size] = '\0';
}

void text_add(struct text *text, const char *string)
{
    text_add_bytes(text, string, strlen(string));
}

void list_add(struct list *list, const char *item)
{
    list->items = resized((void *)list->items, (list->size + 1) * sizeof *list->items);
    list->items[list->size++] = item;
}

void list_add_name(struct list *list, const char *name)
{
    for (size_t i = 0; i < list->size; i++) {
        if (_stricmp(list->items[i], name) == 0)
            return;
    }
    list_add(list, name);
}

char *joined(const char *const *strings)
{
    struct text text = { 0 };
    for (; *strings; strings++)
        text_add(&text, *strings);
    return text.data;
}

char *between(const char *start, const char *end)
{
    struct text text = { 0 };
    text_add_bytes(&text, start, (size_t)(end - start));
    return text.data;
}

const char *after(const char *string, const char *prefix)
{
    const size_t size = strlen(prefix);
    return string && strncmp(string, prefix, size) == 0 ? string + size : NULL;
}

bool ends_with(const char *string, const char *suffix)
{
    const size_t size = strlen(string);
    return size >= strlen(suffix) && _stricmp(string + size - strlen(suffix), suffix) == 0;
}

struct list lines_of(const char *string)
{
    struct list lines = { 0 };
    while (string && *string) {
        const char *end = string + strcspn(string, "\n");
        const char *next = *end ? end + 1 : end;
        while (end > string && end[-1] == '\r')
            end--;
        list_add(&lines, between(string, end));
        string = next;
    }
    return lines;
}

struct text read_file(const char *name)
{
    struct text text = { 0 };
    FILE *file = fopen(name, "rb");
    if (!file)
        return text;
    static char bytes[1 << 16];
    do
        text_add_bytes(&text, bytes, fread(bytes, 1, sizeof bytes, file));
    while (!feof(file) && !ferror(file));
    if (ferror(file))
        fail("cannot read", name);
    fclose(file);
    return text;
}

void write_file(const char *name, const char *bytes, size_t size)
{
    FILE *file = fopen(name, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0)
        fail("cannot write", name);
}
