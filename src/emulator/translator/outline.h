#ifndef CUEMU_TRANSLATOR_OUTLINE_H
#define CUEMU_TRANSLATOR_OUTLINE_H

#include "source.h"

enum space { SPACE_HOST = 1, SPACE_DEVICE = 2, SPACE_KERNEL = 4, SPACE_SHARED = 8 };

// A declaration in a namespace or a class, or a lambda in host code that is marked __device__.
struct declaration
{
    struct span head; // up to the body, or the ';'
    struct span body; // of a function, with its braces; empty for anything else
    unsigned spaces; // a set of enum space; 0 with no specifier
    int name; // of a function, or its keyword "operator"; 0 for anything else, and for a lambda
    int scope; // its number in the outline
    int outer_namespace; // the same number for all within an outermost namespace, and 0 outside
    bool is_nested; // in a class or a function
    bool is_local; // in a function
};

static inline bool runs_on_device(const struct declaration *function)
{
    return function->spaces & (SPACE_DEVICE | SPACE_KERNEL);
}

static inline bool runs_on_host(const struct declaration *function)
{
    return !function->spaces || function->spaces & SPACE_HOST;
}

// A namespace or a class. Number 0 is the global namespace.
struct scope
{
    struct span name;
    int parent;
    int end;
    bool is_class;
};

// Declarations in the order of their first tokens.
struct outline
{
    struct source source;
    struct declaration *declarations;
    int count;
    struct scope *scopes;
    int scope_count;
};

void outline_read(struct outline *outline);
void outline_free(struct outline *outline);

// Steps through the outermost functions with a body for the device. NULL is before and after all.
const struct declaration *next_device_function(const struct outline *outline,
                                               const struct declaration *last);

#endif
