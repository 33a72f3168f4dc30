#include "libraries.h"
#include "../base/file.h"
#include "../base/path.h"
#include "../base/table.h"
#include "../os.h"
#include "../tracking/inputs.h"
#include "../tracking/manifest.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
// What the words of Microsoft's link say about files, in GNU ld's syntax. qmake takes -L and -l
// too.
static Words linker_words(Words words)
{
    Words translated = WORDS("-L.");
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.word[i], *key = path_key(word), *colon = strchr(word, ':');
        if (matches(key, "/libpath:* -libpath:*"))
            word = format("-L%s", colon + 1);
        else if (matches(key, "/def:* -def:*"))
            word = format("-T%s", colon + 1);
        else if (starts_with(word, "-l"))
            word = format("-l:%s%s", word + 2, ends_with(key, ".lib") ? "" : ".lib");
        else if (strspn(word, "-/") == 1 && !starts_with(word, "-L"))
            continue;
        else if (ends_with(key, ".lib") && path_name(word) == word)
            word = format("-l:%s", word);
        words_add(&translated, word);
    }
    return translated;
}
#  define LIBRARY_VARIABLE "LIB"
#else
// The linker's own words, with each option joined to its value.
static Words linker_words(Words words)
{
    Words pieces = { 0 }, joined = { 0 };
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.word[i], *passed = after(word, "--for-linker=");
        if (starts_with(word, "-Wl,"))
            words_add_all(&pieces, words_split(after(word, "-Wl,"), ",", NoQuoting));
        else if (!equal(word, "-Xlinker"))
            words_add(&pieces, passed ? passed : word);
    }
    for (size_t i = 0; i < pieces.count; i++) {
        const char *word = pieces.word[i], *value = pieces.word[i + 1];
        const bool is_long = matches(word, "--version-script --dynamic-list -soname -rpath");
        if (value && (is_long || matches(word, "-L -l -T -o"))) {
            word = format("%s%s%s", word, is_long ? "=" : "", value);
            i++;
        }
        words_add(&joined, word);
    }
    return joined;
}
#  define LIBRARY_VARIABLE "LIBRARY_PATH"
#endif

static Words names_for_library(const char *name, bool is_static)
{
    if (*name == ':')
        return WORDS(name + 1);
    const char *archive = format("lib%s.a", name);
    return is_static ? WORDS(archive) : WORDS(format("lib%s.so", name), archive);
}

static const char *search_library(Words folders, Words names)
{
    for (size_t i = 0; i < folders.count; i++) {
        for (size_t j = 0; j < names.count; j++) {
            const char *path = path_join(folders.word[i], names.word[j]);
            if (os_status(path).is_file)
                return path;
        }
    }
    return NULL;
}

static Words *list_for_file(LinkFiles *files, const char *path)
{
    path = path_key(path);
    if (matches(path, "*.o *.obj"))
        return &files->objects;
    if (matches(path, "*.a *.lib"))
        return &files->archives;
    return matches(path_name(path), "*.so *.so.*") ? &files->shared : &files->scripts;
}

static const char *script_of(const char *word)
{
    if (matches(word, "--version-script=* --dynamic-list=* --script=*"))
        return strchr(word, '=') + 1;
    return after(word, "-T");
}

LinkFiles libraries_find(Words words)
{
    LinkFiles files = { 0 };
    words = linker_words(inputs_expand_response_files(words, &files.scripts));
    for (size_t i = 0; i < words.count; i++) {
        if (starts_with(words.word[i], "-L"))
            words_add_once(&files.folders, path_tidy(after(words.word[i], "-L")));
    }
    const size_t own_folders = files.folders.count;
    words_add_all(&files.folders, manifest_values("libraries"));
    words_add_all(&files.folders,
                  words_split(getenv(LIBRARY_VARIABLE), PATH_LIST_SEPARATOR, NoQuoting));

    Table seen = { 0 };
    bool is_static = false;
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.word[i], *file = *word == '-' ? script_of(word) : word;
        if (matches(word, "-static -Bstatic -Bdynamic"))
            is_static = !equal(word, "-Bdynamic");
        if (starts_with(word, "-l")) {
            const Words names = names_for_library(after(word, "-l"), is_static);
            words_add_all(&files.names, names);
            file = search_library(files.folders, names);
        }
        if (file && os_status(file).is_file && table_add(&seen, os_real_path(file)))
            words_add(list_for_file(&files, file), file);
    }
    // The system's folders are large, and a library that comes or goes there changes its own
    // status.
    files.folders.count = own_folders;
    return files;
}

// After an archive's signature, each member has a header that gives its size in decimal.
Words libraries_extract_device_code(const char *archive, const char *folder)
{
    enum { SignatureSize = 8, HeaderSize = 60, SizeAt = 48 };
    Words members = { 0 };
    FILE *file = fopen(archive, "rb");
    if (!file || fseek(file, SignatureSize, SEEK_SET) != 0)
        die("read", archive);
    Text member = { 0 };
    for (char header[HeaderSize + 1] = { 0 }; fread(header, HeaderSize, 1, file) == 1;) {
        const size_t size = strtoul(header + SizeAt, NULL, 10);
        member.data = resize(member.data, size + 1);
        member.size = fread(member.data, 1, size + size % 2, file);
        if (member.size < size)
            break;
        if (text_contains(member, "__nv_relfatbin")) {
            words_add(&members,
                      format("%s/member%u.%s", folder, (unsigned)members.count,
                             ends_with(archive, ".lib") ? "obj" : "o"));
            text_write(members.word[members.count - 1], (Text){ member.data, size });
        }
    }
    free(member.data);
    fclose(file);
    return members;
}
