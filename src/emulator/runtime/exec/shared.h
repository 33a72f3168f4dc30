#ifndef CUEMU_SHARED_H
#define CUEMU_SHARED_H

#include <stddef.h>

// Tells the tools how much dynamic shared memory this thread's blocks may use.
void cuemu_size_dynamic_shared(size_t size);

#endif
