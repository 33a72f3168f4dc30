// What the translator writes for a kernel and for its launch.

#pragma once

#include <cuemu/arguments.h>

#ifdef CUEMU_DEVICE_PASS
#  include <cuemu/lowered.h>
#endif

namespace cuemu {

CUEMU_BUILTIN cudaStream_t default_stream()
{
#if defined(CUDA_API_PER_THREAD_DEFAULT_STREAM) && !defined(CUEMU_DEVICE_PASS)
    return cudaStreamPerThread;
#else
    return nullptr;
#endif
}

class configuration : cuemu_pending_launch
{
public:
    CUEMU_BUILTIN configuration(dim3 grid, dim3 block, size_t shared = 0,
                                cudaStream_t stream = nullptr, cuemu_site site = CUEMU_CALLER)
        : cuemu_pending_launch{ { grid, block, shared, stream ? stream : default_stream() },
                                site,
                                cuemu_thread.pending_launch,
                                false }
    {
        cuemu_thread.pending_launch = this;
    }

    CUEMU_BUILTIN ~configuration()
    {
        cuemu_thread.pending_launch = outer;
        if (!is_taken)
            cuemu_launched_no_kernel(site);
    }
};

// The compiler fills it in, so that little code is made for each kernel.
struct kernel_entry
{
    size_t static_shared; // the joiner writes it
    // The device pass has no code if __CUDA_ARCH__ kept it from instantiating the kernel.
    cuemu_kernel description;
    // The joiner also finds the shared variables of a split kernel by it.
    void (*run_on_any_cpu)(void *const *arguments);
    bool needs_fma;
    void (*add)(); // what makes the compiler instantiate that
    kernel_entry *next_added;
};

__attribute__((noinline)) inline cuemu_kernel *describe(kernel_entry &entry)
{
    entry.description.static_shared = entry.static_shared;
#ifdef __x86_64__
    __builtin_cpu_init();
    if (entry.needs_fma && !(__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")))
        entry.description.run_threads = entry.run_on_any_cpu;
#endif
    return &entry.description;
}

#ifndef CUEMU_DEVICE_PASS
__attribute__((visibility("hidden"))) inline kernel_entry *&added_kernels()
{
    static kernel_entry *last;
    return last;
}

// Each file that instantiates a template adds it.
__attribute__((noinline, visibility("hidden"))) inline void add_kernel(kernel_entry &entry,
                                                                       const void *function)
{
    if (entry.description.address)
        return;
    entry.description.address = function;
    entry.next_added = added_kernels();
    added_kernels() = &entry;
    cuemu_add_kernel(describe(entry));
}

__attribute__((destructor(101))) static void remove_kernels()
{
    for (kernel_entry *&it = added_kernels(); it; it = it->next_added)
        cuemu_remove_kernel(&it->description);
}
#endif

__attribute__((noinline)) inline void submit(kernel_entry &entry, void *const *arguments)
{
    cuemu_pending_launch *pending = cuemu_thread.pending_launch;
    const bool is_configured = pending && !pending->is_taken;
    if (is_configured)
        pending->is_taken = true;
    cuemu_launch(entry.description.address ? &entry.description : describe(entry),
                 is_configured ? &pending->configuration : nullptr, arguments);
}

template<class Signature>
struct launcher;

template<class... Parameters>
struct launcher<void(Parameters...)>
{
    // The types are deduced, as a parameter may be restrict.
    template<class... Arguments>
    void operator()(const Arguments &...arguments) const
    {
        pass(passing<Parameters>::at((void *)__builtin_addressof(arguments))...);
    }

    CUEMU_BUILTIN void pass(const passed<Parameters> &...arguments) const
    {
        void *const addresses[] = { (void *)__builtin_addressof(arguments)..., nullptr };
        submit(entry, addresses);
    }

    static const cuemu_parameter parameters[sizeof...(Parameters) + 1];
    kernel_entry &entry;
};

template<class... Parameters>
const cuemu_parameter launcher<void(Parameters...)>::parameters[sizeof...(Parameters) + 1] = {
    { sizeof(passed<Parameters>), alignof(passed<Parameters>),
      std::is_pointer<passed<Parameters>>::value }...,
    {}
};

template<class Kernel>
using launcher_of = launcher<typename Kernel::__cuemu_signature>;

// The joiner knows the entries by their name, and gives the host pass those of the device pass.
template<class Kernel>
struct device_code
{
    static kernel_entry entry;

#ifndef CUEMU_DEVICE_PASS
    // Before the program's own constructors.
    __attribute__((constructor(101))) static void add()
    {
        add_kernel(entry, reinterpret_cast<void *>(Kernel::__cuemu_address()));
    }
#endif
};

template<class Kernel>
__attribute__((used)) kernel_entry device_code<Kernel>::entry = {
    0,
#ifdef CUEMU_DEVICE_PASS
    { Kernel::__cuemu_name(), nullptr, Kernel::__cuemu_site(), lowered_block<Kernel>::run_threads,
      launcher_of<Kernel>::parameters, Kernel::__cuemu_bound(), 0, 0, CUEMU_ARCHITECTURE },
#  ifdef __OPTIMIZE__
    lowered_block<Kernel>::run_on_any_cpu,
#  else
    nullptr,
#  endif
    CUEMU_NEEDS_FMA,
    nullptr,
#else
    { Kernel::__cuemu_name(), nullptr, Kernel::__cuemu_site(), nullptr,
      launcher_of<Kernel>::parameters, 0, 0, 0, 0 },
    nullptr,
    false,
    add,
#endif
    nullptr
};

} // namespace cuemu
