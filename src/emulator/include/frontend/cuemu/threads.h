// The device's side of a kernel: the loop over the threads of a block.

#pragma once

#include <cuemu/arguments.h>

// A GPU fuses products with sums. Not every x86-64 can, so a kernel is compiled a second time for
// those that cannot, and for size.
#if defined(__x86_64__) && defined(__OPTIMIZE__) && !defined(__FMA__)
#  define CUEMU_FOR_THIS_CPU __attribute__((target("avx2,fma"), flatten))
#  define CUEMU_NEEDS_FMA
#else
#  define CUEMU_FOR_THIS_CPU __attribute__((flatten))
#endif

// The checker must not see the loop, so there a thread's code stays a function of its own.
#ifdef CUEMU_SANITIZE
#  define CUEMU_THREAD_LOOP CUEMU_UNCHECKED
#  define CUEMU_THREAD CUEMU_FOR_THIS_CPU __attribute__((artificial)) inline
#  define CUEMU_THREAD_INDEX (*cuemu_checker_thread_index())
#else
#  define CUEMU_THREAD_LOOP CUEMU_FOR_THIS_CPU
#  define CUEMU_THREAD CUEMU_PLUMBING
#  define CUEMU_THREAD_INDEX threadIdx
#endif

namespace cuemu {

#ifdef CUEMU_NEEDS_FMA
constexpr bool needs_fma = true;
#else
constexpr bool needs_fma = false;
#endif

// Lowered code flushes its floats by itself.
#if defined(CUEMU_FLUSHES_SUBNORMALS) && !defined(CUEMU_LOWERING)
constexpr bool flushes_subnormals = true;
#else
constexpr bool flushes_subnormals = false;
#endif

constexpr int launch_bound(int max_threads = 0, int = 0, int = 0)
{
    return max_threads;
}

CUEMU_PLUMBING void *take(void *const *&list)
{
    return *list++;
}

// Returns false after the last thread of the block.
CUEMU_UNCHECKED __attribute__((cold, noinline)) inline bool go_to_next_thread()
{
    if (cuemu_thread.fiber) {
        cuemu_resume(cuemu_leave());
        return cuemu_thread.fiber;
    }
    const uint3 next = cuemu_thread_index(cuemu_thread_number() + 1, blockDim);
    CUEMU_THREAD_INDEX = next;
    return next.z < blockDim.z;
}

template<class Kernel, class Signature = typename Kernel::__cuemu_signature>
struct block;

template<class Kernel, class... Parameters>
struct block<Kernel, void(Parameters...)>
{
    static CUEMU_THREAD void run_thread(parameter<Parameters>... arguments)
    {
        Kernel::__cuemu_run(arguments...);
    }

    // A constructor, since only braces evaluate their arguments in order.
    struct threads
    {
        CUEMU_PLUMBING threads(argument<Parameters>... arguments)
        {
            // A fiber stays here between blocks, and is resumed as a thread of the next one.
            while (run_in_turn(arguments...)) {
                cuemu_resume(cuemu_leave());
                if (!cuemu_thread.fiber)
                    return;
            }
        }
    };

    // Returns true after a thread that ran as a fiber, and false after the last of the block.
    static CUEMU_PLUMBING bool run_in_turn(const argument<Parameters> &...arguments)
    {
        const dim3 size = blockDim;
        uint3 &published = CUEMU_THREAD_INDEX;
        for (uint3 index = published; index.z < size.z; published.z = ++index.z) {
            for (; index.y < size.y; published.y = ++index.y) {
                for (; index.x < size.x; ++index.x) {
                    published.x = index.x;
                    run_thread(argument<Parameters>(arguments).get()...);
                    if (cuemu_thread.fiber)
                        return true;
                }
                index.x = 0;
            }
            published.y = index.y = 0;
        }
        return false;
    }

    CUEMU_THREAD_LOOP static void run_threads(void *const *arguments)
    {
        threads{ argument<Parameters>(take(arguments))... };
    }

    struct one_thread
    {
        CUEMU_PLUMBING one_thread(argument<Parameters>... arguments)
        {
            Kernel::__cuemu_run(arguments.get()...);
        }
    };

    CUEMU_UNCHECKED __attribute__((cold)) static void run_on_any_cpu(void *const *arguments)
    {
        do {
            void *const *next = arguments;
            one_thread{ argument<Parameters>(take(next))... };
        } while (go_to_next_thread());
    }

    // A kernel that the translator has split runs all its threads in one call.
    template<class Split>
    CUEMU_FOR_THIS_CPU static void run_split(void *const *arguments)
    {
        Split::__cuemu_run_block(arguments);
    }

    template<class Split, class = decltype(&Split::__cuemu_run_block)>
    static constexpr decltype(cuemu_kernel::run_threads) fastest(int)
    {
        return run_split<Split>;
    }

    template<class>
    static constexpr decltype(cuemu_kernel::run_threads) fastest(long)
    {
        return run_threads;
    }
};

#ifndef CUEMU_LOWERING
template<class Kernel>
using code_of = block<Kernel>;
#endif

} // namespace cuemu
