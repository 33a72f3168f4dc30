#ifndef CUEMU_JOINER_FOOTPRINT_H
#define CUEMU_JOINER_FOOTPRINT_H

#include "object.h"

// Writes into each kernel's entry how much static shared memory it and its callees declare.
void footprint_fill_in(struct object *device);

#endif
