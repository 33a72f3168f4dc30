// The device's side of a kernel: the loop over the threads of a block.

#pragma once

#include <cuemu/arguments.h>

#ifdef CUEMU_SANITIZE
#  define CUEMU_THREAD_LOOP __attribute__((no_sanitize_thread))
#  define CUEMU_THREAD_INDEX (*cuemu_checker_thread_index())
#else
#  define CUEMU_THREAD_LOOP __attribute__((flatten))
#  define CUEMU_THREAD_INDEX threadIdx
#endif

namespace cuemu {

constexpr int launch_bound(int max_threads = 0, int = 0, int = 0)
{
    return max_threads;
}

template<class Kernel, class... Parameters>
struct block
{
    // A constructor, since only braces evaluate their arguments in order.
    struct threads
    {
        CUEMU_BUILTIN threads(argument<Parameters>... arguments)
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
    static CUEMU_BUILTIN bool run_in_turn(const argument<Parameters> &...arguments)
    {
        const dim3 size = blockDim;
        uint3 &published = CUEMU_THREAD_INDEX;
        for (uint3 index = published; index.z < size.z; published.z = ++index.z) {
            for (; index.y < size.y; published.y = ++index.y) {
                for (; index.x < size.x; ++index.x) {
                    published.x = index.x;
                    Kernel::__cuemu_run(argument<Parameters>(arguments).get()...);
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
        threads{ argument<Parameters>(*arguments++)... };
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
                                            run_threads,
                                            parameters,
                                            Kernel::__cuemu_bound(),
                                            static_shared };
        return &description;
    }
};

} // namespace cuemu
