// A hash table from strings to pointers.
#ifndef TOOL_TABLE_H
#define TOOL_TABLE_H

#include <stdbool.h>
#include <stddef.h>

typedef struct
{
    struct TableEntry *entry;
    size_t count, capacity;
} Table;

// The value for the first bytes of a key, or null.
const void *table_find(const Table *table, const char *key, size_t length);
const void *table_get(const Table *table, const char *key);
// The table keeps the key, and does not copy it. The value is not null.
void table_set(Table *table, const char *key, const void *value);
// For a table that serves as a set. Returns false if the key was there already.
bool table_add(Table *table, const char *key);

#endif
