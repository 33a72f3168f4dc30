// nvcc reads a .cu twice: with __CUDA_ARCH__ for the device, and without it for the host. So does
// the translator. Here the declarations of the two texts are paired, by place and by their heads.

#include "outline.h"

#include "allocate.h"
#include "syntax.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static uint64_t hash(uint64_t state, const char *bytes, int length)
{
    for (int i = 0; i < length; ++i)
        state = (state ^ (unsigned char)bytes[i]) * 0x100000001b3U; // FNV-1a
    return state;
}

// Specifiers and inlining hints are left out, since macros often give them to the device alone.
static uint64_t key_of(const struct source *source, struct span head)
{
    uint64_t key = 0xcbf29ce484222325U + source->tokens[head.end].line;
    for (int i = head.first; i < head.end; ++i) {
        if (syntax_opens_attribute(source, i + 1))
            i = syntax_next(source, i + 1) - 1;
        else if (!syntax_is_specifier(source, i) && !token_in(source, i, " inline __inline__ "))
            key = hash(key, source->tokens[i].text, source->tokens[i].length);
    }
    return key;
}

// Declarations with one key wait in a list, so that they are paired in their order.
struct bucket
{
    uint64_t key;
    int first; // one more than the index; 0 ends a list
    bool is_used;
};

static struct bucket *find_bucket(struct bucket *buckets, size_t count, uint64_t key)
{
    size_t i = (key ^ key >> 32) % count;
    while (buckets[i].is_used && buckets[i].key != key)
        i = (i + 1) % count;
    return &buckets[i];
}

static bool includes_thrust(const struct source *source)
{
    for (const struct origin *it = source->origins; it < source->origins + source->origin_count;
         ++it) {
        if (memmem(it->name, (size_t)it->length, "/thrust/system/omp/", 19))
            return true;
    }
    return false;
}

// Thrust's CPU system calls functors from threads of the host.
static void warn_of_thrust(const struct outline *device, const struct outline *host)
{
    for (int i = 0; i < device->count; ++i) {
        const struct declaration *it = &device->declarations[i];
        if (it->differs && it->spaces == (SPACE_HOST | SPACE_DEVICE)
            && token_is_users(&device->source, it->head.end)) {
            source_warn(&device->source,
                        span_difference(&device->source, it->body, &host->source, it->twin->body),
                        "this function depends on __CUDA_ARCH__, and Thrust's algorithms get the "
                        "host's version of it");
        }
    }
}

// A definition with no specifier may have had one where it was declared, so it gets both bodies if
// it can: not with labels, which would clash, and not around a lambda for the device.
static void serve_both_sides(struct outline *device)
{
    for (int number = 0; number < device->count; ++number) {
        struct declaration *it = &device->declarations[number];
        bool can = it->differs && !it->spaces
                && !(number + 1 < device->count && it[1].head.first < it->body.end);
        for (int i = it->body.first; can && i < it->body.end; ++i)
            can = !token_is(&device->source, i, "goto");
        if (can)
            it->spaces = SPACE_HOST | SPACE_DEVICE;
    }
}

static void warn_of_lost(const struct outline *host)
{
    const struct source *source = &host->source;
    bool is_in_run = false;
    for (int i = 0; i < host->count; ++i) {
        const struct declaration *declaration = &host->declarations[i];
        const bool is_lost = !declaration->twin
                && (!declaration->spaces || declaration->spaces & SPACE_HOST)
                && token_is_users(source, declaration->head.end);
        if (is_lost && !is_in_run) {
            source_warn(source, declaration->head.first,
                        "this declaration depends on __CUDA_ARCH__, and host code gets the "
                        "device's version of it; test __CUDA_ARCH__ inside function bodies");
        }
        is_in_run = is_lost;
    }
}

void outline_pair(struct outline *device, struct outline *host)
{
    const size_t bucket_count = 2 * (size_t)device->count + 1;
    struct bucket *buckets = allocated(calloc(bucket_count, sizeof *buckets));
    int *next = allocated(calloc((size_t)device->count + 1, sizeof *next));
    for (int i = device->count; i > 0; --i) {
        const uint64_t key = key_of(&device->source, device->declarations[i - 1].head);
        struct bucket *bucket = find_bucket(buckets, bucket_count, key);
        next[i] = bucket->first;
        *bucket = (struct bucket){ key, i, true };
    }
    for (int i = 0; i < host->count; ++i) {
        struct declaration *ours = &host->declarations[i];
        struct bucket *bucket =
                find_bucket(buckets, bucket_count, key_of(&host->source, ours->head));
        if (!bucket->first)
            continue;
        struct declaration *theirs = &device->declarations[bucket->first - 1];
        bucket->first = next[bucket->first];
        ours->twin = theirs;
        theirs->twin = ours;
        ours->differs = theirs->differs = ours->body.end && theirs->body.end
                && span_difference(&host->source, ours->body, &device->source, theirs->body);
    }
    free(next);
    free(buckets);
    warn_of_lost(host);
    if (includes_thrust(&device->source))
        warn_of_thrust(device, host);
    serve_both_sides(device);
}
