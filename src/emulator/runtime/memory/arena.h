#ifndef CUEMU_ARENA_H
#define CUEMU_ARENA_H

#include <stddef.h>

// Device memory, aligned to 512 bytes. Gives NULL where there is no isolated memory to be had.
void *cuemu_arena_allocate(size_t size);
void cuemu_arena_free(void *memory, size_t size);

#endif
