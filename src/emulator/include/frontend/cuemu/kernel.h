// What the translator's output calls.

#ifndef CUEMU_KERNEL_H
#define CUEMU_KERNEL_H

#include <cuemu/abi.h>

#include <type_traits>

// For functions that a debugger should step over, and a report should not name.
#define CUEMU_BUILTIN __attribute__((always_inline, artificial)) inline
// As a default argument, the line of the call.
#define CUEMU_CALLER ::cuemu::here()

#ifdef CUEMU_SANITIZE
#  define CUEMU_THREAD_LOOP __attribute__((no_sanitize_thread))
#  define CUEMU_THREAD_INDEX (*cuemu_checker_thread_index())
#  define CUEMU_TELL_CHECKER(call) cuemu_checker_##call
#else
#  define CUEMU_THREAD_LOOP __attribute__((flatten))
#  define CUEMU_THREAD_INDEX threadIdx
#  define CUEMU_TELL_CHECKER(call) static_cast<void>(0)
#endif

constexpr int warpSize = CUEMU_WARP_SIZE;

namespace cuemu {

CUEMU_BUILTIN constexpr bool on_device()
{
    return !__builtin_is_constant_evaluated() && cuemu_thread.on_device;
}

CUEMU_BUILTIN cuemu_site here(const char *file = __builtin_FILE(), int line = __builtin_LINE())
{
    return { file, line };
}

// Called in loops that may be waiting for another thread.
CUEMU_BUILTIN void spin(cuemu_site site = CUEMU_CALLER)
{
    if (++cuemu_thread.spins % 256 == 0)
        cuemu_yield(site);
    CUEMU_TELL_CHECKER(polls());
}

// Called at a kernel's closing brace.
CUEMU_BUILTIN void reach_end(cuemu_site site = CUEMU_CALLER)
{
    CUEMU_TELL_CHECKER(reaches_end(site));
}

void inline_ptx() __attribute__((error("cuda_emulation does not run inline PTX")));

class configuration : cuemu_pending_launch
{
public:
    CUEMU_BUILTIN configuration(dim3 grid, dim3 block, size_t shared = 0,
                                cudaStream_t stream = nullptr, cuemu_site site = CUEMU_CALLER)
        : cuemu_pending_launch{
              { grid, block, shared, stream }, site, cuemu_thread.pending_launch, false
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

// A GPU copies the bytes of an argument, and runs no constructor or destructor for any thread.
template<class T>
struct is_plain : std::integral_constant<bool,
                                         std::is_trivially_copy_constructible<T>::value
                                                 && std::is_trivially_destructible<T>::value>
{
};

// g++ fails to match a template's signature that keeps a parameter's __restrict__.
template<class T>
struct unrestricted
{
    using type = T;
};

template<class T>
struct unrestricted<T *__restrict>
{
    using type = T *;
};

template<class T>
using unqualified = typename unrestricted<typename std::remove_cv<T>::type>::type;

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

// A reference travels as a pointer.
template<class T>
struct argument<T &, true> : argument<T *>
{
    CUEMU_BUILTIN explicit argument(const void *bytes) : argument<T *>(bytes) { }
    CUEMU_BUILTIN T &get() { return *this->value; }
};

template<class T>
struct passing
{
    using type = T;
    static CUEMU_BUILTIN const T &at(void *value) { return *static_cast<const T *>(value); }
};

template<class T>
struct passing<T &>
{
    using type = T *;
    static CUEMU_BUILTIN T *at(void *value) { return static_cast<T *>(value); }
};

template<class T>
using passed = typename passing<T>::type;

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

    static cuemu_kernel &description()
    {
        static const cuemu_parameter parameters[] = {
            { sizeof(passed<Parameters>), alignof(passed<Parameters>),
              std::is_pointer<passed<Parameters>>::value }...,
            {}
        };
        static cuemu_kernel description = { Kernel::__cuemu_name(),
                                            reinterpret_cast<void *>(Kernel::__cuemu_address()),
                                            Kernel::__cuemu_site(),
                                            run_threads,
                                            parameters,
                                            Kernel::__cuemu_bound() };
        return description;
    }

    static CUEMU_BUILTIN void submit(const passed<Parameters> &...arguments)
    {
        static_cast<void>(&registered);
        void *const addresses[] = { (void *)__builtin_addressof(arguments)..., nullptr };
        cuemu_pending_launch *pending = cuemu_thread.pending_launch;
        const bool is_configured = pending && !pending->is_taken;
        if (is_configured)
            pending->is_taken = true;
        cuemu_launch(&description(), is_configured ? &pending->configuration : nullptr, addresses);
    }

    // The types are deduced, as a parameter may be restrict.
    template<class... Arguments>
    static CUEMU_BUILTIN void launch(const Arguments &...arguments)
    {
        submit(passing<Parameters>::at((void *)__builtin_addressof(arguments))...);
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
