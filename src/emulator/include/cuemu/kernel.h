// What the translator's output calls.

#ifndef CUEMU_KERNEL_H
#define CUEMU_KERNEL_H

#include <cuemu/abi.h>

#include <type_traits>

// For functions that a debugger should step over, and a report should not name.
#define CUEMU_BUILTIN __attribute__((always_inline, artificial)) inline
// As a default argument, the line of the call.
#define CUEMU_CALLER (cuemu_site{ __builtin_FILE(), __builtin_LINE() })

struct cuemu_pending_launch
{
    cuemu_configuration configuration;
    cuemu_pending_launch *outer;
    bool is_taken;
};

constexpr int warpSize = CUEMU_WARP_SIZE;

namespace cuemu {

CUEMU_BUILTIN constexpr bool on_device()
{
    return !__builtin_is_constant_evaluated() && cuemu_thread.on_device;
}

CUEMU_BUILTIN cuemu_site here(cuemu_site site = CUEMU_CALLER)
{
    return site;
}

// Called in loops that may be waiting for another thread.
CUEMU_BUILTIN void spin(cuemu_site site = CUEMU_CALLER)
{
    if (++cuemu_thread.spins % 256 == 0)
        cuemu_yield(site);
}

void inline_ptx() __attribute__((error("cuda_emulation does not run inline PTX")));

// The <<<...>>> of a launch, alive until the call after it has returned.
class configuration : cuemu_pending_launch
{
public:
    CUEMU_BUILTIN configuration(dim3 grid, dim3 block, size_t shared = 0,
                                cudaStream_t stream = nullptr, cuemu_site site = CUEMU_CALLER)
        : cuemu_pending_launch{ { grid, block, shared, stream },
                                cuemu_thread.pending_launch,
                                false },
          m_site(site)
    {
        cuemu_thread.pending_launch = this;
    }

    CUEMU_BUILTIN ~configuration()
    {
        cuemu_thread.pending_launch = outer;
        if (!is_taken)
            cuemu_launched_no_kernel(m_site);
    }

private:
    cuemu_site m_site;
};

// A GPU copies the bytes of an argument, and runs no constructor or destructor for any thread.
template<class T>
struct is_plain : std::integral_constant<bool,
                                         std::is_trivially_copy_constructible<T>::value
                                                 && std::is_trivially_destructible<T>::value>
{
};

template<class T>
using parameter = typename std::conditional<is_plain<T>::value, T, T &>::type;

template<class T, bool = is_plain<T>::value>
struct argument
{
    CUEMU_BUILTIN explicit argument(const void *bytes) : value(*static_cast<const T *>(bytes)) { }
    CUEMU_BUILTIN const T &get() { return value; }
    T value;
};

template<class T>
struct argument<T, false>
{
    CUEMU_BUILTIN explicit argument(const void *bytes)
    {
        __builtin_memcpy(value, bytes, sizeof(T));
    }
    CUEMU_BUILTIN T &get() { return *reinterpret_cast<T *>(value); }
    alignas(T) char value[sizeof(T)];
};

template<class Kernel, class Signature = typename Kernel::__cuemu_signature>
struct kernel;

template<class Kernel, class... Parameters>
struct kernel<Kernel, void(Parameters...)>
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
        for (uint3 index = threadIdx; index.z < size.z; threadIdx.z = ++index.z) {
            for (; index.y < size.y; threadIdx.y = ++index.y) {
                for (; index.x < size.x; ++index.x) {
                    threadIdx.x = index.x;
                    Kernel::__cuemu_run(argument<Parameters>(arguments).get()...);
                    if (cuemu_thread.fiber)
                        return true;
                }
                index.x = 0;
            }
            threadIdx.y = index.y = 0;
        }
        return false;
    }

    __attribute__((flatten)) static void run_threads(void *const *arguments)
    {
        threads{ argument<Parameters>(*arguments++)... };
    }

    static cuemu_kernel &description()
    {
        static const cuemu_parameter parameters[] = {
            { sizeof(Parameters), alignof(Parameters), std::is_pointer<Parameters>::value }..., {}
        };
        static cuemu_kernel description = { Kernel::__cuemu_name(),
                                            reinterpret_cast<void *>(Kernel::__cuemu_address()),
                                            Kernel::__cuemu_site(),
                                            run_threads,
                                            parameters,
                                            Kernel::__cuemu_bound() };
        return description;
    }

    static const struct registration
    {
        registration() { cuemu_add_kernel(&description()); }
        ~registration() { cuemu_remove_kernel(&description()); }
    } registered;
};

template<class Kernel, class... Parameters>
const typename kernel<Kernel, void(Parameters...)>::registration
        kernel<Kernel, void(Parameters...)>::registered;

constexpr int launch_bound(int max_threads = 0, int = 0, int = 0)
{
    return max_threads;
}

template<class Kernel, class... Arguments>
CUEMU_BUILTIN void launch(const Arguments &...arguments)
{
    static_cast<void>(&kernel<Kernel>::registered);
    void *const addresses[] = { (void *)__builtin_addressof(arguments)..., nullptr };
    cuemu_pending_launch *pending = cuemu_thread.pending_launch;
    const bool is_configured = pending && !pending->is_taken;
    if (is_configured)
        pending->is_taken = true;
    cuemu_launch(&kernel<Kernel>::description(), is_configured ? &pending->configuration : nullptr,
                 addresses);
}

// Adds a declaration's size to its kernel's when the program starts.
template<class Kernel, class Declaration>
struct shared_size
{
    static const size_t total;
};

template<class Kernel, class Declaration>
const size_t shared_size<Kernel, Declaration>::total = kernel<Kernel>::description().static_shared
        += sizeof(Declaration);

template<class Declaration, class Kernel>
CUEMU_BUILTIN void count_shared(Kernel *)
{
    static_cast<void>(&shared_size<Kernel, Declaration>::total);
}

// The declaration is in a device function, and any kernel may use it.
template<class>
CUEMU_BUILTIN void count_shared(void *)
{
}

template<class Kernel, class Declaration, class T>
CUEMU_BUILTIN T &shared(const char *name)
{
    static_assert(sizeof(Declaration) <= CUEMU_STATIC_SHARED_LIMIT,
                  "uses too much shared data: static __shared__ memory is limited to 48 KiB");
    count_shared<Declaration>(static_cast<Kernel *>(nullptr));
    return *static_cast<T *>(cuemu_static_shared(sizeof(T), alignof(Declaration), name));
}

template<class T>
CUEMU_BUILTIN T &dynamic_shared()
{
    return *static_cast<T *>(cuemu_dynamic_shared());
}

class symbol
{
public:
    template<class T>
    symbol(T &variable, const char *name, bool is_managed)
        : m_address((void *)__builtin_addressof(variable))
    {
        cuemu_add_symbol(m_address, sizeof(T), name, is_managed);
    }
    ~symbol() { cuemu_remove_symbol(m_address); }

private:
    void *m_address;
};

static const int architecture = (cuemu_add_architecture(CUEMU_ARCHITECTURE), 0);

} // namespace cuemu

#endif
