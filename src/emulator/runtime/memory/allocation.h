#ifndef CUEMU_ALLOCATION_H
#define CUEMU_ALLOCATION_H

#include "base/hooks.h"

// The flags of device memory.
enum { CUEMU_SURVIVES_RESET = 1, CUEMU_IS_LIBRARYS = 2 };

// An entry in the one table of the memory that the device knows.
struct cuemu_allocation
{
    char *start;
    size_t size;
    enum cudaMemoryType type;
    enum cuemu_owner owner;
    unsigned flags; // those above, or of cudaHostAlloc or cudaHostRegister
    const char *name; // of a variable
    char *on_host; // of a variable: the address of the host's copy
    bool is_constant; // of a variable
    void *initial_value; // of a variable, unless that is all zero
    unsigned long long serial; // no other entry ever has it
    struct cuemu_trace allocated_at; // of device memory
};

// Returns false if the range overlaps another.
bool cuemu_allocation_add(const struct cuemu_allocation *allocation);
// Adds a variable, and saves its current value for cudaDeviceReset to restore.
bool cuemu_allocation_add_variable(struct cuemu_allocation variable);
// The entry that holds an address; with none, its type is cudaMemoryTypeUnregistered.
struct cuemu_allocation cuemu_allocation_find(const void *address);
// Removes the entry that starts at an address, and frees the memory if it is the runtime's.
bool cuemu_allocation_remove(const void *start);
// Whether the size bytes at an address in an entry are all in it.
bool cuemu_allocation_holds(const struct cuemu_allocation *allocation, const void *address,
                            size_t size);
// Whether the program may free an entry by this address.
bool cuemu_allocation_is_freed_by(const struct cuemu_allocation *allocation, const void *address);

// Allocates memory that the runtime owns, and adds it to the table.
cudaError_t cuemu_allocate(void **memory, size_t size, enum cudaMemoryType type, unsigned flags);
size_t cuemu_allocated_size(void);
// Frees all but the memory of pools, and restores the variables' initial values.
void cuemu_allocations_reset(void);

// Memory from the heap, with slack after it unless a tool is watching for overruns.
void *cuemu_heap_allocate(size_t size, size_t alignment);

#endif
