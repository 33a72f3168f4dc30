// PTX's instructions for warps and barriers.

#pragma once

#include <cuemu/device/synchronisation.h>
#include <cuemu/device/warp.h>
#include <cuemu/ptx/memory.h>

namespace cuemu {
namespace ptx {

// A shuffle's bounds have the segment's mask in their second byte, and its edge in the first.
CUEMU_BUILTIN int lane_in_segment(u32 index, u32 bounds)
{
    const u32 segment = bounds >> 8;
    return int(((lane() & segment) | (index & ~segment)) % warpSize);
}

CUEMU_BUILTIN u128 shuffle_if(bool is_inside, u32 mask, u32 value, int source, cuemu_site site)
{
    const int own = int(lane());
    return pair(__shfl_sync(mask, value, is_inside ? source : own, warpSize, site), is_inside);
}

CUEMU_BUILTIN u128 shuffle(u32 mask, u32 value, int source, u32 bounds,
                           cuemu_site site = CUEMU_CALLER)
{
    return shuffle_if(source <= lane_in_segment(bounds, bounds), mask, value, source, site);
}

CUEMU_BUILTIN u128 shuffle_up(u32 mask, u32 value, u32 step, u32 bounds,
                              cuemu_site site = CUEMU_CALLER)
{
    const int source = int(lane() - step % warpSize);
    return shuffle_if(source >= lane_in_segment(bounds, bounds), mask, value, source, site);
}

CUEMU_BUILTIN u128 match_all(u32 mask, u64 value, cuemu_site site = CUEMU_CALLER)
{
    int all = 0;
    const u32 lanes = __match_all_sync(mask, value, &all, site);
    return pair(lanes, all);
}

CUEMU_BUILTIN u128 elect(u32 mask, cuemu_site site = CUEMU_CALLER)
{
    const unsigned leader = __builtin_ctz(__ballot_sync(mask, true, site));
    return pair(leader, leader == lane());
}

// With 0 threads, it is for the whole block. Returns how many of them count.
CUEMU_BUILTIN int barrier(u32 number, u32 threads, bool counts, cuemu_site site = CUEMU_CALLER)
{
    if (number == 0 && threads == 0)
        return __syncthreads_count(counts, site);
    return cuemu_named_barrier(number, threads, true, counts, site);
}

CUEMU_BUILTIN void arrive(u32 number, u32 threads, cuemu_site site = CUEMU_CALLER)
{
    cuemu_named_barrier(number, threads, false, false, site);
}

// What a GPU sets aside for the barriers of tiles that are larger than a warp.
CUEMU_UNCHECKED inline u32 reserved_shared()
{
    static thread_local void *const memory = cuemu_static_shared(288, 8, "cooperative_groups");
    return cuemu_shared_offset(memory);
}

// A phase ends when no arrival is pending, and no byte of a copy.
struct mbarrier
{
    static constexpr u32 counts = (1U << 20) - 1, byte_counts = (1U << 23) - 1;
    u64 phase : 1, expected : 20, pending : 20, bytes : 23;
};

CUEMU_BUILTIN void mbarrier_init(u64 at, u32 count, unsigned flags, cuemu_site site = CUEMU_CALLER)
{
    u64 bits = 0;
    const mbarrier fresh = { 0, count & mbarrier::counts, count & mbarrier::counts, 0 };
    __builtin_memcpy(&bits, &fresh, sizeof bits);
    store<8>(at, bits, flags | is_ordered, site);
}

// Returns the state before, which names the phase.
CUEMU_BUILTIN u64 mbarrier_arrive(u64 at, u32 arrivals, u32 leavers, u32 bytes, unsigned flags,
                                  cuemu_site site = CUEMU_CALLER)
{
    atomic<8> stored(at, flags, site);
    u64 bits = 0;
    do {
        mbarrier state = from_bits<mbarrier>(u64(stored.old));
        state.expected = (state.expected - leavers) & mbarrier::counts;
        state.pending = (state.pending - arrivals) & mbarrier::counts;
        state.bytes = (state.bytes + bytes) & mbarrier::byte_counts;
        if (state.pending == 0 && state.bytes == 0) {
            state.phase ^= 1;
            state.pending = state.expected;
        }
        __builtin_memcpy(&bits, &state, sizeof bits);
    } while (!stored.replace(bits));
    return u64(stored.old);
}

CUEMU_BUILTIN u32 mbarrier_pending(u64 state)
{
    return from_bits<mbarrier>(state).pending;
}

// A parity serves as a state too.
CUEMU_BUILTIN bool mbarrier_has_passed(u64 at, u64 state, unsigned flags,
                                       cuemu_site site = CUEMU_CALLER)
{
    return (load<8>(at, (flags & in_shared) | is_ordered, site) ^ state) & 1;
}

CUEMU_BUILTIN bool mbarrier_wait(u64 at, u64 state, unsigned flags, cuemu_site site = CUEMU_CALLER)
{
    if (mbarrier_has_passed(at, state, flags, site))
        return true;
    __nanosleep(0, site);
    return mbarrier_has_passed(at, state, flags, site);
}

CUEMU_BUILTIN void copy_bulk_in(u64 to, u64 from, u32 size, u64 barrier,
                                cuemu_site site = CUEMU_CALLER)
{
    copy_bulk(to, in_shared, from, size, site);
    mbarrier_arrive(barrier, 0, 0, -size, in_shared, site);
}

} // namespace ptx
} // namespace cuemu
