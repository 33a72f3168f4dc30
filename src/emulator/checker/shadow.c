// Allocates shadow memory, keeps the table of instructions that access records refer to, and tracks
// which bytes of global memory are initialised.

#include "access.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>

// An entry is packed in 64 bits: its instruction, and above that its shape (bytes, width and kind).
enum { SHAPE_SHIFT = 48, WIDTH_SHIFT = WORD, KIND_SHIFT = WIDTH_SHIFT + 2 };

enum {
    NAMELESS_ENTRIES = 2 * ACCESS_COMPARE
            << KIND_SHIFT, // one for each shape, for when the table is full
    MOST_PROBES = 256,
    SMALLEST_MAPPING = 64 * 1024,
    SMALLEST_FOR_HUGE_PAGES = 16 << 20
};

static _Atomic uint64_t entries[ENTRY_COUNT];

struct memo no_memos[MEMO_COUNT];
CUEMU_THREAD_LOCAL struct worker_state worker = { .memos = no_memos };

uint32_t entry_add(struct entry entry)
{
    const uint32_t shape = entry.kind << KIND_SHIFT | entry.width << WIDTH_SHIFT | entry.bytes;
    const uint64_t key = (uintptr_t)entry.instruction | (uint64_t)shape << SHAPE_SHIFT;
    const uint32_t hash = (uint32_t)(key * 0x9e3779b97f4a7c15U >> 40);
    for (uint32_t probe = 0; probe < MOST_PROBES; ++probe) {
        const uint32_t number =
                NAMELESS_ENTRIES + (hash + probe) % (ENTRY_COUNT - NAMELESS_ENTRIES);
        uint64_t found = entries[number];
        if (found == key
            || (!found
                && (atomic_compare_exchange_strong(&entries[number], &found, key) || found == key)))
            return number << ENTRY_SHIFT;
    }
    entries[shape] = (uint64_t)shape << SHAPE_SHIFT;
    return shape << ENTRY_SHIFT;
}

struct entry entry_of(access_record it)
{
    const uint64_t key = entries[(it >> ENTRY_SHIFT) % ENTRY_COUNT];
    const unsigned shape = (unsigned)(key >> SHAPE_SHIFT);
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return (struct entry){ (const void *)(key % ((uint64_t)1 << SHAPE_SHIFT)), shape >> KIND_SHIFT,
                           shape & WHOLE_WORD, shape % (1U << KIND_SHIFT) >> WIDTH_SHIFT };
}

static size_t size_of(const struct shadow *shadow)
{
    return shadow->word_count * (2 * sizeof(struct cell) + 1);
}

static void destroy(struct shadow *shadow)
{
    if (size_of(shadow) < SMALLEST_MAPPING)
        free(shadow->cells);
    else
        munmap(shadow->cells, size_of(shadow));
    free(shadow);
}

static void *zeroed(size_t size)
{
    if (size < SMALLEST_MAPPING)
        return calloc(size, 1);
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return memory == MAP_FAILED ? NULL : memory;
}

struct shadow *shadow_of(struct region *region)
{
    struct shadow *existing = region->shadow;
    if (existing)
        return existing;
    struct shadow *shadow = cuemu_allocated(malloc(sizeof *shadow));
    shadow->first_word = (uintptr_t)region->start / WORD;
    shadow->word_count = region->size / WORD + 2;
    shadow->cells = cuemu_allocated(zeroed(size_of(shadow)));
    // Page faults on small pages would take twice as long as a first launch's checks.
    if (shadow->word_count * sizeof(struct cell) >= SMALLEST_FOR_HUGE_PAGES)
        madvise(shadow->cells, shadow->word_count * sizeof(struct cell), MADV_HUGEPAGE);
    shadow->spares = shadow->cells + shadow->word_count;
    shadow->written = (uint8_t *)(shadow->spares + shadow->word_count);
    if (atomic_compare_exchange_strong(&region->shadow, &existing, shadow))
        return shadow;
    destroy(shadow);
    return existing;
}

// Releases the pages but keeps the mapping, since a faulty kernel may still be using the region.
void shadow_shrink(struct region *region)
{
    const struct shadow *shadow = region->shadow;
    if (shadow && size_of(shadow) >= SMALLEST_MAPPING)
        madvise(shadow->cells, size_of(shadow), MADV_DONTNEED);
}

void shadow_free(struct region *region)
{
    if (region->shadow)
        destroy(region->shadow);
}

static bool is_byte_defined(const struct region *region, const char *byte)
{
    const struct shadow *shadow = region->shadow;
    return (size_t)(byte - region->start) < region->defined
            || (shadow
                && shadow->written[(uintptr_t)byte / WORD - shadow->first_word]
                                >> (uintptr_t)byte % WORD
                        & 1);
}

const char *shadow_first_undefined(const struct region *region, const char *start, size_t size)
{
    const struct shadow *shadow = region->shadow;
    for (const char *byte = MAX(start, region->start + region->defined); byte < start + size;
         ++byte) {
        if (!is_byte_defined(region, byte))
            return byte;
        if (shadow->written[(uintptr_t)byte / WORD - shadow->first_word] == WHOLE_WORD)
            byte += WORD - 1 - (uintptr_t)byte % WORD;
    }
    return NULL;
}

static void set_bits(struct region *region, const char *start, size_t size)
{
    const struct shadow *shadow = shadow_of(region);
    const uintptr_t from = (uintptr_t)start;
    const uintptr_t first = from / WORD;
    const uintptr_t last = (from + size - 1) / WORD;
    uint8_t *bits = shadow->written + (first - shadow->first_word);
    __atomic_fetch_or(bits, (uint8_t)bytes_of(first, from, from + size), __ATOMIC_RELAXED);
    __atomic_fetch_or(bits + (last - first), (uint8_t)bytes_of(last, from, from + size),
                      __ATOMIC_RELAXED);
    if (last > first)
        memset(bits + 1, WHOLE_WORD, last - first - 1);
}

void shadow_define(struct region *region, const char *start, size_t size)
{
    const size_t offset = (size_t)(start - region->start);
    if (offset <= region->defined)
        region->defined = MAX(region->defined, offset + size);
    else if (size)
        set_bits(region, start, size);
}

void shadow_copy(struct region *to, const char *start, const struct region *from,
                 const char *source, size_t size)
{
    // Only allocated device memory can be uninitialised, unlike variables and host-visible memory.
    if (!from || to->kind != REGION_DEVICE || to->name
        || !shadow_first_undefined(from, source, size)) {
        shadow_define(to, start, size);
        return;
    }
    const size_t offset = (size_t)(start - to->start);
    if (offset < to->defined) {
        set_bits(to, start, to->defined - offset);
        to->defined = offset;
    }
    const struct shadow *shadow = shadow_of(to);
    const struct shadow *model = from->shadow;
    for (size_t i = 0; i < size; ++i) {
        const uintptr_t byte = (uintptr_t)start + i;
        uint8_t *bits = &shadow->written[byte / WORD - shadow->first_word];
        const bool is_whole_word = (byte | (uintptr_t)(source + i)) % WORD == 0 && size - i >= WORD
                && source + i >= from->start + from->defined;
        if (is_whole_word) {
            *bits = model ? model->written[(uintptr_t)(source + i) / WORD - model->first_word] : 0;
            i += WORD - 1;
        } else {
            const unsigned bit = 1U << byte % WORD;
            *bits = (uint8_t)(is_byte_defined(from, source + i) ? *bits | bit : *bits & ~bit);
        }
    }
}
