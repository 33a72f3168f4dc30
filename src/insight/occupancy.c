#include "occupancy.h"
#include "base/words.h"

#include <limits.h>

enum {
    WarpSize = 32,
    LargestBlock = 1024,
    RegistersOfMultiprocessor = 65536,
    RegisterUnit = 256,
    Schedulers = 4
};

// From the table of compute capabilities in NVIDIA's programming guide, and cuda_occupancy.h.
static const struct Multiprocessor
{
    // Barriers limit nothing where there is no number for them.
    unsigned architecture, warps, blocks, shared_kib, registers_of_block, barriers;
} multiprocessors[] = {
    { 50, 64, 32, 64, 65536, 0 },    { 52, 64, 32, 96, 65536, 0 },
    { 53, 64, 32, 64, 32768, 0 },    { 60, 64, 32, 64, 65536, 0 },
    { 61, 64, 32, 96, 65536, 0 },    { 62, 64, 32, 64, 32768, 0 },
    { 70, 64, 32, 96, 65536, 0 },    { 72, 64, 32, 96, 65536, 0 },
    { 75, 32, 16, 64, 65536, 0 },    { 80, 64, 32, 164, 65536, 0 },
    { 86, 48, 16, 100, 65536, 0 },   { 87, 48, 16, 164, 65536, 0 },
    { 88, 48, 16, 100, 65536, 0 },   { 89, 48, 24, 100, 65536, 0 },
    { 90, 64, 32, 228, 65536, 64 },  { 100, 64, 32, 228, 65536, 64 },
    { 101, 48, 24, 228, 65536, 24 }, { 103, 64, 32, 228, 65536, 64 },
    { 110, 48, 24, 228, 65536, 24 }, { 120, 48, 24, 100, 65536, 24 },
    { 121, 48, 24, 100, 65536, 24 },
};

static unsigned rounded_up(unsigned number, unsigned unit)
{
    return (number + unit - 1) / unit * unit;
}

// Each scheduler has its own part of the registers.
static unsigned blocks_by_registers(const struct Multiprocessor *sm, unsigned registers,
                                    unsigned warps)
{
    const unsigned of_warp = rounded_up(registers * WarpSize, RegisterUnit);
    const unsigned parts = sm->architecture == 60 ? 2 : Schedulers;
    if (of_warp * rounded_up(warps, Schedulers) > sm->registers_of_block)
        return 0;
    return of_warp ? RegistersOfMultiprocessor / parts / of_warp * parts / warps : UINT_MAX;
}

// From Ampere on, the driver takes 1 KiB in each block.
static unsigned blocks_by_shared_memory(const struct Multiprocessor *sm, unsigned bytes)
{
    const unsigned of_block =
            sm->architecture >= 80 ? rounded_up(bytes + 1024, 128) : rounded_up(bytes, 256);
    return of_block ? sm->shared_kib * 1024 / of_block : UINT_MAX;
}

static Occupancy occupancy_at(const struct Multiprocessor *sm, Resources resources,
                              unsigned threads)
{
    const unsigned warps = rounded_up(threads, WarpSize) / WarpSize;
    const struct
    {
        const char *name;
        unsigned blocks;
    } limits[] = {
        { "warps", threads <= LargestBlock ? sm->warps / warps : 0 },
        { "registers", blocks_by_registers(sm, resources.registers, warps) },
        { "shared memory", blocks_by_shared_memory(sm, resources.shared_bytes) },
        { "blocks", sm->blocks },
        { "barriers",
          sm->barriers && resources.barriers ? sm->barriers / resources.barriers : UINT_MAX },
    };
    unsigned blocks = UINT_MAX;
    for (size_t i = 0; i < COUNT(limits); i++)
        blocks = limits[i].blocks < blocks ? limits[i].blocks : blocks;
    // Where the warps are used up, saving on anything else gains nothing.
    Words names = { 0 };
    for (size_t i = 0; i < (limits[0].blocks == blocks ? 1 : COUNT(limits)); i++) {
        if (limits[i].blocks == blocks)
            words_add(&names, limits[i].name);
    }
    return (Occupancy){ threads, blocks, (blocks * warps * 100 + sm->warps / 2) / sm->warps,
                        words_join(names, " and ") };
}

bool occupancy_of(unsigned architecture, Resources resources, unsigned threads, Occupancy *result)
{
    const struct Multiprocessor *sm = multiprocessors;
    while (sm->architecture != architecture) {
        if (++sm == multiprocessors + COUNT(multiprocessors))
            return false;
    }
    *result = occupancy_at(sm, resources, threads ? threads : LargestBlock);
    for (unsigned size = LargestBlock - WarpSize; !threads && size > 0; size -= WarpSize) {
        const Occupancy other = occupancy_at(sm, resources, size);
        if (other.blocks * size > result->blocks * result->threads)
            *result = other;
    }
    return true;
}
