// A launch: a kernel with its configuration and a copy of its arguments.

#include "exec/launch.h"

#include "exec/children.h"
#include "base/hardware.h"
#include "exec/grid.h"
#include "base/report.h"
#include "base/status.h"
#include "debugger/debugger.h"

#include <string.h>

static void run_launch(const struct cuemu_operation *operation)
{
    const struct cuemu_launch *launch = (const struct cuemu_launch *)operation;
    cuemu_run_grid(launch);
    cuemu_run_children(launch);
}

static bool fits(dim3 size, const int limits[3])
{
    return size.x - 1 < (unsigned)limits[0] && size.y - 1 < (unsigned)limits[1]
            && size.z - 1 < (unsigned)limits[2];
}

cudaError_t cuemu_check_launch(const struct cuemu_kernel *kernel,
                               const struct cuemu_configuration *configuration)
{
    const dim3 block = configuration->block;
    if (!kernel->run_threads) {
        cuemu_report(kernel->site, "error",
                     "the kernel %s was not compiled for the device: its use must not depend on "
                     "__CUDA_ARCH__",
                     kernel->name);
        return cuemu_result(cudaErrorInvalidDeviceFunction);
    }
    CUEMU_REQUIRE(fits(configuration->grid, cuemu_properties.maxGridSize)
                          && fits(block, cuemu_properties.maxThreadsDim)
                          && block.x * block.y * block.z <= CUEMU_MAX_THREADS,
                  CUDART_VERSION >= 13000 && !cuemu_thread.on_device
                          ? cudaErrorInvalidValue
                          : cudaErrorInvalidConfiguration);
    CUEMU_REQUIRE((int)(block.x * block.y * block.z) <= cuemu_kernel_max_threads(kernel)
                          && configuration->shared <= cuemu_kernel_max_dynamic_shared(kernel),
                  cudaErrorInvalidValue);
    return cudaSuccess;
}

cudaError_t cuemu_launch_create(struct cuemu_launch **created, const struct cuemu_kernel *kernel,
                                const struct cuemu_configuration *configuration,
                                void *const *arguments)
{
    CUEMU_TRY(cuemu_check_launch(kernel, configuration));
    const size_t count = cuemu_parameter_count(kernel);
    CUEMU_REQUIRE(arguments || !count, cudaErrorInvalidValue);
    size_t size = sizeof(struct cuemu_launch);
    for (size_t i = 0; i < count; ++i)
        size = cuemu_aligned_for(&kernel->parameters[i], size) + kernel->parameters[i].size;

    struct cuemu_launch *launch = (struct cuemu_launch *)cuemu_operation_allocate(size);
    *launch = (struct cuemu_launch){
        { run_launch, size, NULL }, kernel, *configuration, false, cuemu_thread.on_device,
        cuemu_launch_origin()
    };
    void *copies[count + 1];
    cuemu_launch_arguments(launch, copies);
    for (size_t i = 0; kernel->parameters[i].size; ++i)
        memcpy(copies[i], arguments[i], kernel->parameters[i].size);
    *created = launch;
    return cudaSuccess;
}
