#ifndef CUEMU_TRANSLATOR_ALLOCATE_H
#define CUEMU_TRANSLATOR_ALLOCATE_H

#include <stddef.h>

// Returns its argument, or ends the program if an allocation gave NULL.
void *allocated(void *allocation);

// Makes room for one more element after the count that an array holds.
void *allocate_one_more(void *array, size_t count, size_t element_size);

#endif
