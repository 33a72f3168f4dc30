#include "libraries.h"

#include "system.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* In the linker's order: the current folder, those that the words name, and those in LIB. */
static struct list search_path(struct list words)
{
    struct list folders = { 0 };
    list_add(&folders, ".");
    for (size_t i = 0; i < words.size; i++) {
        const char *word = words.items[i];
        if (strspn(word, "-/") == 1 && _strnicmp(word + 1, "LIBPATH:", strlen("LIBPATH:")) == 0)
            list_add(&folders, strchr(word, ':') + 1);
        else if (after(word, "-L"))
            list_add(&folders, word + 2);
    }
    for (const char *rest = getenv("LIB"); rest && *rest; rest += strspn(rest, ";")) {
        list_add(&folders, between(rest, rest + strcspn(rest, ";")));
        rest += strcspn(rest, ";");
    }
    return folders;
}

static const char *file_for(const char *word, struct list folders)
{
    const char *name = after(word, "-l") ? word + 2 : word;
    if (name != word && !ends_with(name, ".lib"))
        name = JOINED(name, ".lib");
    if (!ends_with(name, ".lib"))
        return NULL;
    if (system_exists(name))
        return system_full_path(name);
    for (size_t i = 0; i < folders.size; i++) {
        const char *file = JOINED(folders.items[i], "\\", name);
        if (system_exists(file))
            return system_full_path(file);
    }
    return NULL;
}

struct list libraries_find(struct list words)
{
    const struct list folders = search_path(words);
    struct list found = { 0 };
    for (size_t i = 0; i < words.size; i++) {
        const char *file = file_for(words.items[i], folders);
        if (file)
            list_add_name(&found, file);
    }
    return found;
}

static bool has_device_code(const char *bytes, size_t size)
{
    static const char section[] = "__nv_relfatbin";
    for (size_t i = 0; i + sizeof section <= size; i++) {
        if (bytes[i] == *section && memcmp(bytes + i, section, sizeof section) == 0)
            return true;
    }
    return false;
}

/* After an archive's signature, each member has a header that gives its size in decimal. */
struct list libraries_extract_device_code(const char *library, const char *folder)
{
    enum { SIGNATURE = 8, HEADER = 60, SIZE_FIELD = 48 };
    struct list members = { 0 };
    struct text archive = read_file(library);
    if (!archive.data)
        fail("cannot read", library);
    for (size_t at = SIGNATURE; at + HEADER <= archive.size;) {
        const size_t size = strtoul(archive.data + at + SIZE_FIELD, NULL, 10);
        at += HEADER;
        if (size > archive.size - at)
            break;
        if (has_device_code(archive.data + at, size)) {
            char name[32];
            snprintf(name, sizeof name, "member%u.obj", (unsigned)members.size);
            list_add(&members, JOINED(folder, name));
            write_file(JOINED(folder, name), archive.data + at, size);
        }
        at += size + size % 2;
    }
    free(archive.data);
    return members;
}
