#ifndef CUEMU_TRANSLATOR_SOURCE_H
#define CUEMU_TRANSLATOR_SOURCE_H

#include <stdbool.h>
#include <stdio.h>

enum token_kind { TOKEN_NONE, TOKEN_WORD, TOKEN_LITERAL, TOKEN_PUNCTUATOR };

// A file as a line marker names it.
struct origin
{
    const char *name; // quoted, and not terminated
    int length;
    bool is_system;
};

struct token
{
    const char *text;
    struct edit *edit;
    int length;
    int partner; // the matching bracket or angle bracket, or 0
    int origin;
    unsigned line;
    enum token_kind kind;
    bool is_removed;
};

// Preprocessed text. Tokens are numbered from 1 to end - 1; TOKEN_NONE pads both sides, so that a
// look at a neighbour needs no check. Directives lie in the gaps between tokens.
struct source
{
    char *text;
    size_t size;
    struct token *tokens;
    int end;
    struct origin *origins;
    int origin_count;
    FILE *messages;
    bool has_errors;
};

// The tokens from first up to, but without, end.
struct span
{
    int first, end;
};

void source_read(struct source *source, const char *text, size_t size, FILE *messages);
void source_free(struct source *source);

bool token_is(const struct source *source, int token, const char *text);
// The list is of words with a space before and after each.
bool token_in(const struct source *source, int token, const char *list);
bool token_is_word(const struct source *source, int token);
// Whether it comes from outside the system's headers.
bool token_is_users(const struct source *source, int token);
bool tokens_equal(const struct token *a, const struct token *b);

// The first token at which a span departs from another, or 0.
int span_difference(const struct source *source, struct span span,
                    const struct source *other_source, struct span other);

// As FILE:LINE.
void source_write_place(const struct source *source, int token, FILE *output);
void source_fail(struct source *source, int token, const char *message);

#endif
