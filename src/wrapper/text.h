/* Growing strings, lists of them, whole files, and the one way out on an error. */
#ifndef TEXT_H
#define TEXT_H

#include <stdbool.h>
#include <stddef.h>

#define DIGITS "0123456789"

struct text
{
    char *data; /* Ends in a null byte; is null itself until something has been added. */
    size_t size;
};

struct list
{
    const char **items;
    size_t size;
};

__declspec(noreturn) void fail(const char *what, const char *subject);
void *resized(void *block, size_t size);

void text_add(struct text *text, const char *string);
void text_add_bytes(struct text *text, const char *bytes, size_t size);
void list_add(struct list *list, const char *item);
/* Adds a file's name unless the list has it, in any letter case. */
void list_add_name(struct list *list, const char *name);

/* The strings one after another, in a new one. */
#define JOINED(...) joined((const char *const[]){ __VA_ARGS__, NULL })
char *joined(const char *const *strings);
/* The bytes from start up to end, as a new string. */
char *between(const char *start, const char *end);

/* What follows the prefix, or null if the string is null or does not start with it. */
const char *after(const char *string, const char *prefix);
bool ends_with(const char *string, const char *suffix);
/* The lines of a string, which may be null, without their ends. */
struct list lines_of(const char *string);

/* The data is null if the file cannot be read. */
struct text read_file(const char *name);
void write_file(const char *name, const char *bytes, size_t size);

#endif
