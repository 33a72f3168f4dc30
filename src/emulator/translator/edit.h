#ifndef CUEMU_TRANSLATOR_EDIT_H
#define CUEMU_TRANSLATOR_EDIT_H

#include "source.h"

struct text
{
    char *bytes;
    size_t length;
};

struct wrapper
{
    struct text text;
    int end;
    bool is_for_fibers; // split kernels leave it out
    struct wrapper *inner;
};

struct edit
{
    struct wrapper *wrappers; // that begin here
    struct text before, after;
    int closers; // of those that end here
};

// Edits hang on tokens, and hold a newline only with a #line, so lines stay where they are. In a
// format, %s is a string, %d an int, %t the number of a token, and %r a struct span, written on one
// line.
void edit_before(struct source *source, int token, const char *format, ...);
void edit_after(struct source *source, int token, const char *format, ...);
// Puts "(" and the text before an expression, and ")" after it. Wrappers nest in whatever order
// they come; of two around one span, the later is the inner.
struct wrapper *edit_wrap(struct source *source, struct span span, const char *format, ...);
void edit_replace(struct source *source, int token, const char *text);
void edit_remove(struct source *source, struct span span);

// Writes tokens with their edits, and the gaps between them.
void edit_write(const struct source *source, struct span span, FILE *output);
// Write only what was put before a token, or after it.
void edit_write_before(const struct source *source, int token, FILE *output);
void edit_write_after(const struct source *source, int token, FILE *output);
// Writes the gap before a token.
void edit_write_gap(const struct source *source, int token, FILE *output);
void edit_free(struct source *source);

#endif
