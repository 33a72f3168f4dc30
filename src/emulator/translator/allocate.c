#include "allocate.h"

#include <stdio.h>
#include <stdlib.h>

void *allocated(void *allocation)
{
    if (!allocation) {
        fputs("cuda_emulation: error: the translator ran out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return allocation;
}

void *allocate_one_more(void *array, size_t count, size_t element_size)
{
    const int is_full = (count & (count - 1)) == 0; // capacities are powers of two
    return is_full ? allocated(realloc(array, (count ? 2 * count : 1) * element_size)) : array;
}
