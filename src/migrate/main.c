// Usage: migrate QMAKE-CUDA ARCHITECTURES PRO
//
// Prints the patch that moves a project from a pasted nvcc recipe to qmake-cuda. The first argument
// is qmake-cuda's folder, and the second a file with the output of `nvcc --list-gpu-code`.
// scripts/migrate builds and runs this program.
#include "migration.h"
#include "patch.h"
#include "rewrite.h"

#include "base/file.h"
#include "base/path.h"
#include "os.h"

#include <stdio.h>
#include <string.h>
#ifdef _WIN32
#  include <fcntl.h>
#  include <io.h>
#endif

typedef struct
{
    Context context;
    Migration *migrations;
    size_t count;
    Table loaded;
} Tree;

static void load_tree(Tree *tree, const char *pro)
{
    if (!table_add(&tree->loaded, pro))
        return;
    Project *project = project_load(pro);
    APPEND(tree->migrations, tree->count) =
            (Migration){ .project = project, .context = &tree->context };
    const Words subprojects = project_subprojects(project);
    for (size_t i = 0; i < subprojects.count; i++)
        load_tree(tree, subprojects.word[i]);
}

// A copy of qmake-cuda in the project's folder or repository travels with it, so it can be
// included.
static const char *included_copy(const char *root, const char *folder)
{
    for (const char *at = folder; strchr(at, '/') && !equal(at, "/"); at = path_folder(at)) {
        const FileStatus git = os_status(path_join(at, ".git"));
        if ((at == folder || git.is_folder || git.is_file) && path_below(root, at))
            return path_join(root, "cuda.pri");
    }
    return NULL;
}

static Words read_architectures(const char *file)
{
    const Words lines = words_lines(text_read(file).data);
    Words numbers = { 0 };
    for (size_t i = 0; i < lines.count; i++) {
        if (starts_with(lines.word[i], "sm_"))
            words_add(&numbers, lines.word[i] + strlen("sm_"));
    }
    return numbers;
}

static bool has_recipe(const Migration *migration)
{
    for (size_t i = 0; i < migration->rule_count; i++) {
        if (migration->rules[i].kind == Compiles)
            return true;
    }
    return false;
}

// Returns whether the project has changed. One with no recipe may still use the toolkit.
static bool migrate(Migration *migration)
{
    Project *project = migration->project;
    find_toolkit_roots(migration);
    remove_rules(migration);
    const Statements changed = drop_toolkit_paths(migration);
    find_used_variables(project);
    if (has_recipe(migration))
        replace_rules(migration);
    else if (changed.count > 0)
        link_runtime(migration, changed);
    else
        return false;

    Variable *architectures = project_variable(project, "CUDA_ARCH");
    drop_refused_architectures(migration, architectures);
    architectures->is_setting = true;
    remove_unused_variables(project);
    settle_reserved_names(migration);
    rewrite_project(project);
    return true;
}

// The files that the moved subprojects change. Where they share one, the first decides.
typedef struct
{
    Table by_path;
    Words paths;
} Changes;

static void add_changes(Changes *changes, const Project *project)
{
    for (size_t i = 0; i < project->document_count; i++) {
        const Document *document = project->documents[i];
        const Document *first = table_get(&changes->by_path, document->path);
        if (!first) {
            table_set(&changes->by_path, document->path, document);
            words_add(&changes->paths, document->path);
        } else if (!equal(patch_of(first, "/"), patch_of(document, "/"))) {
            document_note(document, document->text,
                          format("this file is changed for another subproject. Check that it still "
                                 "suits %s",
                                 path_name(project->documents[0]->path)));
        }
    }
}

// patch and git refuse a path with "..", so they must run in a folder that has every changed file.
static const char *common_folder(const Changes *changes, const char *folder)
{
    for (size_t i = 0; i < changes->paths.count; i++) {
        const Document *document = table_get(&changes->by_path, changes->paths.word[i]);
        while (document->edit_count > 0 && !path_below(document->path, folder)) {
            if (!strchr(folder, '/') || equal(folder, "/"))
                fail("%s is on another drive than the project, so one patch cannot change both",
                     document->path);
            folder = path_folder(folder);
        }
    }
    return folder;
}

static void print_patch(Tree *tree, const Changes *changes, const Project *top)
{
    const char *folder = common_folder(changes, top->folder);
    const Sources *sources = &tree->context.sources;
    sources_modernize(&tree->context.sources, folder);
#ifdef _WIN32
    _setmode(_fileno(stdout), _O_BINARY);
#endif
    for (size_t i = 0; i < changes->paths.count; i++)
        fputs(patch_of(table_get(&changes->by_path, changes->paths.word[i]), folder), stdout);
    for (size_t i = 0; i < sources->document_count; i++)
        fputs(patch_of(sources->documents[i], folder), stdout);
    if (fflush(stdout) != 0 || ferror(stdout))
        die("write", "the patch");

    if (!equal(folder, top->folder))
        fprintf(stderr,
                "migrate: note: the patch changes a file outside the project's folder, so apply it "
                "in %s\n",
                folder);
    if (!tree->context.cuda_pri)
        fputs("migrate: note: CONFIG += cuda needs qmake-cuda to be installed, or its features "
              "folder in QMAKEFEATURES\n",
              stderr);
}

int main(int count, char **arguments)
{
    program_name = "migrate";
    if (count != 4)
        fail("run scripts/migrate, with a .pro file");
    if (!os_status(arguments[3]).is_file || !matches(lower_case(arguments[3]), "*.pro *.pri"))
        fail("%s is not a .pro file. Name the one that you open in Qt Creator or give to qmake",
             arguments[3]);

    Tree tree = { .context.architectures = read_architectures(arguments[2]) };
    load_tree(&tree, path_clean(os_real_path(arguments[3])));
    const Project *top = tree.migrations[0].project;
    tree.context.cuda_pri = included_copy(path_clean(os_real_path(arguments[1])), top->folder);

    // The subprojects with a recipe come first, so that they decide about the files that they
    // share.
    Migration *movable = NULL;
    size_t movable_count = 0, recipes = 0;
    for (Migration *migration = tree.migrations; migration < tree.migrations + tree.count;
         migration++) {
        if (!find_rules(migration))
            continue;
        APPEND(movable, movable_count) = *migration;
        if (has_recipe(migration)) {
            movable[movable_count - 1] = movable[recipes];
            movable[recipes++] = *migration;
        }
        sources_collect(&tree.context.sources, migration->project);
    }

    Changes changes = { 0 };
    for (size_t i = 0; i < movable_count; i++) {
        if (recipes > 0 && migrate(movable + i))
            add_changes(&changes, movable[i].project);
        note_other_uses_of_nvcc(movable + i);
    }
    if (recipes > 0)
        print_patch(&tree, &changes, top);
    else
        fputs("migrate: note: there is no recipe that can be moved, so the patch is empty\n",
              stderr);
    return 0;
}
