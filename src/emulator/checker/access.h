#ifndef CUEMU_CHECKER_ACCESS_H
#define CUEMU_CHECKER_ACCESS_H

#include "checker.h"

// An inline cache for one instruction: the whole words of the region that it last accessed. Most
// instructions access the same region the next time.
struct memo
{
    _Alignas(64) const void *instruction;
    uintptr_t start;
    size_t word_count;
    struct view view; // has no cells if the memory needs only a bounds check
};

enum { MEMO_COUNT = 1024 };

extern struct memo no_memos[MEMO_COUNT];

// The slow path, for host code and for each access of a kernel that its memo does not clear.
void access_check_slowly(const void *address, size_t size, unsigned kind, const void *instruction)
        FOR_INSTRUMENTATION(check_slowly);

static inline size_t access_slot(const void *instruction)
{
    return (uintptr_t)instruction / 4 % MEMO_COUNT;
}

// The rotation puts an address that is not aligned far out of range.
static inline size_t access_word(const struct memo *memo, const void *address)
{
    const uintptr_t offset = (uintptr_t)address - memo->start;
    return offset >> 2 | offset << 62;
}

static inline bool access_fills_words(const struct memo *memo, const void *address, size_t size)
{
    const size_t first = access_word(memo, address);
    return size % WORD == 0 && first < memo->word_count
            && (size == WORD || size / WORD <= memo->word_count - first);
}

__attribute__((always_inline)) static inline bool
access_is_settled(const struct memo *memo, const void *address, size_t size, unsigned kind)
{
    if (size < WORD)
        return !memo->view.cells && ((uintptr_t)address - memo->start) / WORD < memo->word_count;
    if (__builtin_expect(!access_fills_words(memo, address, size), false))
        return false;
    if (!memo->view.cells || kind > ACCESS_WRITE)
        return !memo->view.cells;
    if (kind == ACCESS_WRITE)
        worker.last_write = address;
    for (size_t i = 0; i < size / WORD; ++i) {
        if (!(kind == ACCESS_WRITE ? view_write : view_read)(&memo->view,
                                                             access_word(memo, address) + i))
            return false;
    }
    return true;
}

__attribute__((always_inline)) static inline void
access_check(const void *address, size_t size, unsigned kind, const void *instruction)
{
    const struct memo *memo = &worker.memos[access_slot(instruction)];
    if (__builtin_expect(memo->instruction != instruction
                                 || !access_is_settled(memo, address, size, kind),
                         false))
        access_check_slowly(address, size, kind, instruction);
}

// Checks an access on behalf of the caller of the enclosing function.
#define CHECK(address, size, kind) \
  access_check((const void *)(address), size, kind, __builtin_return_address(0))

// After its CHECK, an atomic function calls access_release, does its work, and calls
// access_acquire.
void access_release(const void *address, int order, bool may_change) FOR_INSTRUMENTATION(release);
void access_acquire(const void *address) FOR_INSTRUMENTATION(acquire);
void access_fence(void) FOR_INSTRUMENTATION(fence);

#endif
