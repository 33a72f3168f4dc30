// XXH64, which tells one edit from another. It is no defence against forgery.
#ifndef TOOL_HASH_H
#define TOOL_HASH_H

#include <stddef.h>
#include <stdint.h>

typedef uint64_t Hash;

// Each takes the hash so far as its seed, so that several inputs make one hash.
void hash_bytes(Hash *hash, const void *data, size_t size);
void hash_number(Hash *hash, uint64_t number);
void hash_string(Hash *hash, const char *string);

Hash hash_of(const char *string);
// As 16 hexadecimal digits.
char *hash_text(Hash hash);

#endif
