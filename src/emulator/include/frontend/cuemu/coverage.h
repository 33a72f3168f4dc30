// Gives gcov one data file for both sides of a .cu. The joiner sends the device's call of
// __gcov_init here, right after the host's. The structures are those of libgcov since GCC 12.

#pragma once

#include <stdint.h>
#include <stdlib.h>

namespace cuemu {

struct gcov_function
{
    const struct gcov_object *owner;
};

struct gcov_functions
{
    uintptr_t count;
    gcov_function **all;
};

struct gcov_object
{
    uint32_t version;
    gcov_object *next;
    uint32_t stamp, checksum;
    const char *file;
    void *mergers[__GNUC__ >= 15 ? 10 : __GNUC__ == 14 ? 9 : 8];
    gcov_functions functions;
};

} // namespace cuemu

extern "C" {
// It begins with the object that was added last.
extern __attribute__((visibility("hidden"))) cuemu::gcov_object *__gcov_root;

__attribute__((used, visibility("hidden"), no_profile_instrument_function)) inline void
cuemu_gcov_join(cuemu::gcov_object *device)
{
    cuemu::gcov_functions &host = __gcov_root->functions;
    const uintptr_t count = host.count + device->functions.count;
    const auto all = static_cast<cuemu::gcov_function **>(calloc(count, sizeof(void *)));
    if (!all)
        abort();
    for (uintptr_t i = 0; i < count; ++i) {
        all[i] = i < host.count ? host.all[i] : device->functions.all[i - host.count];
        if (all[i] && all[i]->owner == device)
            all[i]->owner = __gcov_root;
    }
    host = { count, all };
}
}
