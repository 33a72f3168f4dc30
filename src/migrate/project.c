#include "project.h"

#include "base/path.h"
#include "os.h"

#include <string.h>

// Limits on one expansion, which could otherwise grow without end.
enum { MostAlternatives = 4096, MostSubstitutions = 24 };

void statements_add(Statements *list, Statement *statement)
{
    list->item = resize(list->item, (list->count + 1) * sizeof(Statement *));
    list->item[list->count++] = statement;
}

bool is_builtin(const char *name)
{
    return matches(name,
                   "QMAKE_* *.* *PWD* TARGET TEMPLATE VERSION CONFIG QT QT_* DESTDIR OBJECTS_DIR "
                   "MOC_DIR UI_DIR RCC_DIR INCLUDEPATH DEPENDPATH VPATH LIBS LIBS_PRIVATE LIBPATH "
                   "PKGCONFIG DEFINES SOURCES HEADERS FORMS RESOURCES OBJECTS OTHER_FILES "
                   "DISTFILES INSTALLS *_TARGETDEPS PRECOMPILED_HEADER")
            && !matches(name, "QMAKE_CU* QMAKE_NVCC* QMAKE_*_CU");
}

bool all_match(Words words, const char *patterns)
{
    for (size_t i = 0; i < words.count; i++) {
        if (!matches(words.word[i], patterns))
            return false;
    }
    return words.count > 0;
}

Variable *project_variable(Project *project, const char *name)
{
    Variable *variable = (Variable *)table_get(&project->variables, name);
    if (!variable) {
        variable = resize(NULL, sizeof *variable);
        *variable = (Variable){ .name = name };
        table_set(&project->variables, name, variable);
        words_add(&project->variable_names, name);
    }
    return variable;
}

// The name in the "$$NAME" or "$${NAME}" that starts here, or null.
static const char *reference_at(const char *at, const char **end)
{
    if (!starts_with(at, "$$"))
        return NULL;
    const bool has_braces = at[2] == '{';
    const char *start = at + 2 + has_braces;
    for (*end = start; is_name_character(**end) || **end == '.';)
        ++*end;
    if (*end == start || **end == '(' || (has_braces && **end != '}'))
        return NULL;
    const char *name = between(start, *end);
    *end += has_braces;
    return name;
}

// The list of the loop around the statement that has this variable, or null.
static const char *loop_list(const Statement *statement, const char *name)
{
    for (; statement; statement = statement->parent) {
        const char *loop = strstr(replaced(statement->condition, " ", ""), format("for(%s,", name));
        if (loop) {
            loop = strchr(loop, ',') + 1;
            return between(loop, loop + strcspn(loop, ")"));
        }
    }
    return NULL;
}

Variable *project_looped(Project *project, const Statement *statement, const char *text)
{
    for (const char *end; (text = strstr(text, "$$")); text++) {
        const char *name = reference_at(text, &end);
        if (name && loop_list(statement, name))
            return project_variable(project, loop_list(statement, name));
    }
    return NULL;
}

Variable *project_listed(Project *project, const char *text)
{
    text = replaced(text, "\"", "");
    const char *end = NULL, *name = reference_at(text, &end);
    if (name && !*end)
        return project_variable(project, name);
    if (!matches(text, "$$join(*) $(EXPORT_*)"))
        return NULL;
    end = *text == '$' && text[1] == '$' ? text + strlen("$$join(") : text;
    name = take_name(&end, end + strlen(end));
    return name && strchr(",) ", *end) ? project_variable(project, name) : NULL;
}

// Takes off quotes and the functions that only respell a path, and fills in the folders.
static const char *plain_text(const Project *project, const Statement *statement, const char *text)
{
    if (matches(text, "$(EXPORT_*)"))
        text = format("$$%s", between(text + strlen("$(EXPORT_"), strchr(text, ')')));
    text = replaced(replaced(replaced(text, "\\\"", ""), "\"", ""), "'", "");
    text = replaced(replaced(text, "\\\\", "/"), "\\", "/");
    const Words wrappers = WORDS("$$quote(", "$$shell_quote(", "$$system_quote(", "$$shell_path(",
                                 "$$system_path(", "$$clean_path(", "$$absolute_path(");
    for (size_t i = 0; i < wrappers.count; i++) {
        const char *call = strstr(text, wrappers.word[i]), *close = strrchr(text, ')');
        if (call && close > call && !strchr(call, ','))
            text = format("%s%s%s", between(text, call),
                          between(call + strlen(wrappers.word[i]), close), close + 1);
    }
    const char *here = path_folder(statement->document->path);
    text = replaced(replaced(text, "$${PWD}", here), "$$PWD", here);
    text = replaced(text, "$${_PRO_FILE_PWD_}", project->folder);
    return replaced(replaced(text, "$$_PRO_FILE_PWD_", project->folder), "$$system(pwd)", here);
}

static void expand(Project *project, const Statement *statement, const char *text, int depth,
                   Words *results);

static Words expand_variable(Project *project, Variable *variable, int depth)
{
    Words values = { 0 };
    variable->is_busy = true;
    FOR_EACH (assignment, variable->assignments) {
        FOR_EACH_VALUE (value, assignment) {
            if (adds_values(assignment))
                expand(project, assignment, plain_text(project, assignment, value->text), depth,
                       &values);
        }
    }
    variable->is_busy = false;
    return values;
}

static void expand(Project *project, const Statement *statement, const char *text, int depth,
                   Words *results)
{
    static int steps;
    steps = depth == 0 ? 0 : steps + 1;
    const bool may_go_on = depth < MostSubstitutions && steps < MostAlternatives;
    for (const char *at = text, *end; may_go_on && (at = strstr(at, "$$")); at++) {
        const char *name = reference_at(at, &end);
        if (!name)
            continue;
        const char *list = loop_list(statement, name);
        Variable *variable = project_variable(project, list ? list : name);
        if (variable->assignments.count == 0 || variable->is_busy)
            continue;
        const Words values = expand_variable(project, variable, depth + 1);
        Words tails = { 0 };
        expand(project, statement, end, depth + 1, &tails);
        for (size_t i = 0; i < values.count * tails.count && i < MostAlternatives; i++)
            words_add(results,
                      format("%s%s%s", between(text, at), values.word[i / tails.count],
                             tails.word[i % tails.count]));
        if (values.count > 0)
            return;
    }
    words_add(results, text);
}

Words project_expand(Project *project, const Statement *statement, const char *text)
{
    Words results = { 0 };
    expand(project, statement, plain_text(project, statement, text), 0, &results);
    return results;
}

Words project_values(Project *project, const char *name)
{
    return expand_variable(project, project_variable(project, name), 0);
}

static void load_file(Project *project, const char *path);

static void load_includes(Project *project, const Statement *statement)
{
    const char *text = statement->kind == Call ? between(statement->start, statement->end)
                                               : statement->condition;
    const char *call = strstr(replaced(text, "include (", "include("), "include(");
    if (!call)
        return;
    const char *start = call + strlen("include("), *end = start += strspn(start, " \t");
    for (int depth = 0; *end && (depth > 0 || !strchr(",)", *end)); end++)
        depth += (*end == '(') - (*end == ')');
    while (end > start && end[-1] == ' ')
        end--;

    const Words paths = project_expand(project, statement, between(start, end));
    bool is_found = false;
    for (size_t i = 0; i < paths.count; i++) {
        const char *path =
                path_clean(path_join(path_folder(statement->document->path), paths.word[i]));
        if (!os_status(path).is_file)
            continue;
        is_found = true;
        // qmake-cuda's own cuda.pri is no part of the project.
        if (!os_status(path_join(path_folder(path), "features/cuda_toolkit.prf")).is_file)
            load_file(project, os_real_path(path));
    }
    if (!is_found)
        document_note(statement->document, statement->start,
                      "the included file was not found, so a recipe in it would be missed");
}

static void load_file(Project *project, const char *path)
{
    path = path_clean(path);
    for (size_t i = 0; i < project->document_count; i++) {
        if (equal(project->documents[i]->path, path))
            return;
    }
    Document *document = document_read(path);
    if (!document)
        fail("%s is not text that qmake can read. If it is UTF-16, save it as UTF-8", path);
    project->documents =
            resize(project->documents, (project->document_count + 1) * sizeof(Document *));
    project->documents[project->document_count++] = document;
    for (Statement *at = parse_statements(document); at; at = following(at)) {
        statements_add(&project->statements, at);
        if (at->kind == Assignment)
            statements_add(&project_variable(project, at->name)->assignments, at);
        load_includes(project, at);
    }
}

Project *project_load(const char *path)
{
    Project *project = resize(NULL, sizeof *project);
    *project = (Project){ .folder = path_folder(path) };
    load_file(project, path);
    return project;
}

static void add_subproject(Project *project, const Statement *statement, const Value *value,
                           const char *entry, Words *files)
{
    Words places = words_concat(project_values(project, format("%s.file", entry)),
                                project_values(project, format("%s.subdir", entry)));
    if (places.count == 0)
        places = WORDS(entry);
    for (size_t i = 0; i < places.count; i++) {
        const char *path = path_clean(path_join(project->folder, places.word[i]));
        if (os_status(path).is_folder)
            path = format("%s/%s.pro", path, path_name(path));
        if (os_status(path).is_file)
            words_add(files, path_clean(os_real_path(path)));
        else
            document_note(statement->document, value->start,
                          format("the subproject %s was not found", entry));
    }
}

Words project_subprojects(Project *project)
{
    Words files = { 0 };
    const Statements assignments = project_variable(project, "SUBDIRS")->assignments;
    FOR_EACH (statement, assignments) {
        FOR_EACH_VALUE (value, statement) {
            const Words entries = project_expand(project, statement, value->text);
            for (size_t i = 0; i < entries.count && adds_values(statement); i++)
                add_subproject(project, statement, value, entries.word[i], &files);
        }
    }
    return files;
}
