#ifndef CUEMU_TRANSLATOR_SPLIT_INDEX_H
#define CUEMU_TRANSLATOR_SPLIT_INDEX_H

#include "statements.h"

#include "../outline.h"

// A function, variable, enumerator or typedef of a namespace or a class.
struct entity
{
    const struct token *spelling;
    const struct declaration *declaration;
    struct entity *first, *next; // with the same name
    int name;
    int library; // the name of its outermost namespace, or 0
    enum shape shape; // of a variable
    bool is_function;
    bool is_users;
    bool is_unnamed; // it can run where no call names it; set by reach.c

    // For the walks of reach.c and hazards.c.
    unsigned reach, reach_walk, hazard_walk;
    bool has_reach;
};

// Names are not resolved: a word stands for all that is declared with it, in any scope.
struct index
{
    const struct outline *outline;
    const struct source *source;
    struct entity *entities;
    int count;
    bool is_separable;

    unsigned walks;
    unsigned unnamed_reach;
    bool has_destructors; // of the user's, for the device
};

void index_build(struct index *index);
// The first entity that is spelled like the token, or NULL.
struct entity *index_find(const struct index *index, int token);
// The list in parentheses after the name of a function.
struct span index_parameters(const struct source *source, int name);

// lookup.c
// Whether the word at a token in device code may stand for this entity of its name.
bool index_may_mean(const struct index *index, int token, const struct entity *entity);
// The same for a call, in a function if that is known. One library reaches another only by its
// name.
bool index_may_call(const struct index *index, const struct entity *caller, int token,
                    const struct entity *callee);

#endif
