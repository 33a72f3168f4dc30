#ifndef CUEMU_TRANSLATOR_NAMES_H
#define CUEMU_TRANSLATOR_NAMES_H

#include "source.h"

// A table from the spelling of a token to a number, which is 0 until it is set.
struct names
{
    void *tree;
};

int names_get(const struct names *names, const struct source *source, int token);
void names_set(struct names *names, const struct source *source, int token, int value);
void names_free(struct names *names);

#endif
