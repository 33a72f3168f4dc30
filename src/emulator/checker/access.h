#ifndef CUEMU_CHECKER_ACCESS_H
#define CUEMU_CHECKER_ACCESS_H

#include "checker.h"

// The whole words of what an instruction last touched. Most touch the same ones the next time.
struct memo
{
    _Alignas(64) const void *instruction;
    uintptr_t start;
    size_t word_count;
    struct view view; // has no cells if being in range is enough
};

enum { MEMO_COUNT = 1024 };

extern struct memo no_memos[MEMO_COUNT];

// For all that the memos of a kernel do not settle, and for the host.
void access_check_slowly(const void *address, size_t size, unsigned kind, const void *instruction);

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
        present.last_write = address;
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
    const struct memo *memo = &present.memos[access_slot(instruction)];
    if (__builtin_expect(memo->instruction != instruction
                                 || !access_is_settled(memo, address, size, kind),
                         false))
        access_check_slowly(address, size, kind, instruction);
}

// For the functions that the program calls.
#define CHECK(address, size, kind) \
  access_check((const void *)(address), size, kind, __builtin_return_address(0))

// An atomic function calls these two around its work, after its CHECK.
void access_release(const void *address, int order, bool may_change);
void access_acquire(const void *address);
void access_fence(void);

#endif
