#include "hash.h"

#include <string.h>

// Each step can be undone, so two inputs that differ in one number never meet.
void hash_number(Hash *hash, uint64_t number)
{
    const uint64_t low = (hash->low ^ number) * 0x9e3779b97f4a7c15u + 1;
    const uint64_t high = (hash->high + (low ^ (low >> 29))) * 0xbf58476d1ce4e5b9u;
    hash->high = high ^ (high >> 32);
    hash->low = (low ^ (low >> 32)) + hash->high;
}

void hash_bytes(Hash *hash, const void *data, size_t size)
{
    const char *bytes = data;
    uint64_t number;
    hash_number(hash, size);
    for (; size >= sizeof number; size -= sizeof number, bytes += sizeof number) {
        memcpy(&number, bytes, sizeof number);
        hash_number(hash, number);
    }
    number = 0;
    if (size > 0)
        memcpy(&number, bytes, size);
    hash_number(hash, number);
}

void hash_string(Hash *hash, const char *string)
{
    hash_bytes(hash, string, strlen(string));
}
