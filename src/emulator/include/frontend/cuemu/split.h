// What the text of a split kernel calls, for its locals and its loops. See translator/split/.

#ifndef CUEMU_SPLIT_H
#define CUEMU_SPLIT_H

#include <cuemu/kernel.h>
#include <cuemu/split_abi.h>
#include <cuemu/split_waits.h>

#include <new>

namespace cuemu {
namespace split {

template<class T, size_t alignment = 1>
struct type
{
    using declared = T;
};

template<class T>
using decayed = type<typename std::decay<T>::type>;

template<class Signature>
struct parameter_of;

template<class T>
struct parameter_of<void(T)>
{
    using tag = type<T>;
};

// Each deduces as a parameter of its form does.
template<class T>
type<T> deduce_from_value(T);
template<class T>
type<T> deduce_from_pointer(T *);
template<class T>
type<T> deduce_from_const_pointer(const T *);
template<class T>
type<T> deduce_from_reference(T &);
template<class T>
type<T> deduce_from_const_reference(const T &);

template<class T>
using argument = cuemu::argument<unqualified<T>>;

template<class T>
struct reference
{
    CUEMU_PLUMBING reference(T &target) : address(__builtin_addressof(target)) { }
    T *address;
};

// It keeps a temporary alive, as the reference would.
template<class T>
struct reference<const T>
{
    template<class U>
    using is_direct = std::is_convertible<U *, const T *>;

    template<class U, typename std::enable_if<is_direct<U>::value, int>::type = 0>
    CUEMU_PLUMBING reference(U &target) : address(__builtin_addressof(target))
    {
    }
    template<class U,
             typename std::enable_if<
                     !std::is_reference<U>::value
                             || !is_direct<typename std::remove_reference<U>::type>::value,
                     int>::type = 0>
    CUEMU_PLUMBING reference(U &&value) : address(::new (temporary) T(static_cast<U &&>(value)))
    {
    }

    const T *address;
    alignas(T) char temporary[sizeof(T)];
};

template<class T>
struct stored
{
    static_assert(!std::is_rvalue_reference<T>::value, "this may be a temporary, or may not");
    using object = unqualified<T>;
    using seen = typename std::conditional<std::is_const<T>::value, const object, object>::type;
    static CUEMU_PLUMBING seen &get(object &value) { return value; }
};

template<class T>
struct stored<T &>
{
    using object = reference<T>;
    using seen = T;
    static CUEMU_PLUMBING seen &get(object &value) { return *value.address; }
};

// A local, with an element for each thread.
template<class Tag>
class each;

template<class T, size_t alignment>
class each<type<T, alignment>>
{
public:
    using object = typename stored<T>::object;
    // Kernels read their local arrays as vectors, which a stack's alignment lets them do.
    static constexpr size_t natural =
            std::is_array<T>::value && sizeof(object) >= 16 && alignof(object) < 16
            ? 16
            : alignof(object);
    struct alignas(alignment > natural ? alignment : natural) holder
    {
        object value;
    };

    CUEMU_PLUMBING each()
        : m_all(static_cast<holder *>(cuemu_split_allocate(sizeof(holder), alignof(holder))))
    {
    }
    CUEMU_PLUMBING void *place(size_t thread) const { return m_all + thread; }
    CUEMU_PLUMBING void copy(size_t thread, const void *bytes) const
    {
        __builtin_memcpy(place(thread), bytes, sizeof(T));
    }
    CUEMU_PLUMBING typename stored<T>::seen &operator[](size_t thread) const
    {
        return stored<T>::get(m_all[thread].value);
    }
    // As the call that it replaces would give it.
    template<class Result = T>
    CUEMU_PLUMBING Result take(size_t thread) const
    {
        return (*this)[thread];
    }

private:
    holder *m_all;
};

// A number or a pointer that is the same in all threads.
template<class Tag>
class one
{
public:
    using object = typename stored<typename Tag::declared>::object;
    struct holder
    {
        object value;
    };

    CUEMU_PLUMBING void *place(size_t) { return &m_value; }
    CUEMU_PLUMBING void copy(size_t, const void *bytes)
    {
        m_value = *static_cast<const object *>(bytes);
    }
    CUEMU_PLUMBING typename stored<typename Tag::declared>::seen &operator[](size_t)
    {
        return m_value;
    }

private:
    object m_value = {};
};

template<class T, class Kernel, int declaration, class... TemplateArguments>
inline T *shared(size_t alignment, const char *name)
{
    static thread_local void *const memory = cuemu_static_shared(sizeof(T), alignment, name);
    return static_cast<T *>(memory);
}

// The kernel's own variables are asked for once in a block, which finds nothing of use in them. So
// the compiler may take each for fresh memory that no other pointer leads to.
template<class T, class Kernel, int declaration>
__attribute__((malloc, returns_nonnull, noinline)) T *own_shared(size_t alignment, const char *name)
{
    return shared<T, Kernel, declaration>(alignment, name);
}

template<class T>
CUEMU_PLUMBING T *dynamic_shared()
{
    return static_cast<T *>(cuemu_dynamic_shared());
}

CUEMU_PLUMBING unsigned rank(size_t thread)
{
    return unsigned(thread);
}

// The store may not be put off, as a fault may come first.
CUEMU_PLUMBING void publish(int x)
{
    *static_cast<volatile unsigned *>(&threadIdx.x) = unsigned(x);
}

// The runs of a region. Unless the global threadIdx is to be kept up, it names no thread.
template<bool publishes>
class runs
{
public:
    // Signed and small, so that the compiler sees that an index made of x does not wrap around.
    struct run
    {
        unsigned row;
        int first, end;
        unsigned y, z;
    };

    struct iterator
    {
        CUEMU_PLUMBING run operator*() const
        {
            if (publishes) {
                threadIdx.y = at->y;
                threadIdx.z = at->z;
            }
            const unsigned most = 2 * CUEMU_SPLIT_THREADS - 1;
            // One thread always runs, for what the region does to uniform locals.
            const unsigned stop = last > at->first ? last + 1 : at->first + 1;
            const unsigned end = last < most && stop < at->end ? stop : at->end;
            return { at->row, int(at->first & most), int(end & most), at->y & most, at->z & most };
        }
        CUEMU_PLUMBING void operator++() { ++at; }
        CUEMU_PLUMBING bool operator!=(iterator other) const { return at != other.at; }
        const cuemu_run *at;
        unsigned last;
    };

    CUEMU_PLUMBING explicit runs(const cuemu_split &block) : m_block(block)
    {
        if (!publishes)
            threadIdx.x = ~0U;
    }
    // A negative limit may be compared as unsigned, and so is none.
    template<class T>
    CUEMU_PLUMBING void stop_after(T x)
    {
        m_last = x >= 0 && x < int(CUEMU_SPLIT_THREADS) ? unsigned(x) : ~0U;
    }
    CUEMU_PLUMBING iterator begin() const { return { m_block.runs, m_last }; }
    CUEMU_PLUMBING iterator end() const { return { m_block.runs_end, m_last }; }

private:
    const cuemu_split &m_block;
    unsigned m_last = ~0U;
};

// Where the threads of a region go. They nearly always agree, which needs no look at each.
class ways
{
public:
    CUEMU_PLUMBING void add(cuemu_split &block, size_t thread, int region)
    {
        block.ways[thread] = region;
        m_any |= region;
        m_all &= region;
    }
    CUEMU_PLUMBING void agree(int region) { m_any = m_all = region; }
    CUEMU_PLUMBING int next() const
    {
        return m_any == m_all ? cuemu_split_next(m_all) : cuemu_split_diverge();
    }

private:
    int m_any = 0;
    int m_all = ~0;
};

} // namespace split
} // namespace cuemu

#endif
