// The device's side of a kernel: the loop over the threads of a block.

#pragma once

#include <cuemu/arguments.h>

// A GPU fuses products with sums. Not every x86-64 can, so a kernel is compiled a second time for
// those that cannot, and for size.
#if defined(__x86_64__) && defined(__OPTIMIZE__) && !defined(__FMA__)
#  define CUEMU_FOR_THIS_CPU __attribute__((target("avx2,fma"), flatten))
#  define CUEMU_HAS_FALLBACK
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
#  define CUEMU_THREAD CUEMU_BUILTIN
#  define CUEMU_THREAD_INDEX threadIdx
#endif

namespace cuemu {

#ifdef CUEMU_FLUSHES_SUBNORMALS
constexpr bool flushes_subnormals = true;
#else
constexpr bool flushes_subnormals = false;
#endif

constexpr int launch_bound(int max_threads = 0, int = 0, int = 0)
{
    return max_threads;
}

template<class Kernel, class... Parameters>
struct block
{
    static CUEMU_THREAD void run_thread(parameter<Parameters>... arguments)
    {
        Kernel::__cuemu_run(arguments...);
    }

    // A constructor, since only braces evaluate their arguments in order.
    template<bool is_fallback>
    struct threads
    {
        CUEMU_BUILTIN threads(argument<Parameters>... arguments)
        {
            // A fiber stays here between blocks, and is resumed as a thread of the next one.
            while (run_in_turn<is_fallback>(arguments...)) {
                cuemu_resume(cuemu_leave());
                if (!cuemu_thread.fiber)
                    return;
            }
        }
    };

    // Returns true after a thread that ran as a fiber, and false after the last of the block.
    template<bool is_fallback>
    static CUEMU_BUILTIN bool run_in_turn(const argument<Parameters> &...arguments)
    {
        const dim3 size = blockDim;
        uint3 &published = CUEMU_THREAD_INDEX;
        for (uint3 index = published; index.z < size.z; published.z = ++index.z) {
            for (; index.y < size.y; published.y = ++index.y) {
                for (; index.x < size.x; ++index.x) {
                    published.x = index.x;
                    if (is_fallback)
                        Kernel::__cuemu_run(argument<Parameters>(arguments).get()...);
                    else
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
        threads<false>{ argument<Parameters>(*arguments++)... };
    }

    CUEMU_UNCHECKED __attribute__((cold)) static void run_on_any_cpu(void *const *arguments)
    {
        threads<true>{ argument<Parameters>(*arguments++)... };
    }

    // A kernel that the translator has split runs all its threads in one call.
    template<class Split>
    CUEMU_FOR_THIS_CPU static void run_split(void *const *arguments)
    {
        Split::__cuemu_run_block(arguments);
    }

    template<class Split, class = decltype(&Split::__cuemu_run_block)>
    static decltype(cuemu_kernel::run_threads) fastest(int)
    {
        // The joiner finds a kernel's shared variables in the code for its fibers.
        asm("" : : "r"(run_on_any_cpu));
        return run_split<Split>;
    }

    template<class>
    static decltype(cuemu_kernel::run_threads) fastest(long)
    {
        return run_threads;
    }

    static decltype(cuemu_kernel::run_threads) for_this_cpu()
    {
#ifdef CUEMU_HAS_FALLBACK
        __builtin_cpu_init();
        if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma"))
            return run_on_any_cpu;
#endif
        return fastest<Kernel>(0);
    }

    static cuemu_kernel *describe(size_t static_shared)
    {
        static const cuemu_parameter parameters[] = {
            { sizeof(passed<Parameters>), alignof(passed<Parameters>),
              std::is_pointer<passed<Parameters>>::value }...,
            {}
        };
        static cuemu_kernel description = { Kernel::__cuemu_name(),
                                            nullptr,
                                            Kernel::__cuemu_site(),
                                            for_this_cpu(),
                                            parameters,
                                            Kernel::__cuemu_bound(),
                                            static_shared,
                                            0,
                                            flushes_subnormals,
                                            CUEMU_ARCHITECTURE };
        return &description;
    }
};

} // namespace cuemu
