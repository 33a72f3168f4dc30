// The ways to launch a kernel.

#include "exec/launch.h"

#include "exec/children.h"
#include "exec/cooperative.h"
#include "base/hardware.h"
#include "exec/grid.h"
#include "base/report.h"
#include "base/status.h"

#include <string.h>

static size_t aligned_for(const struct cuemu_parameter *parameter, size_t offset)
{
    return (offset + parameter->alignment - 1) & ~(parameter->alignment - 1);
}

void cuemu_launch_arguments(const struct cuemu_launch *launch, void **arguments)
{
    size_t offset = 0;
    for (const struct cuemu_parameter *it = launch->kernel->parameters; it->size; ++it) {
        offset = aligned_for(it, offset);
        *arguments++ = (char *)launch->arguments + offset;
        offset += it->size;
    }
}

static void run_launch(const struct cuemu_operation *operation)
{
    cuemu_run_grid((const struct cuemu_launch *)operation);
    cuemu_run_children((const struct cuemu_launch *)operation);
}

static void run_cooperative_launch(const struct cuemu_operation *operation)
{
    cuemu_run_cooperatively((const struct cuemu_launch *)operation);
    cuemu_run_children((const struct cuemu_launch *)operation);
}

static bool fits(dim3 size, const int limits[3])
{
    return size.x - 1 < (unsigned)limits[0] && size.y - 1 < (unsigned)limits[1]
            && size.z - 1 < (unsigned)limits[2];
}

static cudaError_t check(const struct cuemu_kernel *kernel,
                         const struct cuemu_configuration *configuration)
{
    const dim3 block = configuration->block;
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
    CUEMU_TRY(check(kernel, configuration));
    const size_t count = cuemu_parameter_count(kernel);
    CUEMU_REQUIRE(arguments || !count, cudaErrorInvalidValue);
    size_t size = sizeof(struct cuemu_launch);
    for (size_t i = 0; i < count; ++i)
        size = aligned_for(&kernel->parameters[i], size) + kernel->parameters[i].size;

    struct cuemu_launch *launch = (struct cuemu_launch *)cuemu_operation_allocate(size);
    *launch = (struct cuemu_launch){ { run_launch, size, NULL }, kernel, *configuration };
    void *copies[count + 1];
    cuemu_launch_arguments(launch, copies);
    for (size_t i = 0; i < count; ++i)
        memcpy(copies[i], arguments[i], kernel->parameters[i].size);
    *created = launch;
    return cudaSuccess;
}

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
    CUEMU_TRY(check(kernel, &configuration));
    CUEMU_TRY(cudaOccupancyMaxActiveBlocksPerMultiprocessor(
            &resident, function, (int)(block.x * block.y * block.z), shared));
    CUEMU_REQUIRE((uint64_t)grid.x * grid.y * grid.z <= (uint64_t)(resident * cuemu_worker_count()),
                  cudaErrorCooperativeLaunchTooLarge);
    CUEMU_TRY(cuemu_launch_create(&launch, kernel, &configuration, arguments));
    launch->operation.run = run_cooperative_launch;
    return submit(launch);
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
        else if (id != cudaLaunchAttributeIgnore && id != cudaLaunchAttributePriority
                 && id != cudaLaunchAttributeAccessPolicyWindow)
            return cuemu_refuse(
                    "a launch attribute other than cooperative, a priority or an access policy");
    }
    return (is_cooperative ? cudaLaunchCooperativeKernel
                           : cudaLaunchKernel)(function, launch->gridDim, launch->blockDim,
                                               arguments, launch->dynamicSmemBytes, launch->stream);
}
