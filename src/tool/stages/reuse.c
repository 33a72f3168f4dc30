// The file is a row of records, and then their hash. One that was cut short counts as empty.
#include "reuse.h"
#include "../base/file.h"

#include <string.h>

// The output and the messages follow it.
typedef struct
{
    Hash key;
    uint64_t output_size, messages_size;
} CachedResult;

static Text old_records, new_records;

static Hash checksum(Text records)
{
    Hash hash = 0;
    hash_bytes(&hash, records.data, records.size);
    return hash;
}

void reuse_load(const char *path)
{
    old_records = text_read(path);
    old_records.size = old_records.size > sizeof(Hash) ? old_records.size - sizeof(Hash) : 0;
    const Hash expected = checksum(old_records);
    if (old_records.size > 0
        && memcmp(&expected, old_records.data + old_records.size, sizeof expected) != 0)
        old_records.size = 0;
}

bool reuse_peek(Hash key, Result *result)
{
    for (size_t at = 0; at + sizeof(CachedResult) <= old_records.size;) {
        CachedResult record;
        memcpy(&record, old_records.data + at, sizeof record);
        char *output = old_records.data + at + sizeof record;
        if (record.key == key) {
            *result = (Result){ { output, record.output_size },
                                { output + record.output_size, record.messages_size } };
            return true;
        }
        at += sizeof record + record.output_size + record.messages_size;
    }
    return false;
}

bool reuse_find(Hash key, Result *result)
{
    if (!reuse_peek(key, result))
        return false;
    reuse_add(key, *result);
    return true;
}

void reuse_add(Hash key, Result result)
{
    const CachedResult record = { key, result.output.size, result.messages.size };
    text_append(&new_records, &record, sizeof record);
    text_append(&new_records, result.output.data, result.output.size);
    text_append(&new_records, result.messages.data, result.messages.size);
}

void reuse_save(const char *path)
{
    const Hash hash = checksum(new_records);
    text_append(&new_records, &hash, sizeof hash);
    text_write(path, new_records);
}
