// Shadow memory, which records the latest accesses of each 4-byte word that kernels use, and the
// two fast paths that clear most accesses. races.c checks the others.

#ifndef CUEMU_CHECKER_SHADOW_H
#define CUEMU_CHECKER_SHADOW_H

#include "base/hooks.h"

// The instrumentation is linked into the user's program, so what it imports needs a prefix.
#define FOR_INSTRUMENTATION(name) __asm__("cuemu_checker_" #name)

// The flags of an access. As in PTX's memory model, a strong access is atomic or volatile.
enum {
    ACCESS_READ = 0,
    ACCESS_WRITE = 1,
    ACCESS_ATOMIC = 2,
    ACCESS_VOLATILE = 4,
    ACCESS_UPDATE = 8, // a write that depends on the old value
    ACCESS_REPEAT = 16, // a write of the value that another thread has just written
    ACCESS_SWAP = 32, // what locks are made of: atomicCAS or atomicExch
    ACCESS_COMPARE = 64,
    ACCESS_STRONG = ACCESS_ATOMIC | ACCESS_VOLATILE
};

enum { WORD = 4, WHOLE_WORD = (1 << WORD) - 1, IN_FLIGHT = 1 << WORD };

// One access of one word. From the highest bits down: its time, its thread, its entry in the table
// of instructions, and a note. Comparing two records compares their times, and a time alone is a
// record whose other fields are zero.
typedef uint64_t access_record;

enum { ENTRY_SHIFT = 2, THREAD_SHIFT = 18, WARP_SHIFT = 23, TIME_SHIFT = 28 };
enum { ENTRY_COUNT = 1 << (THREAD_SHIFT - ENTRY_SHIFT), NOTE_BITS = (1 << ENTRY_SHIFT) - 1 };

enum note {
    NOTE_SIMPLE, // a plain access of the whole word; the spare cell need not be read
    NOTE_COMPLEX, // any other access; the word's spare cell may hold more records
    NOTE_WARP_READ, // further reads by this warp at this time need no record
    NOTE_BLOCK_READ // further reads by this block at this time need no record
};

struct cell
{
    access_record write, read;
};

// The shadow of a region: 33 bytes for a word, in pages that cost nothing until they are written.
struct shadow
{
    struct cell *cells, *spares;
    uint8_t *written; // a bit for each byte, and IN_FLIGHT
    uintptr_t first_word;
    size_t word_count;
};

// The bounds of the running block's current epoch, for shared or for global memory.
struct epoch
{
    access_record ordered_below; // earlier accesses happen before every thread of the block
    access_record block_start; // earlier writes were another block's; 0 for global memory
};

// What the fast paths need to know of the CPU thread that runs a block.
struct worker_state
{
    access_record now;
    const struct memo *memos; // all empty unless a block is running
    struct epoch of_global, of_shared;
    const char *last_write;
};

extern CUEMU_THREAD_LOCAL struct worker_state worker FOR_INSTRUMENTATION(worker);

// A part of a shadow, as one instruction sees it.
struct view
{
    struct cell *cells;
    uint8_t *written;
    const struct epoch *epoch;
    access_record entry; // the instruction's entry, shifted to its place in a record
    size_t defined_words; // this many words from the start are known to be initialised
};

// Most blocks have one row, and this is on the path of every access.
static inline unsigned running_thread(void)
{
    return __builtin_expect(threadIdx.y | threadIdx.z, 0) ? cuemu_thread_number() : threadIdx.x;
}

static inline access_record record_now(void)
{
    return worker.now | (access_record)running_thread() << THREAD_SHIFT;
}

static inline unsigned record_thread(access_record it)
{
    return (it >> THREAD_SHIFT) % CUEMU_MAX_THREADS;
}

// Whether an earlier record is a simple access by the same thread at the same time.
static inline bool record_is_own(access_record earlier, access_record now)
{
    return ((earlier ^ now) & ~((access_record)(ENTRY_COUNT - 1) << ENTRY_SHIFT)) == 0;
}

// view_read and view_write check a plain access of a whole word. They return false if it needs the
// slow path.
static inline bool view_read(const struct view *view, size_t word)
{
    struct cell *cell = &view->cells[word];
    const access_record read = cell->read;
    if ((read & (~(access_record)0 << TIME_SHIFT | NOTE_BITS)) == (worker.now | NOTE_BLOCK_READ))
        return true;
    const access_record now = record_now();
    const access_record ordered_below = view->epoch->ordered_below;
    const access_record write = cell->write;
    if (read >= ordered_below)
        return (read & (~(access_record)0 << WARP_SHIFT | NOTE_BITS))
                == (now >> WARP_SHIFT << WARP_SHIFT | NOTE_WARP_READ)
                || record_is_own(read, now) || record_is_own(write, now);
    if (write >= ordered_below)
        return record_is_own(write, now);
    if (word >= view->defined_words
        && (write < view->epoch->block_start || view->written[word] != WHOLE_WORD))
        return false;
    cell->read = now | view->entry;
    return true;
}

static inline bool view_write(const struct view *view, size_t word)
{
    const access_record now = record_now();
    struct cell *cell = &view->cells[word];
    const access_record ordered_below = view->epoch->ordered_below;
    if ((cell->write >= ordered_below && !record_is_own(cell->write, now))
        || (cell->read >= ordered_below && !record_is_own(cell->read, now)))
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
