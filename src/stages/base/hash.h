// A 128-bit hash that tells one edit from another. It is no defence against forgery.
#ifndef STAGES_HASH_H
#define STAGES_HASH_H

#include <stddef.h>
#include <stdint.h>

typedef struct
{
    uint64_t low, high;
} Hash;

void hash_number(Hash *hash, uint64_t number);
void hash_bytes(Hash *hash, const void *data, size_t size);
void hash_string(Hash *hash, const char *string);

#endif
