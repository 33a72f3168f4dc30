#ifndef CUEMU_OPERATION_H
#define CUEMU_OPERATION_H

#include <cuemu/abi.h>

// The first member of everything that a stream can do. An operation is one block of bytes with no
// pointer into itself, so it can be copied, and run any number of times.
struct cuemu_operation
{
    void (*run)(const struct cuemu_operation *operation);
    size_t size; // of the whole
    struct cuemu_operation *next;
};

struct cuemu_operation *cuemu_operation_allocate(size_t size);
struct cuemu_operation *cuemu_operation_copy(const struct cuemu_operation *operation);

#endif
