#ifndef CUEMU_CHECKER_ACCESS_H
#define CUEMU_CHECKER_ACCESS_H

#include "checker.h"

// What an instruction last touched. Most touch the same interval the next time.
struct memo
{
    _Alignas(64) uintptr_t start;
    size_t size;
    bool needs_closer_look[2]; // at reads, and at writes: being in range is not enough
    const uint64_t *settled;
    struct region *region;
    const void *instruction;
    uint64_t version; // of the regions
};

enum { MEMO_COUNT = 512 };

// Set while the thread runs a block. The host's code has memos of its own, as it has other rights.
extern CUEMU_THREAD_LOCAL struct memo *kernel_memos;

void access_check_slowly(const void *address, size_t size, unsigned kind, const void *instruction);
void access_check_host(const void *address, size_t size, unsigned kind, const void *instruction);
void access_look_closer(const void *address, size_t size, unsigned kind, const void *instruction,
                        struct region *region);

static inline struct memo *access_memo(struct memo *memos, const void *instruction)
{
    return &memos[(uintptr_t)instruction / 8 % MEMO_COUNT];
}

static inline bool access_is_within(const struct memo *memo, const void *address, size_t size)
{
    const uintptr_t offset = (uintptr_t)address - memo->start;
    return offset < memo->size && offset + size <= memo->size;
}

__attribute__((always_inline)) static inline void
access_check(const void *address, size_t size, unsigned kind, const void *instruction)
{
    if (!kernel_memos) {
        access_check_host(address, size, kind, instruction);
        return;
    }
    const struct memo *memo = access_memo(kernel_memos, instruction);
    if (__builtin_expect(!access_is_within(memo, address, size), false))
        access_check_slowly(address, size, kind, instruction);
    else if (memo->needs_closer_look[kind & ACCESS_WRITE]
             && !(kind == ACCESS_READ
                  && races_is_settled(memo->settled, (uintptr_t)address - memo->start, size)))
        access_look_closer(address, size, kind, instruction, memo->region);
}

// For the functions that the program calls.
#define CHECK(address, size, kind) \
  access_check((const void *)(address), size, kind, __builtin_return_address(0))

#endif
