// How many processes this compilation may run: one, and one more for each job slot that make lends.
#ifndef STAGES_SLOTS_H
#define STAGES_SLOTS_H

#include <stddef.h>

// Comes before any file is opened, which could take the number of make's closed pipe.
void slots_setup(void);
void slots_limit(size_t most);

// Returns how many of the wanted processes may run now, and gives back any slots beyond those.
// If that is too few, it goes on asking.
size_t slots_claim(size_t wanted);
// Becomes readable when another slot has come. -1 if none is awaited.
int slots_descriptor(void);
// As slots_claim(), but takes the slots that are free at once, and asks for no more.
size_t slots_claim_free(size_t wanted);

#endif
