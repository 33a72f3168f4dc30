// The ways to launch a kernel.

#include "api/enqueue.h"
#include "base/hardware.h"
#include "base/report.h"
#include "base/status.h"
#include "exec/launch.h"

static cudaError_t submit(struct cuemu_launch *launch)
{
    return cuemu_hand_over(launch->configuration.stream, cudaGraphNodeTypeKernel,
                           &launch->operation, CUEMU_ASYNCHRONOUS);
}

cudaError_t cuemu_launch(const struct cuemu_kernel *kernel,
                         const struct cuemu_configuration *configuration, void *const *arguments)
{
    if (!configuration) {
        cuemu_report(kernel->site, "error", "the kernel %s was called without <<<...>>>",
                     kernel->name);
        return cuemu_result(cudaErrorMissingConfiguration);
    }
    struct cuemu_launch *launch = NULL;
    CUEMU_ENTER();
    CUEMU_TRY(cuemu_launch_create(&launch, kernel, configuration, arguments));
    return submit(launch);
}

void cuemu_launched_no_kernel(struct cuemu_site site)
{
    cuemu_report(site, "error", "this launch did not reach a __global__ function");
    cuemu_result(cudaErrorInvalidDeviceFunction);
}

cudaError_t cudaLaunchKernel(const void *function, dim3 grid, dim3 block, void **arguments,
                             size_t shared, cudaStream_t stream)
{
    struct cuemu_kernel *kernel = NULL;
    CUEMU_TRY(cuemu_find_kernel(&kernel, function));
    return cuemu_launch(kernel, &(struct cuemu_configuration){ grid, block, shared, stream },
                        arguments);
}

cudaError_t cudaLaunchCooperativeKernel(const void *function, dim3 grid, dim3 block,
                                        void **arguments, size_t shared, cudaStream_t stream)
{
    const struct cuemu_configuration configuration = { grid, block, shared, stream };
    struct cuemu_kernel *kernel = NULL;
    struct cuemu_launch *launch = NULL;
    int resident = 0;
    CUEMU_TRY(cuemu_find_kernel(&kernel, function));
    CUEMU_TRY(cuemu_check_launch(kernel, &configuration));
    CUEMU_TRY(cudaOccupancyMaxActiveBlocksPerMultiprocessor(
            &resident, function, (int)(block.x * block.y * block.z), shared));
    CUEMU_REQUIRE((uint64_t)grid.x * grid.y * grid.z <= (uint64_t)(resident * cuemu_worker_count()),
                  cudaErrorCooperativeLaunchTooLarge);
    CUEMU_TRY(cuemu_launch_create(&launch, kernel, &configuration, arguments));
    launch->is_cooperative = true;
    return submit(launch);
}

// A programmatic dependent launch only permits an early start, so running it in order is right.
static bool is_only_for_speed(cudaLaunchAttributeID id)
{
    return id == cudaLaunchAttributeIgnore || id == cudaLaunchAttributePriority
            || id == cudaLaunchAttributeAccessPolicyWindow
            || id == cudaLaunchAttributeProgrammaticStreamSerialization;
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *launch, const void *function,
                                void **arguments)
{
    CUEMU_REQUIRE(launch, cudaErrorInvalidValue);
    bool is_cooperative = false;
    for (unsigned i = 0; i < launch->numAttrs; ++i) {
        const cudaLaunchAttributeID id = launch->attrs[i].id;
        if (id == cudaLaunchAttributeCooperative)
            is_cooperative = launch->attrs[i].val.cooperative;
        else if (id == cudaLaunchAttributeClusterDimension)
            return cuemu_refuse("a thread block cluster");
        else if (!is_only_for_speed(id))
            return cuemu_refuse("a launch attribute that is not just a hint for speed");
    }
    return (is_cooperative ? cudaLaunchCooperativeKernel
                           : cudaLaunchKernel)(function, launch->gridDim, launch->blockDim,
                                               arguments, launch->dynamicSmemBytes, launch->stream);
}
