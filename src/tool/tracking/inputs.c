#include "inputs.h"
#include "files.h"
#include "manifest.h"
#include "../base/file.h"
#include "../base/path.h"
#include "../base/table.h"

#include <stdlib.h>
#include <string.h>

Words inputs_expand_response_files(Words flags, Words *files)
{
    Words expanded = { 0 };
    for (size_t i = 0; i < flags.count; i++) {
        const char *file = after(flags.word[i], "@");
        if (!file || words_contain(*files, file)) {
            words_add(&expanded, flags.word[i]);
            continue;
        }
        words_add(files, file);
        // The compiler will say that it is missing.
        if (!os_status(file).is_file)
            words_add(&expanded, flags.word[i]);
        const Words contents = words_split(text_read_document(file), BLANKS, CommandQuoting);
        words_add_all(&expanded, inputs_expand_response_files(contents, files));
    }
    return expanded;
}

static void add_folders(Words *folders, Words more)
{
    for (size_t i = 0; i < more.count; i++)
        words_add_once(folders, files_name(more.word[i]));
}

// cl takes its options with a slash too.
static const char *with_dash(const char *flag)
{
#ifdef _WIN32
    if (*flag == '/')
        return format("-%s", flag + 1);
#endif
    return flag;
}

static void add_folders_of_option(Words *folders, Words flags, const char *option)
{
    for (size_t i = 0; i < flags.count; i++) {
        const char *value = after(with_dash(flags.word[i]), option);
        if (value && (*value || (value = flags.word[i + 1])))
            words_add_once(folders, files_name(value));
    }
}

static Words folders_of_variable(const char *name)
{
    return words_split(getenv(name), PATH_LIST_SEPARATOR, NoQuoting);
}

// In the order in which a compiler searches them.
static Words include_folders(Words flags, Words system)
{
    Words folders = { 0 };
    add_folders_of_option(&folders, flags, "-iquote");
    add_folders_of_option(&folders, flags, "-I");
    add_folders(&folders, folders_of_variable("CPATH"));
    add_folders_of_option(&folders, flags, "-isystem");
    add_folders_of_option(&folders, flags, "-external:I");
    add_folders(&folders, folders_of_variable("C_INCLUDE_PATH"));
    add_folders(&folders, folders_of_variable("CPLUS_INCLUDE_PATH"));
    add_folders(&folders, system);
    add_folders_of_option(&folders, flags, "-idirafter");
    return folders;
}

static bool is_in_any(const char *path, Words folders)
{
    for (size_t i = 0; i < folders.count; i++) {
        if (equal(path, folders.word[i]) || path_below(path, folders.word[i]))
            return true;
    }
    return false;
}

// A compiler does not say how an #include was spelled, so each folder above the file gives a name.
static void add_include_names(Words *names, Table *seen, const char *path, Words folders)
{
    for (size_t i = 0; i < folders.count; i++) {
        const char *name = path_below(path, folders.word[i]);
        if (name && table_add(seen, name))
            words_add(names, name);
    }
}

// A header that __has_include() does not find is on no list.
static void add_tested_names(Words *names, const char *file)
{
    const Text text = text_read(file);
    for (const char *at = text.data; (at = strstr(at, "__has_include"));) {
        at += strcspn(at, "(\n");
        at += strspn(at, "( \t");
        if (*at != '<' && *at != '"')
            continue;
        words_add_once(names, path_tidy(between(at + 1, at + 1 + strcspn(at + 1, ">\"\n"))));
    }
    free(text.data);
}

// gcc names a system header by its real path, if that is shorter.
static Words with_real_paths(Words folders)
{
    Words both = { 0 };
    add_folders(&both, folders);
    for (size_t i = folders.count; i-- > 0;)
        words_add_once(&both, files_name(os_real_path(folders.word[i])));
    return both;
}

// The distribution's folders are large, and their headers do not hide each other or the project's.
// All that matters there is whether a header that was tested for is installed.
static void watch_folder(Inputs *inputs, const char *folder, Words tested)
{
    if (!is_in_any(folder, WORDS("/usr/include"))) {
        words_add_once(&inputs->folders, folder);
        return;
    }
    for (size_t i = 0; i < tested.count; i++)
        words_add(&inputs->system, path_join(folder, tested.word[i]));
}

static Words system_folders(void)
{
    static Words folders;
    if (folders.count == 0) {
        folders = words_concat(with_real_paths(manifest_values("system")),
                               with_real_paths(manifest_values("covered")));
    }
    return folders;
}

bool inputs_is_in_system(const char *header)
{
    return is_in_any(path_clean(files_name(header)), system_folders());
}

Inputs inputs_of_compilation(const char *source, Words headers, Words flags)
{
    const Words covered = with_real_paths(manifest_values("covered"));
    const Words system = system_folders();
    const char *own = path_clean(manifest_neighbour(""));
    Inputs inputs = { 0 };
    Words response_files = { 0 };
    inputs.search_path =
            include_folders(inputs_expand_response_files(flags, &response_files), system);
    Words folders = words_concat(inputs.search_path, (Words){ 0 });

    Table seen_files = { 0 }, seen_names = { 0 };
    // A program called "random" in the build folder is not what <random> means.
    table_add(&seen_names, path_name(words_join(manifest_names("target"), " ")));
    headers = words_concat(WORDS(source), headers);
    for (size_t i = 0; i < headers.count; i++) {
        const char *path = files_name(headers.word[i]), *clean = path_clean(path);
        if (!table_add(&seen_files, path) || path_below(clean, own))
            continue;
        if (i == 0 || !is_in_any(clean, system)) {
            words_add(&inputs.texts, path);
            continue;
        }
        add_include_names(&inputs.system_names, &seen_names, clean, folders);
        words_add(is_in_any(clean, covered) ? &inputs.covered : &inputs.system, path);
    }

    // An #include with quotes looks beside its own file first.
    for (size_t i = 0; i < inputs.texts.count; i++)
        words_add_once(&folders, path_folder(inputs.texts.word[i]));
    Words tested = { 0 };
    for (size_t i = 0; i < inputs.texts.count; i++) {
        if (i > 0)
            add_include_names(&inputs.names, &seen_names, inputs.texts.word[i], folders);
        add_tested_names(&tested, inputs.texts.word[i]);
    }
    for (size_t i = 0; i < folders.count; i++) {
        if (!is_in_any(folders.word[i], covered))
            watch_folder(&inputs, folders.word[i], tested);
    }
    words_add_all(&inputs.names, tested);
    words_add_all(&inputs.texts, response_files);
    return inputs;
}

static const char *real_name(const char *path)
{
    return path_clean(os_real_path(path));
}

static void add_rivals(Words *rivals, Table *read, const char *folder, Words names)
{
    const Words found = files_found(WORDS(folder), names);
    for (size_t i = 0; i < found.count; i++) {
        if (!table_get(read, path_clean(found.word[i]))
            && !table_get(read, real_name(found.word[i])))
            words_add_once(rivals, found.word[i]);
    }
}

// The names that were not found in a folder, and so are looked for in the next.
static Words names_not_read_in(const Table *read, const char *folder, Words names)
{
    const char *as_given = path_clean(folder), *real = real_name(folder);
    Words rest = { 0 };
    for (size_t i = 0; i < names.count; i++) {
        if (!table_get(read, path_join(as_given, names.word[i]))
            && !table_get(read, path_join(real, names.word[i])))
            words_add(&rest, names.word[i]);
    }
    return rest;
}

Words inputs_rivals(const Inputs *inputs)
{
    Table read = { 0 }, beside = { 0 };
    const Words files = words_concat(words_concat(inputs->texts, inputs->system), inputs->covered);
    for (size_t i = 0; i < files.count; i++)
        table_add(&read, path_clean(files.word[i]));
    Words names = words_concat(inputs->names, inputs->system_names), rivals = { 0 };
    for (size_t i = 0; i < inputs->texts.count; i++) {
        const char *folder = path_folder(inputs->texts.word[i]);
        if (table_add(&beside, folder))
            add_rivals(&rivals, &read, folder, names);
    }
    for (size_t i = 0; i < inputs->search_path.count; i++) {
        const char *folder = inputs->search_path.word[i];
        if (words_contain(inputs->folders, folder))
            add_rivals(&rivals, &read, folder, names);
        names = names_not_read_in(&read, folder, names);
    }
    return rivals;
}
