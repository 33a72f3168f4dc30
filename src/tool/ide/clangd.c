// "make cuda-clangd": writes a project's .clangd, from a template and the given flags, and its
// entries of compile_commands.json.
#include "../base/file.h"
#include "../base/path.h"
#include "../base/table.h"
#include "../commands.h"
#include "../os.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CLANGD_MARK " # from make cuda-clangd"
// Each entry is one line that begins so.
#define ENTRY_START "{\"directory\": "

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

static const char *yaml_string(const char *string)
{
    return format("'%s'", replaced(os_to_utf8(string), "'", "''"));
}

static bool write_settings(const char *template, const char *file, Words flags)
{
    Text settings = own_settings(template);
    const bool is_edited = os_status(file).is_file && !text_equal(own_settings(file), settings);
    for (size_t i = 0; i < flags.count; i++)
        text_add(&settings, format("    - %s" CLANGD_MARK "\n", yaml_string(flags.word[i])));
    text_add(&settings,
             format("---" CLANGD_MARK "\nCompileFlags: {CompilationDatabase: %s}" CLANGD_MARK "\n",
                    yaml_string(os_current_folder())));

    if (is_edited) {
        printf("---\n%s", settings.data);
        fflush(stdout);
        fprintf(stderr,
                "%s has settings of its own, so it is left as it is.\n"
                "Add the lines above to its end, or delete it and run this again.\n",
                file);
        return false;
    }
    text_write(file, settings);
    printf("Wrote %s\n", file);
    return true;
}

static const char *json_string(const char *string)
{
    return format("\"%s\"", replaced(escaped(os_to_utf8(string), "\\\""), "\t", "\\t"));
}

static void add_entries(Words *entries, Words files, Words command)
{
    Text arguments = text_of("");
    for (size_t i = 0; i < command.count; i++)
        text_add(&arguments, format("%s, ", json_string(command.word[i])));
    for (size_t i = 0; i < files.count; i++) {
        const char *file = json_string(files.word[i]);
        words_add(entries,
                  format(ENTRY_START "%s, \"file\": %s, \"arguments\": [%s\"-c\", %s]}",
                         json_string(os_current_folder()), file, arguments.data, file));
    }
}

// The folder and the file, which tell one entry from another.
static const char *entry_key(const char *entry)
{
    const char *end = strstr(entry, "\", \"arguments\": [");
    return end && starts_with(entry, ENTRY_START) ? between(entry, end) : NULL;
}

// Keeps the entries of the other projects that share the file.
static bool write_database(const char *folder, Words entries)
{
    const char *file = path_join(folder, "compile_commands.json");
    Table keys = { 0 };
    for (size_t i = 0; i < entries.count; i++)
        table_add(&keys, entry_key(entries.word[i]));
    Words all = { 0 };
    const Words lines = words_split(text_read_document(file), "\r\n", NoQuoting);
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.word[i], *key = entry_key(line);
        if (key && table_add(&keys, key)) {
            words_add(&all, between(line, line + strlen(line) - ends_with(line, ",")));
        } else if (!key && !equal(line, "[") && !equal(line, "]")) {
            fprintf(stderr, "%s is another tool's, so it is left as it is.\n", file);
            fputs("To replace it, delete it and run this again.\n", stderr);
            return false;
        }
    }
    text_write(file, text_of(format("[\n%s\n]\n", words_join(words_concat(all, entries), ",\n"))));
    printf("Wrote %s\n", file);
    return true;
}

int clangd_command(Words arguments)
{
    const char *template = required_word(&arguments), *file = required_word(&arguments);
    const Words flags = words_take_until(&arguments, "--");
    const char *top = os_real_path(required_word(&arguments));
    Words entries = { 0 };
    while (arguments.count > 0) {
        const Words files = words_take_until(&arguments, "--");
        add_entries(&entries, files, words_take_until(&arguments, "--"));
    }

    // The projects of a subdirs build may all be writing the file at its top.
    os_lock(path_join(top, ".qmake.cuda-tool-clangd.lock"));
    const char *here = os_real_path(".");
    const bool has_database =
            write_database(here, entries) && (equal(top, here) || write_database(top, entries));
    return write_settings(template, file, flags) && has_database ? EXIT_SUCCESS : EXIT_FAILURE;
}
