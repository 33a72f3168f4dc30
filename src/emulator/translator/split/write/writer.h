#ifndef CUEMU_TRANSLATOR_SPLIT_WRITER_H
#define CUEMU_TRANSLATOR_SPLIT_WRITER_H

#include "split/plan.h"

struct writer
{
    const struct plan *plan;
    const struct source *source;
    FILE *output;
    int last; // the token that was written last, which gives the line
    bool is_raw; // leaves out edits
    bool may_change_uniforms;
};

// writer.c
// Goes to the line of a token.
void write_line_of(struct writer *writer, int token);
// Writes text that belongs to a scope, with results in the place of calls that wait.
void write_text(struct writer *writer, const struct local *scope, struct span text);

// bindings.c
// Declares what a local needs at the start of the block.
void write_storage(struct writer *writer, const struct local *local);
// Opens a brace, and declares the locals of a scope that a text needs. Returns the braces to close.
int write_bindings(struct writer *writer, const struct local *scope, struct span text);
void write_braces(struct writer *writer, int count);

#endif
