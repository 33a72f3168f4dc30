#ifndef CUEMU_TRANSLATOR_EXPRESSIONS_H
#define CUEMU_TRANSLATOR_EXPRESSIONS_H

#include "source.h"

// These return an empty span where they cannot be sure.

// The expression from a token up to a comma, a semicolon or a closing bracket.
struct span expression_at(const struct source *source, int first);
// The operand of a cast: prefix operators, further casts, and a postfix expression.
struct span expression_unary_at(const struct source *source, int first);
// The name, element, member or pointee that ends before a token, if a statement begins with it.
struct span expression_target_before(const struct source *source, struct span before);
// The name or postfix expression that is called by the '(' that ends the span.
struct span expression_callee(const struct source *source, struct span before);

// Whether a token is an operator with two operands.
bool expression_is_binary(const struct source *source, int token);
// Whether a token begins ++ or --.
bool expression_is_step(const struct source *source, int token);

static inline bool span_is_empty(struct span span)
{
    return span.first >= span.end;
}

#endif
