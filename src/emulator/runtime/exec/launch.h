#ifndef CUEMU_LAUNCH_H
#define CUEMU_LAUNCH_H

#include "queue/stream.h"

struct cuemu_launch
{
    struct cuemu_operation operation;
    const struct cuemu_kernel *kernel;
    struct cuemu_configuration configuration;
    _Alignas(64) char arguments[];
};

// Checks the configuration and copies the arguments. The launch is the caller's to submit or free.
cudaError_t cuemu_launch_create(struct cuemu_launch **launch, const struct cuemu_kernel *kernel,
                                const struct cuemu_configuration *configuration,
                                void *const *arguments);
// Gives the address of each argument's copy.
void cuemu_launch_arguments(const struct cuemu_launch *launch, void **arguments);

// In kernels.c.
cudaError_t cuemu_find_kernel(struct cuemu_kernel **kernel, const void *function);
size_t cuemu_parameter_count(const struct cuemu_kernel *kernel);
int cuemu_kernel_max_threads(const struct cuemu_kernel *kernel);
size_t cuemu_kernel_max_dynamic_shared(const struct cuemu_kernel *kernel);

#endif
