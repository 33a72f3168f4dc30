// NVIDIA's libraries load others as they run, so this goes by every DLL that a file names, and not
// by its imports alone.
#include "deploy.h"
#include "os.h"
#include "base/path.h"

#include <ctype.h>
#include <stdio.h>

// A library can have a gigabyte, so it is read in pieces.
static Words named_dlls(const char *binary)
{
    static unsigned char bytes[1 << 16];
    FILE *file = fopen(binary, "rb");
    if (!file)
        die("read", binary);
    Words names = { 0 };
    char name[FILENAME_MAX];
    size_t length = 0;
    for (size_t size; (size = fread(bytes, 1, sizeof bytes, file)) > 0;) {
        for (const unsigned char *at = bytes; at < bytes + size; at++) {
            if (length + 1 < sizeof name
                && (isalnum(*at) || *at == '_' || *at == '-' || *at == '.')) {
                name[length++] = (char)*at;
                continue;
            }
            name[length] = '\0';
            if (length > sizeof "dll" && name[length - sizeof "dll"] == '.'
                && ends_with(path_key(name), ".dll"))
                words_add_once(&names, text_of(name).data);
            length = 0;
        }
    }
    fclose(file);
    return names;
}

Words deploy_needed_by(const char *binary, Words folders)
{
    const Words names = named_dlls(binary);
    Words files = { 0 };
    for (size_t i = 0; i < folders.count; i++) {
        for (size_t j = 0; j < names.count; j++) {
            const char *file = path_join(folders.word[i], names.word[j]);
            if (os_status(file).is_file)
                words_add(&files, file);
        }
    }
    return files;
}

// A Windows binary has no search path.
Words deploy_default_folders(const char *binary)
{
    (void)binary;
    return (Words){ 0 };
}
