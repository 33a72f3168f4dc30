#ifndef CUEMU_TRANSLATOR_SYNTAX_H
#define CUEMU_TRANSLATOR_SYNTAX_H

#include "source.h"

// Where a declarator has its name.
struct declarator
{
    int name; // or, with no name, the token before which one would stand
    bool is_named;
    bool is_pack;
};

// Whether a token is one of CUDA's specifiers that stand alone, such as __device__.
bool syntax_is_specifier(const struct source *source, int token);
// Whether a token opens the parentheses of an attribute, of decltype or the like.
bool syntax_opens_attribute(const struct source *source, int token);

// The token after this one, or after its partner if it opens a bracket or an angle bracket.
int syntax_next(const struct source *source, int token);
// The first token in the list at the outermost level of the span, or the span's end.
int syntax_find(const struct source *source, struct span span, const char *list);
bool syntax_has(const struct source *source, struct span span, const char *list);
// Takes the first item off a comma-separated list.
struct span syntax_take_item(const struct source *source, struct span *list);

// has_type says that the span starts after the type, as the second declarator of a list does.
struct declarator syntax_declarator(const struct source *source, struct span span, bool has_type);
// The first token of the name or postfix expression that ends the span, or the span's end.
int syntax_postfix_start(const struct source *source, struct span span);
// The token after a name and its template arguments.
int syntax_after_name(const struct source *source, int name);
// Whether a name stands where one is declared, as in "Vector v(1, 2)".
bool syntax_follows_type(const struct source *source, int token);
// Whether a '{' begins the body of a lambda, or of a local class.
bool syntax_opens_lambda(const struct source *source, int brace);
// What the head of a namespace, a class or an enumeration calls it; empty if nothing.
struct span syntax_scope_name(const struct source *source, struct span head);

#endif
