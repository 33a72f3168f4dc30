#ifndef CUEMU_TRANSLATOR_EDIT_H
#define CUEMU_TRANSLATOR_EDIT_H

#include "source.h"

struct text
{
    char *bytes;
    size_t length;
};

struct edit
{
    struct text before, after;
};

// Edits hang on tokens, and hold a newline only with a #line, so lines stay where they are. In a
// format, %s is a string, %d an int, %t the number of a token, and %r a struct span, written on one
// line.
void edit_before(struct source *source, int token, const char *format, ...);
void edit_after(struct source *source, int token, const char *format, ...);
void edit_replace(struct source *source, int token, const char *text);
void edit_remove(struct source *source, struct span span);

// Writes tokens with their edits, and the gaps between them.
void edit_write(const struct source *source, struct span span, FILE *output);
void edit_free(struct source *source);

#endif
