// Follows the xxHash specification, for a little-endian machine. The unit tests compare it with
// libxxhash, which users then need not install.
#include "hash.h"
#include "text.h"

#include <string.h>

static const uint64_t prime1 = 0x9e3779b185ebca87u, prime2 = 0xc2b2ae3d27d4eb4fu,
                      prime3 = 0x165667b19e3779f9u, prime4 = 0x85ebca77c2b2ae63u,
                      prime5 = 0x27d4eb2f165667c5u;

static inline uint64_t rotated(uint64_t value, int bits)
{
    return value << bits | value >> (64 - bits);
}

static inline uint64_t load_lane(const unsigned char *bytes, size_t size)
{
    uint64_t lane = 0;
    memcpy(&lane, bytes, size);
    return lane;
}

static inline uint64_t mix_lane(uint64_t accumulator, uint64_t lane)
{
    return rotated(accumulator + lane * prime2, 31) * prime1;
}

// Takes whole stripes of 32 bytes.
static uint64_t hash_stripes(uint64_t seed, const unsigned char *at, const unsigned char *end)
{
    uint64_t sums[] = { seed + prime1 + prime2, seed + prime2, seed, seed - prime1 };
    for (; at < end; at += 32) {
        for (size_t i = 0; i < COUNT(sums); i++)
            sums[i] = mix_lane(sums[i], load_lane(at + 8 * i, 8));
    }
    uint64_t sum =
            rotated(sums[0], 1) + rotated(sums[1], 7) + rotated(sums[2], 12) + rotated(sums[3], 18);
    for (size_t i = 0; i < COUNT(sums); i++)
        sum = (sum ^ mix_lane(0, sums[i])) * prime1 + prime4;
    return sum;
}

void hash_bytes(Hash *hash, const void *data, size_t size)
{
    const unsigned char *bytes = data;
    size_t at = size - size % 32;
    uint64_t sum = (at > 0 ? hash_stripes(*hash, bytes, bytes + at) : *hash + prime5) + size;
    for (; at + 8 <= size; at += 8)
        sum = rotated(sum ^ mix_lane(0, load_lane(bytes + at, 8)), 27) * prime1 + prime4;
    for (; at + 4 <= size; at += 4)
        sum = rotated(sum ^ load_lane(bytes + at, 4) * prime1, 23) * prime2 + prime3;
    for (; at < size; at++)
        sum = rotated(sum ^ bytes[at] * prime5, 11) * prime1;
    sum = (sum ^ sum >> 33) * prime2;
    sum = (sum ^ sum >> 29) * prime3;
    *hash = sum ^ sum >> 32;
}

void hash_number(Hash *hash, uint64_t number)
{
    hash_bytes(hash, &number, sizeof number);
}

void hash_string(Hash *hash, const char *string)
{
    hash_bytes(hash, string, strlen(string));
}

Hash hash_of(const char *string)
{
    Hash hash = 0;
    hash_string(&hash, string);
    return hash;
}

char *hash_text(Hash hash)
{
    return format("%016llx", (unsigned long long)hash);
}
