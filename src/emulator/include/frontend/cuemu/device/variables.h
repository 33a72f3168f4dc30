// Shared variables, and those that the host knows as symbols.

#pragma once

#include <cuemu/builtin.h>

#include <type_traits>

namespace cuemu {

template<class T>
using unreferenced = typename std::remove_reference<T>::type;

// The joiner adds up the sizes of those that a kernel's code refers to.
template<class Declaration>
struct shared_footprint
{
    static char bytes[sizeof(Declaration)];
};

template<class Declaration>
char shared_footprint<Declaration>::bytes[sizeof(Declaration)];

template<class Declaration, class T>
CUEMU_BUILTIN T &shared(const char *name)
{
    static_assert(sizeof(Declaration) <= CUEMU_STATIC_SHARED_LIMIT,
                  "uses too much shared data: static __shared__ memory is limited to 48 KiB");
    __asm__ volatile("" : : "r"(&shared_footprint<Declaration>::bytes));
    return *(T *)cuemu_static_shared(sizeof(T), alignof(Declaration), name);
}

template<class T>
CUEMU_BUILTIN T &dynamic_shared()
{
    return *(T *)cuemu_dynamic_shared();
}

#ifndef CUEMU_DEVICE_PASS
struct variable
{
    void *address, *on_host;
    size_t size;
    const char *name;
    size_t is_managed, is_constant;
};

// The joiner's table of this file's variables, which ends with a null address.
extern "C" __attribute__((visibility("hidden"))) const variable cuemu_variables[];

// Before the program's own constructors, and after its destructors.
__attribute__((constructor(101))) static void add_variables()
{
    cuemu_add_architecture(CUEMU_ARCHITECTURE);
    for (const variable *it = cuemu_variables; it->address; ++it)
        cuemu_add_symbol(it->address, it->on_host, it->size, it->name, it->is_managed,
                         it->is_constant);
}

__attribute__((destructor(101))) static void remove_variables()
{
    for (const variable *it = cuemu_variables; it->address; ++it)
        cuemu_remove_symbol(it->address);
}
#endif

} // namespace cuemu
