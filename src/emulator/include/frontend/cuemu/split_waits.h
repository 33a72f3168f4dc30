// The barriers and warp functions of split kernels. Each thread makes an offer at the end of one
// region, the runtime works out the answers, and the thread takes its own at the start of the next.

#ifndef CUEMU_SPLIT_WAITS_H
#define CUEMU_SPLIT_WAITS_H

#include <cuemu/device/warp.h>
#include <cuemu/split_abi.h>

namespace cuemu {
namespace split {

// Of cooperative_groups.
struct tile
{
    CUEMU_PLUMBING unsigned mask(size_t thread) const
    {
        return ~0U >> (warpSize - size) << (unsigned(thread) % warpSize & -size);
    }
    int size;
};

template<class Tile>
CUEMU_PLUMBING tile tile_of(const Tile &)
{
    static_assert(Tile::num_threads() <= warpSize, "a tile of several warps needs fibers");
    return { int(Tile::num_threads()) };
}

struct barrier
{
    static constexpr cuemu_wait wait = CUEMU_WAIT_BARRIER;
};

// Threads offer 1 if their predicate is as wanted.
template<cuemu_wait kind, bool wanted>
struct poll
{
    static constexpr cuemu_wait wait = kind;

    template<class>
    static CUEMU_PLUMBING void offer(cuemu_split &block, size_t thread, int predicate)
    {
        block.offers[thread] = bool(predicate) == wanted;
    }
    template<class T>
    static CUEMU_PLUMBING void offer(cuemu_split &block, size_t thread, unsigned mask,
                                     int predicate)
    {
        block.masks[thread] = mask;
        offer<T>(block, thread, predicate);
    }
    template<class T>
    static CUEMU_PLUMBING void offer(cuemu_split &block, size_t thread, tile lanes, int predicate)
    {
        offer<T>(block, thread, lanes.mask(thread), predicate);
    }
};

template<cuemu_wait kind>
struct tally : poll<kind, true>
{
    template<class T>
    static CUEMU_PLUMBING void answer(const cuemu_split &block, size_t thread, T &result)
    {
        result = T(block.answers[thread]);
    }
};

// With wanted, whether some predicate is true; without, whether none is false.
template<cuemu_wait kind, bool wanted>
struct verdict : poll<kind, wanted>
{
    static CUEMU_PLUMBING void answer(const cuemu_split &block, size_t thread, int &result)
    {
        result = (block.answers[thread] != 0) == wanted;
    }
};

// A tile counts its lanes from 0.
struct tile_ballot : poll<CUEMU_WAIT_VOTE, true>
{
    static CUEMU_PLUMBING void answer(const cuemu_split &block, size_t thread, unsigned &result)
    {
        result = unsigned(block.answers[thread]) >> __builtin_ctz(block.masks[thread]);
    }
};

using barrier_count = tally<CUEMU_WAIT_COUNT>;
using barrier_or = verdict<CUEMU_WAIT_COUNT, true>;
using barrier_and = verdict<CUEMU_WAIT_COUNT, false>;
using ballot = tally<CUEMU_WAIT_VOTE>;
using any = verdict<CUEMU_WAIT_VOTE, true>;
using all = verdict<CUEMU_WAIT_VOTE, false>;

struct warp_barrier
{
    static constexpr cuemu_wait wait = CUEMU_WAIT_WARP;

    static CUEMU_PLUMBING void offer(cuemu_split &block, size_t thread, unsigned mask = ~0U)
    {
        block.masks[thread] = mask;
    }
    static CUEMU_PLUMBING void offer(cuemu_split &block, size_t thread, tile lanes)
    {
        block.masks[thread] = lanes.mask(thread);
    }
};

template<shuffle_mode mode>
struct exchange
{
    static constexpr cuemu_wait wait = CUEMU_WAIT_SHUFFLE;

    template<class T>
    using bits = typename std::conditional<sizeof(T) <= 4, uint32_t, uint64_t>::type;

    template<class T>
    static CUEMU_PLUMBING void offer(cuemu_split &block, size_t thread, unsigned mask,
                                     unqualified<T> value, unsigned operand, int width = warpSize)
    {
        static_assert(sizeof value <= CUEMU_WIDEST_OFFER, "this is too wide to shuffle");
        bits<T> offered = 0;
        if (sizeof value > sizeof offered) {
            block.has_wide_offers = true;
            __builtin_memcpy(block.wide_offers[thread], &value, sizeof value);
        } else {
            __builtin_memcpy(&offered, &value, sizeof value);
        }
        block.offers[thread] = offered;
        block.masks[thread] = mask;
        block.sources[thread] = shuffle_source<mode>(unsigned(thread) % warpSize, operand, width);
    }
    template<class T>
    static CUEMU_PLUMBING void offer(cuemu_split &block, size_t thread, tile lanes,
                                     unqualified<T> value, unsigned operand)
    {
        offer<T>(block, thread, lanes.mask(thread), value, operand, lanes.size);
    }
    template<class T>
    static CUEMU_PLUMBING void answer(const cuemu_split &block, size_t thread, T &result)
    {
        const bits<T> answered = bits<T>(block.answers[thread]);
        const void *wide = block.wide_answers[thread];
        __builtin_memcpy(&result, sizeof result > sizeof answered ? wide : &answered,
                         sizeof result);
    }
};

using shuffle_index = exchange<shuffle_mode::index>;
using shuffle_up = exchange<shuffle_mode::up>;
using shuffle_down = exchange<shuffle_mode::down>;
using shuffle_butterfly = exchange<shuffle_mode::butterfly>;

} // namespace split
} // namespace cuemu

#endif
