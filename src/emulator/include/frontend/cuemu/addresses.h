// How the runtime and lowering/checks/addresses.c keep a kernel from the host's memory. C and C++.

#ifndef CUEMU_ADDRESSES_H
#define CUEMU_ADDRESSES_H

#include <cuemu/abi.h>

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

// The device pass of one file.
struct cuemu_module
{
    const char *sections[3][2]; // the start and the end of its static data
    const void *const *functions; // those whose address it takes, and then NULL
    struct cuemu_module *next;
};

void cuemu_add_module(struct cuemu_module *module);
void cuemu_remove_module(const struct cuemu_module *module);

bool cuemu_is_host_memory(const void *address);
// These end the kernel if the address is the host's.
void cuemu_refuse_host_memory(const void *address, struct cuemu_site site);
void cuemu_refuse_host_function(const void *address, struct cuemu_site site);

// False until one of the calls above has been made in this launch.
__attribute__((always_inline, artificial)) static inline bool
cuemu_is_device_memory(const void *address)
{
    return (uintptr_t)address - cuemu_thread.device_start < cuemu_thread.device_size;
}

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
