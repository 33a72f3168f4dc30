// What the translator writes for a kernel and for its launch.

#pragma once

#include <cuemu/arguments.h>

#ifdef CUEMU_DEVICE_SIDE
#  include <cuemu/threads.h>
#endif

namespace cuemu {

CUEMU_BUILTIN cudaStream_t default_stream()
{
#if defined(CUDA_API_PER_THREAD_DEFAULT_STREAM) && !defined(CUEMU_DEVICE_SIDE)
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
        : cuemu_pending_launch{
              { grid, block, shared, stream ? stream : default_stream() }, site, cuemu_thread.pending_launch, false
          }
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

struct kernel_entry
{
    size_t static_shared; // the joiner writes it
    cuemu_kernel *(*describe)(size_t static_shared);
};

// The joiner knows these by their name, and gives the host's side the device's.
template<class Kernel, class... Parameters>
struct device_code
{
    static kernel_entry entry;
};

template<class Kernel, class... Parameters>
__attribute__((used)) kernel_entry device_code<Kernel, Parameters...>::entry = {
#ifdef CUEMU_DEVICE_SIDE
    0, block<Kernel, Parameters...>::describe
#endif
};

template<class Kernel, class Signature = typename Kernel::__cuemu_signature>
struct kernel;

template<class Kernel, class... Parameters>
struct kernel<Kernel, void(Parameters...)>
{
    // The device's side has none if __CUDA_ARCH__ kept it from instantiating the kernel.
    static cuemu_kernel *description()
    {
        static const cuemu_parameter none = {};
        static cuemu_kernel missing = { Kernel::__cuemu_name(), nullptr, Kernel::__cuemu_site(),
                                        nullptr, &none };
        const kernel_entry &entry = device_code<Kernel, Parameters...>::entry;
        return entry.describe ? entry.describe(entry.static_shared) : &missing;
    }

#ifndef CUEMU_DEVICE_SIDE
    // Before the program's own constructors, and after its destructors.
    __attribute__((constructor(101))) static void add()
    {
        cuemu_kernel *added = description();
        added->address = reinterpret_cast<void *>(Kernel::__cuemu_address());
        cuemu_add_kernel(added);
    }

    __attribute__((destructor(101))) static void remove() { cuemu_remove_kernel(description()); }
#endif

    static CUEMU_BUILTIN void submit(const passed<Parameters> &...arguments)
    {
#ifndef CUEMU_DEVICE_SIDE
        static_cast<void>(&add), static_cast<void>(&remove);
#endif
        void *const addresses[] = { (void *)__builtin_addressof(arguments)..., nullptr };
        cuemu_pending_launch *pending = cuemu_thread.pending_launch;
        const bool is_configured = pending && !pending->is_taken;
        if (is_configured)
            pending->is_taken = true;
        cuemu_launch(description(), is_configured ? &pending->configuration : nullptr, addresses);
    }

    // The types are deduced, as a parameter may be restrict.
    template<class... Arguments>
    static void launch(const Arguments &...arguments)
    {
        submit(passing<Parameters>::at((void *)__builtin_addressof(arguments))...);
    }
};

} // namespace cuemu
