#ifndef CUEMU_LOWERING_SPLIT_ATOMICS_H
#define CUEMU_LOWERING_SPLIT_ATOMICS_H

#include "ir.h"

// Replaces an access that is atomic or volatile with plain ones. Returns what stands for it.
Value make_plain(Value access);

#endif
