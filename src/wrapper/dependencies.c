#include "dependencies.h"

#include "system.h"

#include <string.h>

/* After the line with the output, nvcc lists a file a line, and escapes only spaces. */
struct list dependencies_read(const char *name)
{
    const struct list lines = lines_of(read_file(name).data);
    if (lines.size == 0)
        fail("cannot read", name);
    struct list files = { 0 };
    for (size_t i = 1; i < lines.size; i++) {
        struct text file = { 0 };
        const char *line = lines.items[i] + strspn(lines.items[i], " ");
        for (; *line && strcmp(line, " \\") != 0; line++) {
            if (!after(line, "\\ "))
                text_add_bytes(&file, line, 1);
        }
        /* With -utf-8, which Qt 6 gives it, cl names files in that encoding. */
        if (file.size)
            list_add(&files, system_exists(file.data) ? file.data : system_from_utf8(file.data));
    }
    return files;
}

/* Make goes by names, so a generated header must be called what qmake calls it: by a relative path,
 * if that climbs four folders at most. */
static const char *name_in_makefile(const char *file)
{
    const char *path = system_full_path(file);
    const char *folder = system_folder_of(system_full_path("any"));
    for (const char *climb = ""; strlen(climb) <= 4 * strlen("..\\") && *folder;) {
        if (_strnicmp(path, folder, strlen(folder)) == 0)
            return JOINED(climb, path + strlen(folder));
        folder = system_folder_of(between(folder, folder + strlen(folder) - 1));
        climb = JOINED(climb, "..\\");
    }
    return path;
}

/* The Makefile defines CUDA_HASH. */
static const char *quoted_for_make(const char *name)
{
    struct text text = { 0 };
    text_add(&text, "\"");
    for (; *name; name++) {
        if (*name == '$' || *name == '#')
            text_add(&text, *name == '$' ? "$$" : "$(CUDA_HASH)");
        else
            text_add_bytes(&text, name, 1);
    }
    text_add(&text, "\"");
    return text.data;
}

void dependencies_write(const char *output, struct list files)
{
    struct text rules = { 0 };
    text_add(&rules, "");
    const char *target = quoted_for_make(output);
    for (size_t i = 0; i < files.size; i++) {
        const char *file = quoted_for_make(name_in_makefile(files.items[i]));
        text_add(&rules, JOINED(target, ": ", file, "\r\n", file, ":\r\n"));
    }

    /* Without a byte order mark, nmake would take the system's code page, and jom Latin-1. */
    const char *text = system_to_utf8(rules.data);
    if (strcmp(text, rules.data) != 0)
        text = JOINED("\xEF\xBB\xBF", text);
    write_file(JOINED(output, ".d"), text, strlen(text));
}
