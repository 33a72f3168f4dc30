/* Making and checking keys on the host. */
#ifndef KEYS_H
#define KEYS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The same seed gives the same keys on every platform. */
void keys_fill_random(int32_t *keys, size_t count, uint64_t seed);

bool keys_are_ordered(const int32_t *keys, size_t count);

/* A 64-bit hash of which keys there are, and how often each, whatever their order. */
uint64_t keys_fingerprint(const int32_t *keys, size_t count);

#ifdef __cplusplus
}
#endif

#endif
