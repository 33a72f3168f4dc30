// Barriers, fences, clocks and traps.

#pragma once

#include <cuemu/kernel.h>

CUEMU_BUILTIN void __syncthreads(cuemu_site site = CUEMU_CALLER)
{
    cuemu_resume(cuemu_barrier(site));
}

CUEMU_BUILTIN int __syncthreads_count(int predicate, cuemu_site site = CUEMU_CALLER)
{
    return cuemu_barrier_count(predicate, site);
}

CUEMU_BUILTIN int __syncthreads_and(int predicate, cuemu_site site = CUEMU_CALLER)
{
    return cuemu_barrier_count(!predicate, site) == 0;
}

CUEMU_BUILTIN int __syncthreads_or(int predicate, cuemu_site site = CUEMU_CALLER)
{
    return cuemu_barrier_count(predicate, site) != 0;
}

CUEMU_BUILTIN void __barrier_sync_count(unsigned id, unsigned threads,
                                        cuemu_site site = CUEMU_CALLER)
{
    cuemu_named_barrier(id, threads, true, false, site);
}

CUEMU_BUILTIN void __barrier_sync(unsigned id, cuemu_site site = CUEMU_CALLER)
{
    id ? __barrier_sync_count(id, 0, site) : __syncthreads(site);
}

// A block is one thread of the system, so only the compiler needs holding back.
CUEMU_BUILTIN void __threadfence_block()
{
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
}

CUEMU_BUILTIN void __threadfence()
{
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
}

CUEMU_BUILTIN void __threadfence_system()
{
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
}

CUEMU_BUILTIN void __nanosleep(unsigned, cuemu_site site = CUEMU_CALLER)
{
    cuemu_yield(site);
}

// The emulated clock runs at 1 GHz.
inline long long clock64()
{
    timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

#ifdef CUEMU_DEVICE_PASS
// The joiner keeps it apart from the C library's.
extern "C" inline clock_t clock() noexcept
{
    return clock64();
}
#endif

[[noreturn]] CUEMU_BUILTIN void __trap(cuemu_site site = CUEMU_CALLER)
{
    cuemu_trap(cudaErrorLaunchFailure, site, "__trap() was called");
}

[[noreturn]] CUEMU_BUILTIN void __brkpt(cuemu_site site = CUEMU_CALLER)
{
    cuemu_trap(cudaErrorLaunchFailure, site, "__brkpt() was called");
}

// There are no counters for a profiler to read.
#define __prof_trigger(counter) static_cast<void>(counter)
