#include "keys.h"
#include "../compile/line_tables.h"
#include "../base/file.h"
#include "../base/path.h"
#include "../os.h"
#include "../tracking/settings.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// The scratch folder has another name in each run.
static void hash_without_scratch(Hash *hash, const char *string)
{
    const char *folder = strstr(string, process_scratch());
    if (folder) {
        hash_bytes(hash, string, (size_t)(folder - string));
        string = folder + strlen(process_scratch());
    }
    hash_string(hash, string);
}

static void hash_file_status(Hash *hash, const char *path)
{
    const FileStatus status = os_status(path);
    if (!status.is_file)
        return;
    hash_number(hash, status.size);
    hash_number(hash, (uint64_t)status.modified);
}

// Takes each program of that name on the path, since the first may be a cache that runs the next.
static void hash_program(Hash *hash, const char *name, const char *folders)
{
    if (path_name(name) != name) {
        hash_file_status(hash, name);
        name = path_name(name);
    }
    const Words each = words_split(folders, PATH_LIST_SEPARATOR, NoQuoting);
    for (size_t i = 0; i < each.count; i++)
        hash_file_status(hash, path_join(each.word[i], name));
}

Hash key_of_plan(const Plan *plan, const char *nvcc)
{
    Hash key = hash_of(words_join(settings_of_rule("object"), "\n"));
    hash_file_status(&key, nvcc);
    // Debug information names it.
    hash_string(&key, os_current_folder());

    for (const Stage *stage = plan->stage; stage < plan->stage + plan->count; stage++) {
        if (stage == plan_stage(plan, stage->kind))
            hash_program(&key, stage->command.word[0], plan_variable(plan, "PATH"));
        for (size_t i = 0; i < stage->command.count; i++)
            hash_without_scratch(&key, stage->command.word[i]);
    }
    return key;
}

Keys keys_of_ptxas(Hash plan_key, const Stage *stage)
{
    Hash key = plan_key;
    for (size_t i = 0; i < stage->command.count; i++)
        hash_without_scratch(&key, stage->command.word[i]);
    Text ptx = text_read(stage->files.word[0]);
    hash_bytes(&key, ptx.data, ptx.size);
    Keys keys = { .code = key, .code_and_lines = key };
    keys.sources = line_table_sources(ptx, &keys.reads_other_files);
    free(ptx.data);
    return keys;
}

// Where the reading of a host source stands.
typedef struct
{
    Keys *keys;
    const char *folder;
    uint64_t line;
    // How many conditions are open inside an "#if 0".
    size_t hidden;
} Reading;

static void hash_host_source(Keys *keys, const char *path, const char *folder);

// cudafe++ leaves device code in the host's source, inside "#if 0".
static bool is_hidden(Reading *reading, const char *line)
{
    if (*line != '#')
        return reading->hidden > 0;
    if (reading->hidden == 0) {
        reading->hidden = strcmp(line, "#if 0") == 0;
        return reading->hidden > 0;
    }
    if (starts_with(line, "#if")) {
        reading->hidden++;
    } else if (starts_with(line, "#endif")) {
        reading->hidden--;
    } else if (reading->hidden == 1 && starts_with(line, "#el")) {
        reading->hidden = 0;
        return false;
    }
    return true;
}

static void hash_directive(Reading *reading, const char *line)
{
    char *rest = (char *)line;
    if (line[1] == ' ' && isdigit((unsigned char)line[2])) {
        reading->line = strtoull(line + 2, &rest, 10) - 1;
    } else if (starts_with(line, "#include \"")) {
        // The stub and the fatbin's wrapper. The other headers are the toolkit's.
        const char *name = strchr(line, '"') + 1;
        name = between(name, name + strcspn(name, "\""));
        const bool is_own = os_status(path_join(reading->folder, name)).is_file;
        hash_host_source(reading->keys,
                         path_join(is_own ? reading->folder : process_scratch(), name),
                         reading->folder);
    }
    if (*rest)
        hash_without_scratch(&reading->keys->code, rest);
}

static void hash_host_source(Keys *keys, const char *path, const char *folder)
{
    const Text source = text_read(path);
    keys->may_use_lines |= text_contains(source, "__builtin_LINE")
            || text_contains(source, "__builtin_source_location");
    keys->reads_other_files |=
            text_contains(source, ".incbin") || text_contains(source, ".include");

    Reading reading = { keys, folder, 1, 0 };
    Text rest = source;
    for (const char *line; (line = text_take_line(&rest)); reading.line++) {
        if (is_hidden(&reading, line) || !*line)
            continue;
        if (*line == '#')
            hash_directive(&reading, line);
        else
            hash_string(&keys->code, line);
        hash_number(&keys->code_and_lines, reading.line);
    }
    free(source.data);
}

Keys keys_of_stub(const char *path)
{
    Keys keys = { 0 };
    hash_host_source(&keys, path, process_scratch());
    hash_bytes(&keys.code_and_lines, &keys.code, sizeof keys.code);
    return keys;
}

Keys keys_of_host_compiler(Hash plan_key, const Plan *plan, const char *folder)
{
    const Stage *host = plan_stage(plan, HostCompiler);
    Keys keys = { .code = plan_key };
    // clang names a lambda after its line.
    keys.may_use_lines = words_find(plan_stage(plan, Cudafe)->command, "--clang") > 0;
    for (size_t i = 1; i < host->command.count; i++)
        keys.may_use_lines |= starts_with(host->command.word[i], "-fsanitize");
    hash_host_source(&keys, host->files.word[0], folder);
    hash_bytes(&keys.code_and_lines, &keys.code, sizeof keys.code);
    return keys;
}
