#ifndef CUEMU_MEETINGS_H
#define CUEMU_MEETINGS_H

#include <cuemu/steering.h>

// Works out the answers of a warp function for some lanes, from the offers of all its members.
void cuemu_answer(struct cuemu_steering *block, const struct cuemu_stop *stop, unsigned warp,
                  unsigned lanes, unsigned members);
// The same for all the lanes of some warps, given as a mask.
void cuemu_answer_whole_warps(struct cuemu_steering *block, const struct cuemu_stop *stop,
                              unsigned warps);

#endif
