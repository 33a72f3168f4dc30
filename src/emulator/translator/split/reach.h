#ifndef CUEMU_TRANSLATOR_SPLIT_REACH_H
#define CUEMU_TRANSLATOR_SPLIT_REACH_H

#include "index.h"

enum reach {
    REACHES_WAIT = 1, // a barrier, a warp function, a volatile access or a sleep
    REACHES_POLL = 2, // a read that may see what another thread does meanwhile
    REACHES_THREAD = 4, // threadIdx
    REACHES_REPORT = 8 // something that may go wrong, whose report names the thread
};

// What a word may lead to, through any number of calls: a set of enum reach.
unsigned reach_of(struct index *index, int token);
unsigned reach_of_span(struct index *index, struct span span);

// Marks the user's code that can run with no call that names it, such as operators, constructors
// and functions whose address is taken. Any kernel may reach what they do.
void reach_find_unnamed(struct index *index);

#endif
