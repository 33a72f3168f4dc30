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
    int outer_namespace; // the same number for all within an outermost namespace, and 0 outside
    bool is_nested; // in a class or a function
    const struct declaration *twin; // in the other text
    bool differs; // from its twin, in the body
};

static inline bool runs_on_device(const struct declaration *function)
{
    return function->spaces & (SPACE_DEVICE | SPACE_KERNEL);
}

// Declarations in the order of their first tokens.
struct outline
{
    struct source source;
    struct declaration *declarations;
    int count;
};

void outline_read(struct outline *outline);
// Finds the twins, and warns where host code cannot be given its own side of __CUDA_ARCH__.
void outline_pair(struct outline *device, struct outline *host);

#endif
