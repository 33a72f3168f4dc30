// In a kernel, libcu++'s barriers, latches and semaphores wait for threads of the same block. They
// must give those a turn, where the host's would give it to the system's threads.

#pragma once

#include <cuemu/kernel.h>

#include <sched.h>

#define CUEMU_YIELD_OR(call) (cuemu_thread.on_device ? (cuemu_yield(cuemu::here()), 0) : call)
#define sched_yield() CUEMU_YIELD_OR(sched_yield())
#define nanosleep(...) CUEMU_YIELD_OR(nanosleep(__VA_ARGS__))
#include_next <cuda/std/__thread/threading_support_pthread.h>
#undef sched_yield
#undef nanosleep
