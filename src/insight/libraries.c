#include "libraries.h"
#include "insight.h"
#include "base/file.h"
#include "base/path.h"
#include "os.h"

#include <string.h>

enum { DeepestSubproject = 6 };

static bool is_linked(const char *name)
{
    const Words words = project_words("libraries");
    for (size_t i = 0; i < words.count; i++) {
        if (equal(words.word[i], format("-l%s", name))
            || matches(path_name(words.word[i]), format("lib%s.a lib%s.so*", name, name)))
            return true;
    }
    return false;
}

// A library that has a debug and a release pass has a manifest for each.
static void read_manifest(Libraries *libraries, const char *folder, const char *path)
{
    const Words lines = words_lines(text_read_document(path));
    const Library library = { words_suffix(lines, "library-name "), os_real_path(folder),
                              words_suffix(lines, "library-makefile "),
                              words_suffix(lines, "library-toolkit ") };
    if (!library.name || !library.makefile || !library.toolkit || !is_linked(library.name)
        || !os_status(path_join(folder, library.makefile)).is_file)
        return;
    size_t index = 0;
    while (index < libraries->count && !equal(libraries->item[index].name, library.name))
        index++;
    if (index == libraries->count)
        libraries->item = resize(libraries->item, ++libraries->count * sizeof library);
    else if (!equal(libraries->item[index].folder, library.folder)
             || !words_contain(lines,
                               format("library-configuration %s", project_word("configuration"))))
        return;
    libraries->item[index] = library;
}

static void search_folder(Libraries *libraries, const char *folder, int depth)
{
    const char *state = path_join(folder, ".qmake.cuda");
    const Words files = os_list(state), names = depth > 0 ? os_list(folder) : (Words){ 0 };
    for (size_t i = 0; i < files.count; i++) {
        if (ends_with(files.word[i], ".manifest"))
            read_manifest(libraries, folder, path_join(state, files.word[i]));
    }
    for (size_t i = 0; i < names.count; i++) {
        const char *child = path_join(folder, names.word[i]);
        if (*names.word[i] != '.' && os_status(child).is_folder
            && equal(os_real_path(child), child))
            search_folder(libraries, child, depth - 1);
    }
}

// A library is built where the linker finds it, unless it has a DESTDIR.
Libraries linked_libraries(void)
{
    static Libraries libraries;
    static bool is_known;
    if (is_known)
        return libraries;
    is_known = true;
    const Words words = project_words("libraries");
    for (size_t i = 0; i < words.count; i++) {
        if (starts_with(words.word[i], "-L"))
            search_folder(&libraries, after(words.word[i], "-L"), 0);
        else if (*words.word[i] != '-')
            search_folder(&libraries, path_folder(words.word[i]), 0);
    }
    const char *tree = os_real_path(project_word("tree"));
    if (words.count > 0)
        search_folder(&libraries, tree, equal(tree, os_current_folder()) ? 0 : DeepestSubproject);
    return libraries;
}
