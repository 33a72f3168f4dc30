/* Reads what nvcc and its tools print. On Linux, diagnostics.sed does this; one set of captured
 * messages tests both. */
#ifndef MESSAGES_H
#define MESSAGES_H

#include "../text.h"

/* A line of output. One that is no message, such as an excerpt, has only its text. */
struct message
{
    const char *file;
    const char *line;
    const char *severity; /* "fatal error", "error", "warning" or "note" */
    const char *text;
    bool has_symbols; /* The text may hold mangled names. */
};

struct messages
{
    struct message *items;
    size_t size;
};

/* The source gets the blame where a tool names no file. */
struct messages messages_read(const char *printed, const char *source);
void messages_insert(struct messages *messages, size_t index, struct message message);

#endif
