#include "keys.h"

/* One step of SplitMix64: a bijection in which each input bit reaches every output bit. */
static uint64_t mix(uint64_t x)
{
    x += UINT64_C(0x9e3779b97f4a7c15);
    x = (x ^ (x >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    x = (x ^ (x >> 27)) * UINT64_C(0x94d049bb133111eb);
    return x ^ (x >> 31);
}

void keys_fill_random(int32_t *keys, size_t count, uint64_t seed)
{
    const uint64_t start = mix(seed); /* so that neighbouring seeds share no run of keys */
    for (size_t i = 0; i < count; ++i)
        keys[i] = (int32_t)(mix(start + i) >> 32);
}

bool keys_are_ordered(const int32_t *keys, size_t count)
{
    for (size_t i = 1; i < count; ++i) {
        if (keys[i - 1] > keys[i])
            return false;
    }
    return true;
}

uint64_t keys_fingerprint(const int32_t *keys, size_t count)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < count; ++i)
        sum += mix((uint32_t)keys[i]);
    return sum;
}
