// Writes a project's .clangd, for "make cuda-clangd": the template and the given flags.
#include "../base/file.h"
#include "../commands.h"
#include "../os.h"

#include <stdio.h>
#include <stdlib.h>

#define CLANGD_MARK " # from make cuda-clangd"

// The text of a file without the lines that this command added, and with plain line ends.
static Text own_settings(const char *file)
{
    Text settings = text_of("");
    const Words lines = words_lines(text_read_document(file));
    for (size_t i = 0; i < lines.count; i++) {
        if (!ends_with(lines.word[i], CLANGD_MARK))
            text_add(&settings, format("%s\n", lines.word[i]));
    }
    return settings;
}

int clangd_command(Words arguments)
{
    const char *template = required_word(&arguments), *file = required_word(&arguments);
    Text settings = own_settings(template);
    const bool is_edited = os_status(file).is_file && !text_equal(own_settings(file), settings);
    for (size_t i = 0; i < arguments.count; i++)
        text_add(&settings,
                 format("    - '%s'" CLANGD_MARK "\n", replaced(arguments.word[i], "'", "''")));

    if (is_edited) {
        printf("---\n%s", settings.data);
        fflush(stdout);
        fprintf(stderr,
                "%s has settings of its own, so it is left as it is.\n"
                "Add the lines above to its end, or delete it and run this again.\n",
                file);
        return EXIT_FAILURE;
    }
    text_write(file, settings);
    printf("Wrote %s\n", file);
    return EXIT_SUCCESS;
}
