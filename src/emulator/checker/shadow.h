// What the checker remembers of each word that kernels touch, and the two checks that settle most
// accesses. The rest are races.c's.

#ifndef CUEMU_CHECKER_SHADOW_H
#define CUEMU_CHECKER_SHADOW_H

#include "base/hooks.h"

// A set of these describes an access.
enum {
    ACCESS_READ = 0,
    ACCESS_WRITE = 1,
    ACCESS_ATOMIC = 2,
    ACCESS_VOLATILE = 4,
    ACCESS_UPDATE = 8, // a write that depends on the old value
    ACCESS_REPEAT = 16, // a write of the value that another thread has just written
    ACCESS_SWAP = 32, // what locks are made of: atomicCAS or atomicExch
    ACCESS_COMPARE = 64,
    ACCESS_CAREFUL = ACCESS_ATOMIC | ACCESS_VOLATILE
};

enum { WORD = 4, WHOLE_WORD = (1 << WORD) - 1, IN_FLIGHT = 1 << WORD };

// An access of one word. From the top: its time, its thread, its entry in the table of
// instructions, and a note. Touches compare as their times do.
typedef uint64_t touch;

enum { ENTRY_SHIFT = 2, THREAD_SHIFT = 18, WARP_SHIFT = 23, TIME_SHIFT = 28 };
enum { ENTRY_COUNT = 1 << (THREAD_SHIFT - ENTRY_SHIFT), NOTE_BITS = (1 << ENTRY_SHIFT) - 1 };

enum note {
    NOTE_SIMPLE, // a plain access of the whole word, and the only one that matters
    NOTE_INTRICATE, // anything else: the word's spare cell may hold more
    NOTE_WARP_READ, // another read at this time would add nothing, from this warp
    NOTE_BLOCK_READ // or from any
};

struct cell
{
    touch write, read;
};

// The shadow of a region: 33 bytes for a word, in pages that cost nothing until they are written.
struct shadow
{
    struct cell *cells, *spares;
    uint8_t *written; // a bit for each byte, and IN_FLIGHT
    uintptr_t first_word;
    size_t word_count;
};

// For one kind of memory, as touches: what is below the floor is ordered before every thread of the
// running block, and what is below the birth was written for another block.
struct era
{
    touch floor, birth;
};

struct present
{
    touch now;
    const struct memo *memos; // all empty unless a block is running
    struct era of_global, of_shared;
    const char *last_write;
};

extern CUEMU_THREAD_LOCAL struct present present;

// A part of a shadow, as one instruction sees it.
struct view
{
    struct cell *cells;
    uint8_t *written;
    const struct era *era;
    touch entry; // shifted
    size_t defined_words; // need no look at their bits
};

// Most blocks have one row, and this is on the path of every access.
static inline unsigned running_thread(void)
{
    return __builtin_expect(threadIdx.y | threadIdx.z, 0) ? cuemu_thread_number() : threadIdx.x;
}

static inline touch touch_now(void)
{
    return present.now | (touch)running_thread() << THREAD_SHIFT;
}

static inline unsigned touch_thread(touch it)
{
    return (it >> THREAD_SHIFT) % CUEMU_MAX_THREADS;
}

// Whether it is a simple one by the same thread at the same time.
static inline bool touch_is_own(touch earlier, touch now)
{
    return ((earlier ^ now) & ~((touch)(ENTRY_COUNT - 1) << ENTRY_SHIFT)) == 0;
}

// These two take a plain access of a whole word, and return false if it needs a closer look.
static inline bool view_read(const struct view *view, size_t word)
{
    struct cell *cell = &view->cells[word];
    const touch read = cell->read;
    if ((read & (~(touch)0 << TIME_SHIFT | NOTE_BITS)) == (present.now | NOTE_BLOCK_READ))
        return true;
    const touch now = touch_now();
    const touch floor = view->era->floor;
    const touch write = cell->write;
    if (read >= floor)
        return (read & (~(touch)0 << WARP_SHIFT | NOTE_BITS))
                == (now >> WARP_SHIFT << WARP_SHIFT | NOTE_WARP_READ)
                || touch_is_own(read, now) || touch_is_own(write, now);
    if (write >= floor)
        return touch_is_own(write, now);
    if (word >= view->defined_words
        && (write < view->era->birth || view->written[word] != WHOLE_WORD))
        return false;
    cell->read = now | view->entry;
    return true;
}

static inline bool view_write(const struct view *view, size_t word)
{
    const touch now = touch_now();
    struct cell *cell = &view->cells[word];
    const touch floor = view->era->floor;
    if ((cell->write >= floor && !touch_is_own(cell->write, now))
        || (cell->read >= floor && !touch_is_own(cell->read, now)))
        return false;
    cell->write = now | view->entry;
    if (word >= view->defined_words)
        view->written[word] = WHOLE_WORD;
    return true;
}

// The bits of a word's bytes that lie from one address up to another.
static inline unsigned bytes_of(uintptr_t word, uintptr_t from, uintptr_t to)
{
    const uintptr_t start = word * WORD;
    const unsigned below = from > start ? (unsigned)(from - start) : 0;
    const unsigned above = to < start + WORD ? (unsigned)(start + WORD - to) : 0;
    return (WHOLE_WORD << below & WHOLE_WORD) & WHOLE_WORD >> above;
}

#endif
