#include "files.h"
#include "../base/path.h"
#include "../base/table.h"

#include <string.h>

// One of the folders that have an entry of some name.
typedef struct Holder
{
    const char *folder;
    const struct Holder *next;
} Holder;

static Table known_statuses, listed_folders, holders_of_names, known_trees;

void files_forget(void)
{
    known_statuses = listed_folders = holders_of_names = known_trees = (Table){ 0 };
}

FileStatus files_status(const char *path)
{
    const FileStatus *known = table_get(&known_statuses, path);
    if (known)
        return *known;
    FileStatus *status = resize(NULL, sizeof *status);
    *status = os_status(path);
    table_set(&known_statuses, path, status);
    return *status;
}

void files_hash_status(Hash *hash, const char *path)
{
    const FileStatus status = files_status(path);
    hash_number(hash, status.size);
    hash_number(hash, (uint64_t)status.modified);
}

#ifdef _WIN32
// cl and nvcc give whole paths, where qmake has a relative one if that climbs four folders at most.
const char *files_name(const char *path)
{
    static const char *build;
    if (!build)
        build = os_current_folder();
    const bool lacks_drive = strspn(path, PATH_SEPARATORS) == 1;
    path = path_clean(lacks_drive ? format("%.2s%s", build, path) : path_join(build, path));
    const char *folder = build, *climb = ".";
    for (int climbed = 0; climbed <= 4 && !equal(folder, "."); climbed++) {
        const char *rest = path_below(format("%s/", path), folder);
        if (rest)
            return path_tidy(path_join(climb, rest));
        folder = path_folder(folder);
        climb = path_join(climb, "..");
    }
    return path;
}
#else
const char *files_name(const char *path)
{
    return path_tidy(path);
}
#endif

static void add_tree(Words *paths, const char *path)
{
    words_add(paths, path);
    const Words names = files_status(path).is_folder ? os_list(path) : (Words){ 0 };
    for (size_t i = 0; i < names.count; i++)
        add_tree(paths, path_join(path, names.word[i]));
}

Words files_below(const char *path)
{
    const Words *known = table_get(&known_trees, path);
    if (known)
        return *known;
    Words *paths = memset(resize(NULL, sizeof *paths), 0, sizeof *paths);
    add_tree(paths, path);
    table_set(&known_trees, path, paths);
    return *paths;
}

static void index_folder(const char *folder)
{
    if (!table_add(&listed_folders, folder))
        return;
    Words names = os_list(folder);
    words_add(&names, "..");
    Holder *holder = resize(NULL, names.count * sizeof *holder);
    for (size_t i = 0; i < names.count; i++) {
        const char *key = path_key(names.word[i]);
        holder[i] = (Holder){ folder, table_get(&holders_of_names, key) };
        table_set(&holders_of_names, key, &holder[i]);
    }
}

static bool is_holder(const Holder *holder, const char *folder)
{
    while (holder && !equal(holder->folder, folder))
        holder = holder->next;
    return holder != NULL;
}

// Listing each folder once is far cheaper than trying each name in each folder.
Words files_found(Words folders, Words names)
{
    for (size_t i = 0; i < folders.count; i++)
        index_folder(folders.word[i]);
    Words found = { 0 };
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.word[i];
        const Holder *holder = table_find(&holders_of_names, path_key(name), strcspn(name, "/"));
        for (size_t j = 0; holder && j < folders.count; j++) {
            const char *path =
                    is_holder(holder, folders.word[j]) ? path_join(folders.word[j], name) : NULL;
            if (path && files_status(path).is_file)
                words_add(&found, path);
        }
    }
    return found;
}

const char *files_program(const char *name, const char *search_path)
{
#ifdef _WIN32
    name = *path_suffix(name) ? name : format("%s.exe", name);
    search_path = replaced(search_path, "\"", "");
#endif
    const Words folders = path_name(name) == name
            ? words_split(search_path, PATH_LIST_SEPARATOR, NoQuoting)
            : WORDS(".");
    for (size_t i = 0; i < folders.count; i++) {
        const char *path = path_join(folders.word[i], name);
        if (files_status(path).is_file
            && !matches(path_name(os_real_path(path)), "*ccache *ccache.exe"))
            return path;
    }
    return NULL;
}
