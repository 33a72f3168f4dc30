// The toolkit's folders and libraries, as a recipe names them. qmake-cuda finds both by itself.
#include "migration.h"

#include "base/path.h"

#include <string.h>

#define SEARCHED_AND_LINKED                                                                    \
  "INCLUDEPATH DEPENDPATH QMAKE_INCDIR QMAKE_LIBDIR LIBPATH QMAKE_RPATHDIR LIBS LIBS_PRIVATE " \
  "QMAKE_LIBS QMAKE_LFLAGS* QMAKE_CXXFLAGS* QMAKE_CFLAGS* OBJECTS PRE_TARGETDEPS QMAKE_CLEAN"
// The patterns below are for lower case.
#define USUAL_ROOTS                                                                              \
  "*/usr/local/cuda */usr/local/cuda-* */opt/cuda */opt/cuda-* /usr/lib/cuda /usr/include/cuda " \
  "/usr/lib/nvidia-cuda-toolkit /developer/nvidia/cuda* *:/*cuda/v*.* *:/cuda $*(cuda_path*) "   \
  "$*(cuda_home) $*(cuda_root) $*(cuda_dir) $*(cuda_inc_*) $*(cuda_lib_*) $*{cuda_path} "        \
  "$*{cuda_home} $$cuda_dir $${cuda_dir} $$cuda_path"
// Where the toolkit is in one of these, so is much else.
#define SHARED_ROOTS "/usr /usr/local"
#define LIBRARY_FILES "*.lib *.a *.so *.so.* *.dylib"
#define TOOLKIT_FOLDERS                                                                      \
  "/bin /include /include/cuda /include/cccl /include/crt /lib /lib64 /lib*/stubs /lib/x64 " \
  "/lib/win32 /lib/win64 /lib/$$* /lib/*-linux-gnu /targets/*/include /targets/*/lib"
#define SAMPLES_FOLDERS "*/common/inc */shared/inc */common/lib* */shared/lib* */c/lib"
#define RUNTIME_LIBRARIES "cudart cudart_static cudadevrt culibos cutil* shrutil* nvtoolsext*"
#define OTHER_LIBRARIES "cuda cublas* cufft* curand* cusparse* cusolver* npp* nvrtc* nvjpeg*"
// A recipe that was copied from Visual Studio's command line has these.
#define WINDOWS_LIBRARIES \
  "kernel32 user32 gdi32 winspool comdlg32 advapi32 shell32 ole32 oleaut32 uuid odbc32 odbccp32"

static bool is_in_project(const Project *project, const char *path)
{
    // Qt Creator's "Add Library" reaches the system's folders by climbing from $$PWD.
    if (matches(path, "*../usr/* *../opt/*"))
        return false;
    for (size_t i = 0; i < project->document_count; i++) {
        if (path_below(path, lower_case(path_folder(project->documents[i]->path))))
            return true;
    }
    return !matches(path, "/* $* *:/* ~*");
}

static const char *normal_path(const char *path)
{
    return path_tidy(lower_case(path));
}

void find_toolkit_roots(Migration *migration)
{
    Project *project = migration->project;
    const Words names = WORDS("CUDA_DIR", "CUDA_PATH", "CUDA_HOME", "CUDA_ROOT");
    for (size_t i = 0; i < names.count; i++) {
        const Words paths = project_values(project, names.word[i]);
        for (size_t j = 0; j < paths.count; j++) {
            if (!is_in_project(project, normal_path(paths.word[j])))
                words_add(&migration->toolkit_roots, normal_path(paths.word[j]));
        }
    }
    for (size_t i = 0; i < migration->rule_count; i++) {
        const Words words =
                project_values(project, format("%s.commands", migration->rules[i].name));
        for (size_t j = 0; j < words.count; j++) {
            const char *path = normal_path(words.word[j]);
            if (matches(path, "*/bin/nvcc */bin/nvcc.exe"))
                words_add(&migration->toolkit_roots, path_folder(path_folder(path)));
        }
    }
}

// What follows the toolkit's root in a path, or null.
static const char *below_toolkit(const Migration *migration, const char *path)
{
    const char *rest = NULL;
    for (const char *end = path + (*path != '\0');; end++) {
        end += strcspn(end, "/");
        const char *root = between(path, end);
        if (words_contain(migration->toolkit_roots, root) || matches(root, USUAL_ROOTS))
            rest = end;
        if (!*end || (rest == end && !matches(root, SHARED_ROOTS)))
            return rest;
    }
}

static bool is_toolkit_folder(const Migration *migration, const char *path, const char *written)
{
    const char *rest = below_toolkit(migration, path);
    if (matches(path, LIBRARY_FILES))
        return false;
    const bool is_shared = rest && matches(between(path, rest), SHARED_ROOTS);
    if (rest && (!*rest || matches(rest, TOOLKIT_FOLDERS)))
        return !starts_with(path, "/usr/local/") || !is_shared;
    // No toolkit since 11.6 has the samples.
    if (rest && !is_shared && matches(rest, "/lib/* /lib64/* /samples " SAMPLES_FOLDERS))
        return true;
    const char *both = format("%s %s", lower_case(written), path);
    return !migration->context->sources.need_samples && !is_in_project(migration->project, path)
            && (matches(path, SAMPLES_FOLDERS) || matches(written, "*CUDA_SDK*/lib"))
            && matches(both, "*cuda*sdk* *cuda*sample* *nvidia*sdk* *nvidia_cuda*");
}

static const char *without_option(const char *word)
{
    const Words options =
            WORDS("-I", "-L", "-isystem", "/LIBPATH:", "-Wl,-rpath,", "-Wl,-rpath=", "-Wl,-R");
    for (size_t i = 0; i < options.count; i++) {
        if (starts_with(word, options.word[i]))
            return word + strlen(options.word[i]);
    }
    return word;
}

bool is_toolkit_path(Migration *migration, const Statement *statement, const char *text)
{
    const Words paths = project_expand(migration->project, statement, text);
    for (size_t i = 0; i < paths.count; i++) {
        if (!is_toolkit_folder(migration, normal_path(without_option(paths.word[i])), text))
            return false;
    }
    return true;
}

// The name in -lNAME, or in the path of one of the toolkit's files. Otherwise null.
static const char *library_name(const Migration *migration, const char *word)
{
    if (starts_with(word, "-l"))
        return word + strlen("-l");
    const char *path = normal_path(word), *name = path_name(word);
    if (!matches(path, LIBRARY_FILES))
        return NULL;
    name = between(name + (starts_with(name, "lib") ? strlen("lib") : 0), strchr(name, '.'));
    const char *rest = below_toolkit(migration, path);
    if (rest && starts_with(rest, "/lib") && !matches(between(path, rest), SHARED_ROOTS))
        return name;
    const bool is_known = matches(lower_case(name), RUNTIME_LIBRARIES " " OTHER_LIBRARIES);
    return is_known && (rest || !strchr(path, '/')) ? name : NULL;
}

static bool is_needless(Migration *migration, const char *word)
{
    const char *library = equal(word, "cudart") ? word : library_name(migration, word);
    if (library)
        return matches(lower_case(library), RUNTIME_LIBRARIES)
                || (equal(library, "cuda") && !migration->context->sources.call_driver);
    // Recipes hide Qt's C runtime from the linker, since nvcc would use another one.
    if (matches(lower_case(word), "/nodefaultlib:msvcrt*"))
        return !words_last_match(project_values(migration->project, "QMAKE_CXXFLAGS_RELEASE"),
                                 "*MT");
    return matches(path_name(word), words_join(migration->outputs, " "));
}

static bool keeps_toolkit_value(Migration *migration, Statement *statement, Value *value,
                                const char *prefix)
{
    Project *project = migration->project;
    Variable *list = project_looped(project, statement, value->text);
    if (list && !is_builtin(list->name) && matches(value->text, "-l$$* -L$$* -I$$* $$*")
        && !strchr(value->text, '/'))
        return drop_toolkit_values(migration, list, between(value->text, strchr(value->text, '$')));
    if (is_toolkit_path(migration, statement, value->text))
        return false;
    list = project_listed(project, value->text);
    if (list && !is_builtin(list->name))
        return drop_toolkit_values(migration, list,
                                   matches(value->text, "$$join(*-l*") ? "-l" : prefix);

    const Words words = project_expand(project, statement, format("%s%s", prefix, value->text));
    bool is_needed = false;
    for (size_t i = 0; i < words.count; i++)
        is_needed |= !is_needless(migration, words.word[i]);
    const char *library = library_name(migration, words.word[0]);
    if (is_needed && library && !starts_with(words.word[0], "-l"))
        value->replacement = format("-l%s", library);
    return is_needed;
}

// Gives the libraries of Windows a line of their own, so that the list that they shared can go.
static void move_windows_libraries(Statement *statement)
{
    Words libraries = { 0 };
    FOR_EACH_VALUE (value, statement) {
        if (!value->is_dropped && matches(value->text, WINDOWS_LIBRARIES))
            words_add(&libraries, format("-l%s", value->text));
    }
    if (*statement->condition || libraries.count < 3)
        return;
    FOR_EACH_VALUE (value, statement)
        value->is_dropped |= matches(value->text, WINDOWS_LIBRARIES);
    words_add(&statement->after, format("win32: LIBS += %s", words_join(libraries, " ")));
}

bool drop_toolkit_values(Migration *migration, Variable *variable, const char *prefix)
{
    if (variable->is_busy)
        return true;
    variable->is_busy = true;
    bool has_values = variable->assignments.count == 0;
    FOR_EACH (statement, variable->assignments) {
        if (equal(prefix, "-l"))
            move_windows_libraries(statement);
        FOR_EACH_VALUE (value, statement) {
            if (value->is_dropped || !adds_values(statement))
                continue;
            value->is_dropped = !keeps_toolkit_value(migration, statement, value, prefix);
            has_values |= !value->is_dropped;
            if (value->is_dropped && value > statement->values
                && matches(value[-1].text, "-L -I -isystem -Wl,-rpath"))
                value[-1].is_dropped = true;
        }
    }
    variable->is_busy = false;
    return has_values;
}

Statements drop_toolkit_paths(Migration *migration)
{
    Project *project = migration->project;
    for (size_t i = 0; i < project->variable_names.count; i++) {
        if (matches(project->variable_names.word[i], SEARCHED_AND_LINKED))
            drop_toolkit_values(migration,
                                project_variable(project, project->variable_names.word[i]), "");
    }
    Statements changed = { 0 };
    FOR_EACH (statement, project->statements) {
        bool has_changed = false;
        FOR_EACH_VALUE (value, statement)
            has_changed |= value->is_dropped || value->replacement;
        if (has_changed && matches(statement->name, SEARCHED_AND_LINKED))
            statements_add(&changed, statement);
    }
    return changed;
}

void settle_reserved_names(Migration *migration)
{
    Project *project = migration->project;
    Variable *libraries = project_variable(project, "CUDA_LIBS");
    FOR_EACH (statement, libraries->assignments) {
        FOR_EACH_VALUE (value, statement) {
            const char *name =
                    lower_case(value->text) + (starts_with(value->text, "-l") ? strlen("-l") : 0);
            if (!statement->is_removed && !value->is_dropped && !value->replacement
                && !matches(name, RUNTIME_LIBRARIES " " OTHER_LIBRARIES))
                libraries->new_name = "PROJECT_CUDA_LIBS";
        }
    }

    Variable *root = project_variable(project, "CUDA_DIR");
    FOR_EACH (statement, root->assignments) {
        if (statement->is_removed || statement->value_count == 0)
            continue;
        const Words paths = project_expand(project, statement, statement->values[0].text);
        if (!words_contain(migration->toolkit_roots, normal_path(paths.word[0])))
            root->new_name = "PROJECT_CUDA_DIR";
        else
            document_note(statement->document, statement->start,
                          "CUDA_DIR stays, since the project reads it elsewhere, and qmake-cuda "
                          "takes the toolkit from there. Without it, the toolkit is searched for, "
                          "and cudaAvailable() tells whether there is one");
    }
}
