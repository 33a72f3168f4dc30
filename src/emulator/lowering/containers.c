#include "containers.h"

#include "allocate.h"

#include <stdint.h>
#include <stdlib.h>

struct map_entry
{
    const void *key;
    void *value;
};

void *new_array(int count, size_t element_size)
{
    return allocated(calloc((size_t)count + 1, element_size));
}

void list_add(struct list *list, void *item)
{
    list->items = allocate_one_more(list->items, (size_t)list->count, sizeof item);
    list->items[list->count++] = item;
}

static struct map_entry *entry_for(const struct map *map, const void *key)
{
    size_t at = (uintptr_t)key * 0x9e3779b97f4a7c15U >> 32;
    while (map->entries[at &= map->capacity - 1].key && map->entries[at].key != key)
        ++at;
    return &map->entries[at];
}

void *map_get(const struct map *map, const void *key)
{
    return map->capacity ? entry_for(map, key)->value : NULL;
}

static void grow(struct map *map)
{
    const struct map old = *map;
    map->capacity = old.capacity ? 2 * old.capacity : 16;
    map->entries = allocated(calloc(map->capacity, sizeof *map->entries));
    for (size_t i = 0; i < old.capacity; ++i) {
        if (old.entries[i].key)
            *entry_for(map, old.entries[i].key) = old.entries[i];
    }
    free(old.entries);
}

void map_set(struct map *map, const void *key, void *value)
{
    if (2 * map->count >= map->capacity)
        grow(map);
    struct map_entry *entry = entry_for(map, key);
    map->count += !entry->key;
    *entry = (struct map_entry){ key, value };
}

bool map_add(struct map *map, void *key)
{
    if (map_get(map, key))
        return false;
    map_set(map, key, key);
    return true;
}
