// Lists and maps of pointers. The program is short-lived, so nothing is freed.

#ifndef CUEMU_LOWERING_CONTAINERS_H
#define CUEMU_LOWERING_CONTAINERS_H

#include <stdbool.h>
#include <stddef.h>

struct list
{
    void **items;
    int count;
};

struct map
{
    struct map_entry *entries;
    size_t count, capacity;
};

// Zeroed memory.
void *new_array(int count, size_t element_size);

void list_add(struct list *list, void *item);

// Returns NULL for a key that is not there.
void *map_get(const struct map *map, const void *key);
void map_set(struct map *map, const void *key, void *value);
// For a map that serves as a set. Returns false if the key was there already.
bool map_add(struct map *map, void *key);

#endif
