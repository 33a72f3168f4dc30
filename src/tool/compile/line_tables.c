#include "line_tables.h"
#include "../base/path.h"
#include "../os.h"

#include <string.h>

Words line_table_sources(Text ptx, bool *has_unknown)
{
    Words sources = { 0 };
    const char *end = ptx.data + ptx.size;
    for (char *at = ptx.data; (at = text_find((Text){ at, (size_t)(end - at) }, "\t.file\t"));
         at++) {
        const char *line = between(at, at + strcspn(at, "\r\n")), *name = strchr(line, '"');
        if (name && ends_with(name + 1, "\"") && !strchr(name, '\\'))
            words_add(&sources, between(name + 1, name + strlen(name) - 1));
        else
            *has_unknown = true;
    }
    *has_unknown |= sources.count == 0 && text_contains(ptx, ".file");
    return sources;
}

static void add_leb128(Text *text, uint64_t number)
{
    do {
        const unsigned char byte = (unsigned char)(number % 128 + (number >= 128 ? 128 : 0));
        text_append(text, &byte, 1);
    } while (number /= 128);
}

Text line_table_stamps(Words sources)
{
    Text stamps = text_of("");
    for (size_t i = 0; i < sources.count; i++) {
        const FileStatus status = os_status(sources.word[i]);
        Text stamp = text_of("?");
        add_leb128(&stamp, (uint64_t)status.modified / 1000000000);
        add_leb128(&stamp, status.size);
        stamp.data[0] = (char)(stamp.size - 1);
        text_append(&stamps, stamp.data, stamp.size);
    }
    return stamps;
}

// An entry is the name, a zero, the number of its folder, and the stamp.
static void replace_stamp(Text cubin, const char *name, const char *old, const char *new,
                          size_t size)
{
    const char *end = cubin.data + cubin.size;
    for (char *at = cubin.data; (at = text_find((Text){ at, (size_t)(end - at) }, name)); at++) {
        char *stamp = at + strlen(name) + 2;
        if (stamp + size >= end || stamp[-2] != '\0')
            continue;
        stamp += (unsigned char)stamp[-1] >= 128;
        if (memcmp(stamp, old, size) == 0)
            memcpy(stamp, new, size);
    }
}

bool line_table_update(Text cubin, Words sources, Text earlier, Text later)
{
    for (size_t at = 0; at < later.size; at += 1 + (size_t)later.data[at]) {
        if (earlier.size != later.size || earlier.data[at] != later.data[at])
            return false;
    }
    for (size_t i = 0, at = 0; i < sources.count; i++, at += 1 + (size_t)later.data[at]) {
        const char *old = earlier.data + at + 1, *new = later.data + at + 1;
        if (memcmp(old, new, (size_t)later.data[at]) != 0)
            replace_stamp(cubin, path_name(sources.word[i]), old, new, (size_t)later.data[at]);
    }
    return true;
}
