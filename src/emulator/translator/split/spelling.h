#ifndef CUEMU_TRANSLATOR_SPLIT_SPELLING_H
#define CUEMU_TRANSLATOR_SPLIT_SPELLING_H

#include "../syntax.h"

// How a declaration spells its type. What a typedef or a template parameter hides is unknown.
enum shape { SHAPE_UNKNOWN, SHAPE_NUMBER, SHAPE_POINTER, SHAPE_ARRAY, SHAPE_REFERENCE };

bool span_is_empty(struct span span);
struct span span_inside(const struct source *source, int opener);
// The first token of the list at any level of the span, or 0.
int span_search(const struct source *source, struct span span, const char *list);
// The first token that spells the same word as name and is no member's or scope's, or 0.
int span_mention(const struct source *source, struct span span, int name);

// Whether the text from a token on starts so. An operator such as += is several tokens.
bool spelled(const struct source *source, int token, const char *start);
// Whether it closes a bracket that follows one of the list.
bool spelled_as_end_of(const struct source *source, int token, const char *list);
// Whether it is a word that is looked up by itself: not after . or -> or ::, nor before ::.
bool spelled_alone(const struct source *source, int token);
// Whether it is a word with arguments after it.
bool spelled_as_call(const struct source *source, int token);
bool spelled_as_number_type(const struct source *source, int token);
// Whether an assignment, ++ or -- starts here.
bool spelled_as_change(const struct source *source, int token);
// Whether a * or & has no operand before it. After a parenthesis, which may end a cast, it may not.
bool spelled_as_unary(const struct source *source, int token);
bool spelled_as_lambda(const struct source *source, int token);
// Whether it names a volatile array or pointer before a subscript, as device/lanes.c has found.
bool spelled_as_volatile_access(const struct source *source, int token);
// The innermost bracket around a token, short of the statement's start, or 0.
int spelled_enclosing_bracket(const struct source *source, int token);

// The shape of the variable with this name, whose declarator starts at first.
enum shape spelled_shape(const struct source *source, struct span specifiers, int first, int name);

#endif
