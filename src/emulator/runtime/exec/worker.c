// Workers and their stacks. Kernels never run on a thread's own stack, so that each has a guard
// below it, and so that a fault can be left behind by switching home.

#include "exec/worker.h"

#include "base/context.h"
#include "exec/fault.h"
#include "memory/isolation.h"
#include "base/report.h"
#include "exec/shared.h"
#include "base/tools.h"

#include <cuemu/grids.h>

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

CUEMU_THREAD_LOCAL struct cuemu_worker *cuemu_worker;

enum { CACHE_LINE = 64 };

struct cuemu_worker *cuemu_worker_create(enum cuemu_stack_kind stack_kind)
{
    static atomic_uint count;
    struct cuemu_worker *worker = cuemu_allocated(calloc(1, sizeof *worker));
    worker->number = count++;
    worker->has_guards = stack_kind == CUEMU_GUARDED;
    worker->stacks = mmap(NULL, CUEMU_STACKS_SIZE, PROT_NONE,
                          MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (worker->stacks == MAP_FAILED)
        cuemu_give_up("reserve address space for the stacks of a block", errno);
    return worker;
}

bool cuemu_is_local(const void *address)
{
    return cuemu_worker
            && (uintptr_t)address - (uintptr_t)cuemu_worker->stacks
            < (size_t)CUEMU_MAX_THREADS * CUEMU_STACK_STRIDE;
}

static char *stack_bottom(const struct cuemu_worker *worker, unsigned stack)
{
    return worker->stacks + (size_t)stack * CUEMU_STACK_STRIDE + CUEMU_GUARD_SIZE;
}

void *cuemu_stack_start(struct cuemu_worker *worker, unsigned stack,
                        void (*entry)(struct cuemu_transfer))
{
    for (; worker->stack_count <= stack; ++worker->stack_count) {
        char *bottom = stack_bottom(worker, worker->stack_count);
        const size_t below = worker->has_guards || !worker->stack_count ? 0 : CUEMU_GUARD_SIZE;
        if (mprotect(bottom - below, CUEMU_STACK_SIZE + below, PROT_READ | PROT_WRITE) != 0)
            cuemu_give_up("map a kernel's stack (is vm.max_map_count too low?)", errno);
        cuemu_tools_add_stack(bottom, CUEMU_STACK_SIZE);
    }
    // Tops that were all aligned alike would fight over a few sets of the caches and the TLB.
    const size_t size = CUEMU_STACK_SIZE - stack % 16 * 4096 - stack * 5 % 56 * CACHE_LINE;
    // The frames of the stack's last user never returned, and so never cleared their marks.
    if (cuemu_under_asan())
        cuemu_tools_allow(stack_bottom(worker, stack), CUEMU_STACK_SIZE);
    return cuemu_context_make(stack_bottom(worker, stack) + size, size, entry);
}

void cuemu_stack_leave(struct cuemu_worker *worker, unsigned from, unsigned to)
{
    cuemu_asan_leave_stack(&worker->fake_stacks[from], stack_bottom(worker, to), CUEMU_STACK_SIZE);
}

void cuemu_stack_enter(struct cuemu_worker *worker, unsigned stack)
{
    cuemu_asan_enter_stack(worker->fake_stacks[stack], NULL, NULL);
}

void cuemu_worker_abandon(void)
{
    struct cuemu_worker *worker = cuemu_worker;
    if (cuemu_under_asan()) {
        const size_t stack =
                (size_t)((char *)__builtin_frame_address(0) - worker->stacks) / CUEMU_STACK_STRIDE;
        cuemu_asan_leave_stack(&worker->fake_stacks[stack], worker->home_stack,
                               worker->home_stack_size);
    }
    cuemu_context_jump(worker->home, NULL);
    abort();
}

// Rounding to nearest, and no traps. A thread inherits the FPU's state from the host, and a fiber
// from the thread that starts it. fesetenv would double the cost of a launch.
static void set_arithmetic(void)
{
#ifdef __x86_64__
    enum { SSE_DEFAULT = 0x1f80 };
    static const uint16_t x87_default = 0x37f; // printf rounds by it
    __asm__ volatile("fldcw %0" : : "m"(x87_default));
    __builtin_ia32_ldmxcsr(SSE_DEFAULT);
#else
    const uint64_t control = 0;
    __asm__ volatile("msr fpcr, %0" : : "r"(control));
#endif
}

static void run_job(struct cuemu_transfer transfer)
{
    struct cuemu_worker *worker = cuemu_worker;
    cuemu_resume(transfer);
    if (cuemu_under_asan())
        cuemu_asan_enter_stack(*worker->fake_stacks, &worker->home_stack, &worker->home_stack_size);
    set_arithmetic();
    worker->job();
    worker->aftermath = NULL;
    cuemu_worker_abandon();
}

static void run_on_first_stack(struct cuemu_worker *worker, void (*job)(void))
{
    worker->job = job;
    void *context = cuemu_stack_start(worker, 0, run_job);
    void *fake_stack = NULL;
    if (cuemu_under_asan())
        cuemu_asan_leave_stack(&fake_stack, stack_bottom(worker, 0), CUEMU_STACK_SIZE);
    cuemu_context_jump(context, &worker->home);
    if (cuemu_under_asan())
        cuemu_asan_enter_stack(fake_stack, NULL, NULL);
}

void cuemu_worker_run(struct cuemu_worker *worker, const struct cuemu_launch *launch,
                      void *const *arguments, void (*job)(void))
{
    worker->launch = launch;
    worker->arguments = arguments;
    worker->aftermath = NULL;
    worker->has_parked_fibers = false;
    cuemu_catch_faults();
    cuemu_size_dynamic_shared(launch->configuration.shared);

    cuemu_worker = worker;
    cuemu_reported_kernel = launch->kernel;
    cuemu_thread = (struct cuemu_thread){ .on_device = true };
    gridDim = launch->configuration.grid;
    blockDim = launch->configuration.block;
    run_on_first_stack(worker, job);
    // A signal handler that was left by a jump has cost this thread its access to device memory.
    if (worker->aftermath) {
        cuemu_isolation_suspend();
        run_on_first_stack(worker, worker->aftermath);
        cuemu_isolation_resume();
    }
    cuemu_thread = (struct cuemu_thread){ .on_device = false };

    cuemu_report_caught_fault();
    cuemu_worker = NULL;
    cuemu_reported_kernel = NULL;
}

unsigned cuemu_multiprocessor_count(void)
{
    return (unsigned)cuemu_worker_count();
}

unsigned cuemu_multiprocessor(void)
{
    return cuemu_worker->number % cuemu_multiprocessor_count();
}

size_t cuemu_dynamic_shared_size(void)
{
    return cuemu_worker->launch->configuration.shared;
}
