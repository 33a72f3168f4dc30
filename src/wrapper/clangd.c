/* Writes a project's .clangd, for "nmake cuda-clangd": the template and the given flags. */
#include "commands.h"
#include "system.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MARK " # from make cuda-clangd"

/* The text of a file without the lines that this command added, and with plain line ends. */
static const char *own_settings(const char *text)
{
    struct text settings = { 0 };
    text_add(&settings, "");
    const struct list lines = lines_of(text);
    for (size_t i = 0; i < lines.size; i++) {
        if (!ends_with(lines.items[i], MARK))
            text_add(&settings, JOINED(lines.items[i], "\n"));
    }
    return settings.data;
}

static void add_flag(struct text *settings, const char *flag)
{
    text_add(settings, "    - '");
    for (flag = system_to_utf8(flag); *flag; flag++)
        text_add_bytes(settings, *flag == '\'' ? "''" : flag, *flag == '\'' ? 2 : 1);
    text_add(settings, "'" MARK "\n");
}

int clangd_command(char **arguments)
{
    const char *template = arguments[0] && arguments[1] ? read_file(arguments[0]).data : NULL;
    if (!template)
        fail("needs", "TEMPLATE FILE FLAG...");
    const char *file = arguments[1];
    struct text settings = { 0 };
    text_add(&settings, own_settings(template));
    for (char **flag = arguments + 2; *flag; flag++)
        add_flag(&settings, *flag);

    if (system_exists(file)
        && strcmp(own_settings(read_file(file).data), own_settings(template)) != 0) {
        printf("---\n%s%s has settings of its own, so it is left as it is.\n"
               "Add the lines above to its end, or delete it and run this again.\n",
               settings.data, file);
        return EXIT_FAILURE;
    }
    write_file(file, settings.data, settings.size);
    printf("Wrote %s\n", file);
    return EXIT_SUCCESS;
}
