/*
 * Installs the DLLs that a binary needs, and those that they need, as far as they are in the
 * folders. NVIDIA's libraries load others as they run, so this goes by every DLL that a file names,
 * not by its imports alone.
 */
#include "commands.h"
#include "system.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void add_if_found(struct list *dlls, const char *name, char *const *folders)
{
    for (; *folders; folders++) {
        const char *dll = system_full_path(JOINED(*folders, "\\", name));
        if (system_exists(dll)) {
            list_add_name(dlls, dll);
            return;
        }
    }
}

/* A library can have a gigabyte, so it is read in pieces. */
static void add_named_dlls(struct list *dlls, const char *binary, char *const *folders)
{
    static unsigned char bytes[1 << 16];
    char name[FILENAME_MAX];
    size_t length = 0;
    FILE *file = fopen(binary, "rb");
    if (!file)
        fail("cannot read", binary);
    for (size_t size; (size = fread(bytes, 1, sizeof bytes, file)) > 0;) {
        for (size_t i = 0; i < size; i++) {
            const unsigned char byte = bytes[i];
            if (length + 1 < sizeof name
                && (isalnum(byte) || byte == '_' || byte == '-' || byte == '.')) {
                name[length++] = (char)byte;
                continue;
            }
            name[length] = '\0';
            if (length > strlen(".dll") && ends_with(name, ".dll"))
                add_if_found(dlls, name, folders);
            length = 0;
        }
    }
    fclose(file);
}

static int for_each_copy(char **arguments, void (*handle)(const char *dll, const char *copy))
{
    if (!arguments[0] || !arguments[1])
        fail("needs", "DESTINATION BINARY FOLDER...");
    struct list dlls = { 0 };
    add_named_dlls(&dlls, arguments[1], arguments + 2);
    for (size_t i = 0; i < dlls.size; i++) {
        const char *dll = dlls.items[i];
        add_named_dlls(&dlls, dll, arguments + 2);
        const char *copy = system_full_path(JOINED(arguments[0], "\\", system_name_of(dll)));
        /* The destination may be the toolkit's own folder. */
        if (_stricmp(dll, copy) != 0)
            handle(dll, copy);
    }
    return EXIT_SUCCESS;
}

static void remove_copy(const char *dll, const char *copy)
{
    (void)dll;
    system_remove(copy);
}

int install_command(char **arguments)
{
    return for_each_copy(arguments, system_copy);
}

int uninstall_command(char **arguments)
{
    return for_each_copy(arguments, remove_copy);
}
