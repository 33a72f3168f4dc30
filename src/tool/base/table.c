#include "table.h"
#include "hash.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>

typedef struct TableEntry
{
    const char *key;
    const void *value;
    Hash hash;
} TableEntry;

// The key's entry, or the empty one where it belongs. At least half of the entries are empty.
static TableEntry *probe_table(const Table *table, const char *key, size_t length, Hash hash)
{
    for (size_t i = (size_t)hash;; i++) {
        TableEntry *entry = &table->entry[i & (table->capacity - 1)];
        if (!entry->key
            || (entry->hash == hash && strncmp(entry->key, key, length) == 0
                && !entry->key[length]))
            return entry;
    }
}

static void grow_table(Table *table)
{
    const Table old = *table;
    table->capacity = old.capacity > 0 ? 4 * old.capacity : 256;
    const size_t size = table->capacity * sizeof *table->entry;
    table->entry = memset(resize(NULL, size), 0, size);
    for (size_t i = 0; i < old.capacity; i++) {
        const TableEntry entry = old.entry[i];
        if (entry.key)
            *probe_table(table, entry.key, strlen(entry.key), entry.hash) = entry;
    }
    free(old.entry);
}

const void *table_find(const Table *table, const char *key, size_t length)
{
    Hash hash = 0;
    hash_bytes(&hash, key, length);
    return table->count > 0 ? probe_table(table, key, length, hash)->value : NULL;
}

const void *table_get(const Table *table, const char *key)
{
    return table_find(table, key, strlen(key));
}

void table_set(Table *table, const char *key, const void *value)
{
    if (2 * table->count >= table->capacity)
        grow_table(table);
    const Hash hash = hash_of(key);
    TableEntry *entry = probe_table(table, key, strlen(key), hash);
    table->count += !entry->key;
    *entry = (TableEntry){ key, value, hash };
}

bool table_add(Table *table, const char *key)
{
    const size_t before = table->count;
    table_set(table, key, key);
    return table->count > before;
}
