// PTX's loads, stores, atomics and copies.

#pragma once

#include <cuemu/device/spaces.h>
#include <cuemu/ptx/registers.h>

namespace cuemu {
namespace ptx {

CUEMU_BUILTIN void *address(u64 bits, unsigned alignment, unsigned flags,
                            cuemu_site site = CUEMU_CALLER)
{
    if (bits % alignment)
        cuemu_trap(cudaErrorMisalignedAddress, site, "a misaligned address in inline PTX");
    return flags & in_shared ? __cvta_shared_to_generic(bits, site)
                             : __cvta_global_to_generic(bits);
}

template<unsigned size>
using word =
        typename std::conditional<(size <= 2), typename std::conditional<size == 1, u8, u16>::type,
                                  typename std::conditional<size == 4, u32, u64>::type>::type;

// A GPU moves 16 bytes at once, and CUB's scans rely on it. Not every CPU does.
template<unsigned size>
struct wide_access
{
    CUEMU_BUILTIN ~wide_access() { }
};

template<>
struct wide_access<16>
{
    CUEMU_UNCHECKED static bool &is_taken()
    {
        static bool flag;
        return flag;
    }
    CUEMU_UNCHECKED wide_access()
    {
        while (__atomic_test_and_set(&is_taken(), __ATOMIC_ACQUIRE)) { }
    }
    CUEMU_UNCHECKED ~wide_access() { __atomic_clear(&is_taken(), __ATOMIC_RELEASE); }
};

template<unsigned size>
CUEMU_BUILTIN u128 read(const void *at, bool is_atomic)
{
    const word<size> *words = static_cast<const word<size> *>(at);
    if (!is_atomic)
        return words[0] | (size > 8 ? place(words[1], 1, 64) : 0);
    const u64 low = __atomic_load_n(words, __ATOMIC_ACQUIRE);
    return low | (size > 8 ? place(__atomic_load_n(words + 1, __ATOMIC_ACQUIRE), 1, 64) : 0);
}

template<unsigned size>
CUEMU_BUILTIN void write(void *at, u128 bits, bool is_atomic)
{
    word<size> *words = static_cast<word<size> *>(at);
    for (unsigned i = 0; i * 8 < size; ++i, bits >>= 64) {
        if (is_atomic)
            __atomic_store_n(words + i, word<size>(bits), __ATOMIC_RELEASE);
        else
            words[i] = word<size>(bits);
    }
}

template<unsigned size>
CUEMU_BUILTIN u128 load(u64 from, unsigned flags, cuemu_site site = CUEMU_CALLER)
{
    const void *at = address(from, size, flags, site);
    if (!(flags & is_ordered))
        return read<size>(at, false);
    poll();
    // It may be grid.sync(). Elsewhere, to give up the core at each load would take far too long.
    if (flags & acquires && cuemu_grid_workspace())
        cuemu_yield_to_grid();
    const wide_access<size> access{};
    return read<size>(at, true);
}

// A scalar fills its register with its sign.
template<class T, unsigned size>
CUEMU_BUILTIN u128 extended(u128 bits)
{
    return size == sizeof(T) ? u128(T(bits)) : bits;
}

template<unsigned size>
CUEMU_BUILTIN void store(u64 to, u128 bits, unsigned flags, cuemu_site site = CUEMU_CALLER)
{
    void *at = address(to, size, flags, site);
    if (!(flags & is_ordered))
        return write<size>(at, bits, false);
    const wide_access<size> access{};
    write<size>(at, bits, true);
}

// An instruction works out a new value from the old, until no other has come between.
template<unsigned size>
struct atomic
{
    CUEMU_BUILTIN atomic(u64 bits, unsigned flags, cuemu_site site = CUEMU_CALLER)
        : at(address(bits, size, flags, site)), old(load<size>(uintptr_t(at), is_ordered, site))
    {
    }

    CUEMU_BUILTIN bool replace(u128 value)
    {
        const u128 expected = old;
        if (size > 8) {
            const wide_access<size> access{};
            old = read<size>(at, true);
            if (old == expected)
                write<size>(at, value, true);
        } else {
            old = __sync_val_compare_and_swap(static_cast<word<size> *>(at), word<size>(old),
                                              word<size>(value));
        }
        return old == expected;
    }

    void *at;
    u128 old;
};

// What is not taken from the source is 0.
CUEMU_BUILTIN void copy_async(u64 to, u64 from, unsigned size, u64 taken,
                              cuemu_site site = CUEMU_CALLER)
{
    u8 *target = static_cast<u8 *>(address(to, size, in_shared, site));
    const u8 *source = static_cast<u8 *>(address(from, u32(taken) ? size : 1, 0, site));
    for (unsigned i = 0; i < size; ++i)
        target[i] = i < u32(taken) ? source[i] : 0;
    CUEMU_TELL_CHECKER(copies_async(target, size));
}

CUEMU_BUILTIN void commit_copies()
{
    CUEMU_TELL_CHECKER(commits_copies());
}

CUEMU_BUILTIN void await_copies(__attribute__((unused)) unsigned pending_groups)
{
    CUEMU_TELL_CHECKER(awaits_copies(pending_groups));
}

CUEMU_BUILTIN void hand_over_copies()
{
    CUEMU_TELL_CHECKER(hands_over_copies());
}

template<class Predicate,
         class = typename std::enable_if<std::is_same<Predicate, pred>::value>::type>
CUEMU_BUILTIN void copy_async(u64 to, u64 from, unsigned size, Predicate ignores_source,
                              cuemu_site site = CUEMU_CALLER)
{
    copy_async(to, from, size, u64(ignores_source ? 0 : size), site);
}

CUEMU_BUILTIN void copy_bulk(u64 to, unsigned to_flags, u64 from, unsigned size, cuemu_site site)
{
    u64 *target = static_cast<u64 *>(address(to, 16, to_flags, site));
    const u64 *source = static_cast<u64 *>(address(from, 16, to_flags ^ in_shared, site));
    for (unsigned i = 0; i < size / sizeof(u64); ++i)
        target[i] = source[i];
}

CUEMU_BUILTIN void copy_bulk_out(u64 to, u64 from, unsigned size, cuemu_site site = CUEMU_CALLER)
{
    copy_bulk(to, 0, from, size, site);
}

} // namespace ptx
} // namespace cuemu
