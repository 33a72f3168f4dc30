// Seeded operands, and one line for the results of each check.

#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>

// SplitMix64.
struct Random
{
    uint64_t state = getenv("SEED") ? strtoull(getenv("SEED"), nullptr, 0) : 1;

    uint64_t bits()
    {
        uint64_t z = state += 0x9e3779b97f4a7c15;
        z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
        z = (z ^ z >> 27) * 0x94d049bb133111eb;
        return z ^ z >> 31;
    }

    unsigned below(unsigned limit) { return unsigned(bits() % limit); }

    // Often next to a power of two, or small.
    uint64_t integer(unsigned width)
    {
        const unsigned kind = below(4);
        const unsigned shift = below(4) ? below(width) : width - 1;
        const uint64_t any = bits();
        const uint64_t value = kind == 0 ? (1ULL << shift) + any % 3 - 1
                : kind == 1              ? any >> (63 - shift)
                                         : any;
        return below(4) ? value : -value;
    }

    // The bits of a number near 1, with an exponent that is off by up to spread.
    uint64_t ordinary(unsigned exponentBits, unsigned fractionBits, unsigned spread)
    {
        const uint64_t exponent = (1U << (exponentBits - 1)) - 1 - spread + below(2 * spread + 1);
        const uint64_t sign = below(2);
        return (sign << exponentBits | exponent) << fractionBits | bits() >> (64 - fractionBits);
    }

    // Often a tie, a zero, an infinity, a NaN or a subnormal number.
    uint64_t real(unsigned exponentBits, unsigned fractionBits)
    {
        const unsigned top = (1U << exponentBits) - 1;
        const unsigned edges[] = { 0, 0, 1, top - 1, top, below(top) };
        const unsigned spread = below(2) ? 2 : exponentBits > 5 ? 66 : 14;
        uint64_t value = ordinary(exponentBits, fractionBits, spread);
        if (below(4) == 0)
            value = (value & ~(uint64_t(top) << fractionBits))
                    | uint64_t(edges[below(6)]) << fractionBits;
        const unsigned zeros[] = { 0, 0, below(fractionBits), fractionBits };
        return value & ~0ULL << zeros[below(4)];
    }
};

template<class T>
T *managed(size_t count)
{
    T *memory = nullptr;
    cudaMallocManaged(&memory, count * sizeof(T));
    memset(static_cast<void *>(memory), 0, count * sizeof(T));
    return memory;
}

// Prints a digest. With RESULTS=FILE, the bytes are added to that file, for a closer look.
inline void report(const char *name, const void *results, size_t size)
{
    const cudaError_t error = cudaDeviceSynchronize();
    uint64_t digest = 0xcbf29ce484222325;
    for (size_t i = 0; i < size; ++i)
        digest = (digest ^ static_cast<const unsigned char *>(results)[i]) * 0x100000001b3;
    printf("%08x %s%s\n", unsigned(digest >> 32), name, error ? cudaGetErrorName(error) : "");
    if (FILE *file = getenv("RESULTS") ? fopen(getenv("RESULTS"), "a") : nullptr) {
        fprintf(file, "%zu %s\n", size, name);
        fwrite(results, 1, size, file);
        fclose(file);
    }
}
