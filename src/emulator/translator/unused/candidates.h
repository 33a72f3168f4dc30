#ifndef CUEMU_TRANSLATOR_UNUSED_CANDIDATES_H
#define CUEMU_TRANSLATOR_UNUSED_CANDIDATES_H

#include "../names.h"

// A spelling, whatever scope it is in. Number 0 stands for none, and counts as named.
struct word
{
    bool is_class, is_alias;
    bool is_named; // by something that is kept
};

// A declaration that is needed only if the class around it is, and its two words are named.
struct candidate
{
    struct span span;
    int parent; // a candidate, or 0
    int name; // a word; 0 for an operator
    int subject; // a word: the class that it is a member of, or that it takes
    bool is_kept;
};

// Candidates are numbered from 1, in the order of their first tokens.
struct candidates
{
    const struct source *source;
    struct candidate *all;
    int count;
    struct names numbers; // of the words
    struct word *words;
    int word_count;
};

void candidates_find(struct candidates *candidates, const struct source *source);
void candidates_free(struct candidates *candidates);

#endif
