#ifndef CUEMU_LAUNCH_H
#define CUEMU_LAUNCH_H

#include "base/operation.h"
#include "exec/kernels.h"

struct cuemu_launch
{
    struct cuemu_operation operation;
    const struct cuemu_kernel *kernel;
    struct cuemu_configuration configuration;
    bool is_cooperative;
    bool is_child; // a kernel launched it
    void *const *origin; // for a debugger
    _Alignas(64) char arguments[];
};

cudaError_t cuemu_check_launch(const struct cuemu_kernel *kernel,
                               const struct cuemu_configuration *configuration);
// Checks the configuration and copies the arguments. The launch is the caller's to submit or free.
cudaError_t cuemu_launch_create(struct cuemu_launch **launch, const struct cuemu_kernel *kernel,
                                const struct cuemu_configuration *configuration,
                                void *const *arguments);

static inline size_t cuemu_aligned_for(const struct cuemu_parameter *parameter, size_t offset)
{
    return (offset + parameter->alignment - 1) & ~(parameter->alignment - 1);
}

// Gives the address of each argument's copy.
static inline void cuemu_launch_arguments(const struct cuemu_launch *launch, void **arguments)
{
    size_t offset = 0;
    for (const struct cuemu_parameter *it = launch->kernel->parameters; it->size; ++it) {
        offset = cuemu_aligned_for(it, offset);
        *arguments++ = (char *)launch->arguments + offset;
        offset += it->size;
    }
}

#endif
