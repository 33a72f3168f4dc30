// On a GPU, a pseudorandom generator is a row of lanes, each with a state of its own. A call takes
// its items, numbers or pairs of them, from the lanes in turn. It begins at a position that the
// host works out, so a graph's call begins at the same lane in each launch, while the states move
// on.
//
// The toolkit's generators for the CPU cannot be made to do that. So the state of each lane is
// followed here as its distance from the seed, and its numbers are picked from the whole rows of a
// generator that has been set to that distance.

#ifndef CUEMU_CURAND_LANES_H
#define CUEMU_CURAND_LANES_H

#include "toolkit.h"

#include <stdbool.h>

struct seeding
{
    curandRngType_t type;
    curandOrdering_t ordering;
    unsigned long long seed;
};

struct lanes;

// Null for a generator that has no lanes.
struct lanes *lanes_create(struct seeding seeding, unsigned long long position);
void lanes_destroy(struct lanes *lanes);
bool comes_in_pairs(curandRngType_t type, enum distribution distribution);

// Whether a call at a position goes on where the one before it ended, as all calls so far have.
bool lanes_are_in_step(struct lanes *lanes, unsigned long long position);
curandStatus_t lanes_draw(struct lanes *lanes, unsigned long long position,
                          const struct request *request);
// After each call, whatever drew its numbers.
void lanes_advance(struct lanes *lanes, unsigned long long position, const struct request *request);

#endif
