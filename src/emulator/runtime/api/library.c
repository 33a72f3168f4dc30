// Work of the emulated libraries. To streams and graphs it is a kernel with no parameters.

#include "api/enqueue.h"
#include "base/hooks.h"
#include "base/status.h"
#include "exec/launch.h"
#include "graph/capture.h"
#include "memory/allocation.h"
#include "memory/isolation.h"

#include <string.h>

struct call
{
    void (*run)(void *arguments);
    struct cuemu_trace made_at;
    _Alignas(max_align_t) char arguments[];
};

static CUEMU_THREAD_LOCAL const struct call *running;

// OpenBLAS and FFTW have threads of their own, which count as the host's.
static void run_call(const struct cuemu_operation *operation)
{
    struct call *call = (struct call *)((const struct cuemu_launch *)operation)->arguments;
    if (cuemu_has_fault())
        return;
    running = call;
    cuemu_isolation_suspend();
    call->run(call->arguments);
    cuemu_isolation_resume();
}

bool cuemu_library_reaches(const void *address)
{
    if (cuemu_allocation_find(address).start)
        return true;
    // In a QtTest function, the checker has reported it at the call.
    if (!(cuemu_hooks && cuemu_hooks->spares_device())
        && cuemu_raise_fault(cudaErrorIllegalAddress))
        cuemu_report(cuemu_trace_site(&running->made_at), "error",
                     "this call needs device memory, and is given %p: plain host memory, or memory "
                     "that is not allocated",
                     address);
    return false;
}

cudaError_t cuemu_library_launch(cudaStream_t stream, void (*run)(void *arguments),
                                 const void *arguments, size_t size)
{
    static const struct cuemu_parameter none = { 0 };
    static const struct cuemu_kernel kernel = { .name = "of a library", .parameters = &none };
    const size_t whole = sizeof(struct cuemu_launch) + sizeof(struct call) + size;
    struct cuemu_launch *launch = (struct cuemu_launch *)cuemu_operation_allocate(whole);
    *launch = (struct cuemu_launch){ .operation = { run_call, whole, NULL },
                                     .kernel = &kernel,
                                     .configuration = { { 1, 1, 1 }, { 1, 1, 1 }, 0, stream } };
    struct call *call = (struct call *)launch->arguments;
    call->run = run;
    cuemu_trace_take(&call->made_at);
    memcpy(call->arguments, arguments, size);

    const cudaError_t last_error = cudaPeekAtLastError();
    const cudaError_t status = cuemu_hand_over(stream, cudaGraphNodeTypeKernel, &launch->operation,
                                               CUEMU_ASYNCHRONOUS);
    cuemu_keep_error(last_error);
    return status;
}

cudaError_t cuemu_library_allocate(void **memory, size_t size)
{
    CUEMU_TRY(cuemu_check_unsafe_call());
    return cuemu_allocate(memory, size, cudaMemoryTypeDevice, CUEMU_IS_LIBRARYS);
}

void cuemu_library_free(void *memory)
{
    if (memory && cuemu_wait_for_device() == cudaSuccess)
        cuemu_allocation_remove(memory);
}

struct cuemu_block cuemu_block_at(const void *address)
{
    const struct cuemu_allocation it = cuemu_allocation_find(address);
    return (struct cuemu_block){ it.start, it.size, it.serial };
}

void cuemu_library_uses(const void *start, size_t size)
{
    CUEMU_HOOK(covers(start, size, true));
}

void cuemu_library_reads(const void *start, size_t size)
{
    CUEMU_HOOK(library_reads(start, size));
}

void cuemu_library_wrote(const void *start, size_t size)
{
    CUEMU_HOOK(defines(start, size));
}
