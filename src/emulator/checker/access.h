#ifndef CUEMU_CHECKER_ACCESS_H
#define CUEMU_CHECKER_ACCESS_H

#include "checker.h"

// What an instruction last touched. Most touch the same stretch the next time.
struct memo
{
    uintptr_t start, size;
    uint64_t version;
    struct region *region;
    const uint64_t *settled;
    const void *instruction;
    unsigned closer_look; // a bit for reads and one for writes, where being in range is not enough
};

enum { MEMO_COUNT = 1024 };

extern CUEMU_THREAD_LOCAL struct memo *access_memos;

void access_check_slowly(const void *address, size_t size, unsigned kind, const void *instruction);
void access_look_closer(struct region *region, const void *address, size_t size, unsigned kind,
                        const void *instruction);

// The host and the device have different rights, and a stream's thread is both in turn.
static inline uint64_t access_version(void)
{
    return 2 * atomic_load_explicit(&regions_version, memory_order_relaxed)
            + cuemu_thread.on_device;
}

static inline struct memo *access_memo(const void *instruction)
{
    return &access_memos[(uintptr_t)instruction / 4 % MEMO_COUNT];
}

static inline bool access_is_within(const struct memo *memo, const void *address, size_t size)
{
    const uintptr_t offset = (uintptr_t)address - memo->start;
    return offset < memo->size && size <= memo->size - offset && memo->version == access_version();
}

__attribute__((always_inline)) static inline void
access_check(const void *address, size_t size, unsigned kind, const void *instruction)
{
    const struct memo *memo = access_memos ? access_memo(instruction) : NULL;
    if (!memo || !access_is_within(memo, address, size)) {
        access_check_slowly(address, size, kind, instruction);
        return;
    }
    if (!(memo->closer_look >> (kind & ACCESS_WRITE) & 1))
        return;
    if (kind != ACCESS_READ || !memo->settled
        || !races_is_settled(memo->settled, (uintptr_t)address - memo->start, size))
        access_look_closer(memo->region, address, size, kind, instruction);
}

#endif
