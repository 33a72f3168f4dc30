// What src/emulator/lowering expects of a device pass: a function for one thread of each kernel,
// and the helpers that it inserts calls of.

#pragma once

#include <cuemu/addresses.h>
#include <cuemu/arguments.h>

// With no lines of its own, a helper gets the line of the place that it is inserted at.
#if __has_attribute(nodebug)
#  define CUEMU_HELPER \
    extern "C" __attribute__((used, always_inline, nodebug)) CUEMU_UNCHECKED inline
#else
#  define CUEMU_HELPER extern "C" inline
#endif

// The loop may be waiting for another thread.
CUEMU_HELPER void cuemu_spin(const char *file, int line)
{
    if (++cuemu_thread.spins % 64 == 0)
        cuemu_yield({ file, line });
    CUEMU_TELL_CHECKER(polls());
}

CUEMU_HELPER unsigned cuemu_lockstep(uint64_t position, const char *file, int line)
{
    return cuemu_converge(position, { file, line });
}

// It is 0 for a caller in another file, which sets none.
CUEMU_HELPER uint64_t cuemu_first_position()
{
    const uint64_t position = cuemu_thread.path;
    cuemu_thread.path = 0;
    return position;
}

CUEMU_HELPER void cuemu_set_first_position(uint64_t position)
{
    cuemu_thread.path = position;
}

CUEMU_HELPER void cuemu_check_alignment(const void *address, uint64_t alignment, const char *file,
                                        int line)
{
    if (reinterpret_cast<uintptr_t>(address) & (alignment - 1))
        cuemu_trap(cudaErrorMisalignedAddress, { file, line }, "misaligned access");
}

#ifndef CUEMU_SANITIZE
CUEMU_HELPER void cuemu_check_address(const void *address, const char *file, int line)
{
#  ifdef __OPTIMIZE__
    if (__builtin_expect(cuemu_is_device_memory(address), true))
        return;
#  endif
    cuemu_refuse_host_memory(address, { file, line });
}

CUEMU_HELPER void cuemu_check_function(const void *address, const char *file, int line)
{
    cuemu_refuse_host_function(address, { file, line });
}

CUEMU_HELPER uint64_t cuemu_leads_to_host(const void *address)
{
    return !cuemu_is_device_memory(address) && cuemu_is_host_memory(address);
}

// The linker marks the ends of the joiner's sections, and the lowering makes the table.
#  define CUEMU_BOUNDS(section) __start_cuemu_device_##section, __stop_cuemu_device_##section
extern "C" {
extern __attribute__((weak, visibility("hidden"))) const char __start_cuemu_device_data[],
        __stop_cuemu_device_data[], __start_cuemu_device_zeros[], __stop_cuemu_device_zeros[],
        __start_cuemu_device_constants[], __stop_cuemu_device_constants[];
extern const void *const cuemu_pointed_functions[];
}

namespace cuemu {

static cuemu_module this_module = {
    { { CUEMU_BOUNDS(data) }, { CUEMU_BOUNDS(zeros) }, { CUEMU_BOUNDS(constants) } },
    cuemu_pointed_functions,
    nullptr
};

// The joiner drops the device pass's constructors of any later priority.
__attribute__((constructor(100))) static void add_module()
{
    cuemu_add_module(&this_module);
}

__attribute__((destructor(100))) static void remove_module()
{
    cuemu_remove_module(&this_module);
}

} // namespace cuemu
#endif

// A GPU fuses products with sums, and not every x86-64 can. Those get the fallback.
#if defined(__x86_64__) && defined(__OPTIMIZE__) && !defined(__FMA__)
#  define CUEMU_NEEDS_FMA true
#  define CUEMU_FOR_NEWER_CPU __attribute__((target("avx2,fma,f16c")))
#else
#  define CUEMU_NEEDS_FMA false
#  define CUEMU_FOR_NEWER_CPU
#endif

// The arguments are in the host's memory, so the checker must see only what follows their reading.
#ifdef CUEMU_SANITIZE
#  define CUEMU_CHECKED_PART __attribute__((noinline))
#  define CUEMU_THREAD_INDEX (*cuemu_checker_thread_index())
#else
#  define CUEMU_CHECKED_PART CUEMU_BUILTIN
#  define CUEMU_THREAD_INDEX threadIdx
#endif

namespace cuemu {

constexpr int launch_bound(int max_threads = 0, int = 0, int = 0)
{
    return max_threads;
}

CUEMU_BUILTIN void *take(void *const *&list)
{
    return *list++;
}

template<void run_thread(void *const *)>
CUEMU_UNCHECKED CUEMU_BUILTIN void run_in_turn(void *const *arguments)
{
    uint3 &index = CUEMU_THREAD_INDEX;
    for (;;) {
        run_thread(arguments);
        if (cuemu_thread.fiber) {
            // A fiber stays here between blocks, and is resumed as a thread of the next one.
            cuemu_resume(cuemu_leave());
            if (!cuemu_thread.fiber)
                return;
        } else if (++index.x == blockDim.x) {
            index.x = 0;
            if (++index.y < blockDim.y)
                continue;
            index.y = 0;
            if (++index.z == blockDim.z)
                return;
        }
    }
}

// A constructor, since only braces evaluate their arguments in order.
template<class Kernel, class... Parameters>
struct thread_call
{
    CUEMU_BUILTIN thread_call(argument<Parameters>... arguments) { run(arguments.get()...); }

    static CUEMU_CHECKED_PART void run(parameter<Parameters>... arguments)
    {
        Kernel::__cuemu_run(arguments...);
    }
};

template<class Kernel, class Signature = typename Kernel::__cuemu_signature>
struct lowered_block;

template<class Kernel, class... Parameters>
struct lowered_block<Kernel, void(Parameters...)>
{
    CUEMU_UNCHECKED __attribute__((noinline)) static void run_thread(void *const *arguments)
    {
        thread_call<Kernel, Parameters...>{ argument<Parameters>(take(arguments))... };
    }

    // A kernel that is split gets another body here.
    CUEMU_UNCHECKED CUEMU_FOR_NEWER_CPU static void run_threads(void *const *arguments)
    {
        run_in_turn<run_thread>(arguments);
    }

    CUEMU_UNCHECKED static void run_on_any_cpu(void *const *arguments)
    {
        run_in_turn<run_thread>(arguments);
    }
};

} // namespace cuemu
