// Finds the variables that only the recipe read, as a garbage collector would: those that the
// removed text leads to, less those that the remaining text leads to.
#include "migration.h"

#include <string.h>

// These go when nothing reads them, even if the recipe did not either.
#define RECIPE_VARIABLES                                                                         \
  "CUDA_DIR CUDA_SDK CUDA_INC CUDA_LIBS CUDA_OBJECTS_DIR SYSTEM_NAME SYSTEM_TYPE MSVCRT_LINK_* " \
  "NVCCFLAGS NVCCFLAGS_DEBUG NVCCFLAGS_RELEASE NVCC_OPTIONS CUDA_BIN_PATH CUDA_INC_PATH CU_DIR " \
  "QMAKE_CU* QMAKE_*_CU"

// The variables that a text names.
static Words names_in(const Project *project, const char *text)
{
    Words names = { 0 };
    for (const char *end = text + strlen(text), *name; (name = take_name(&text, end));) {
        if (table_get(&project->variables, name))
            words_add(&names, name);
    }
    return names;
}

// Those in the conditions under which a statement runs.
static Words names_in_conditions(const Project *project, const Statement *statement)
{
    Words names = { 0 };
    for (; statement; statement = is_else(statement) && statement->previous ? statement->previous
                                                                            : statement->parent)
        words_add_all(&names, names_in(project, statement->condition));
    return names;
}

static Words names_in_body(const Project *project, const Statement *statement, bool are_dropped)
{
    if (statement->kind == Call)
        return names_in(project, between(statement->body, statement->end));
    Words names = { 0 };
    FOR_EACH_VALUE (value, statement) {
        if ((value->is_dropped || value->replacement) == are_dropped)
            words_add_all(&names, names_in(project, value->text));
    }
    return names;
}

static Words all_names(const Project *project, const Statement *statement)
{
    return words_concat(names_in_conditions(project, statement),
                        words_concat(names_in_body(project, statement, false),
                                     names_in_body(project, statement, true)));
}

static void mark_serving(Project *project, Words names)
{
    for (size_t i = 0; i < names.count; i++) {
        Variable *variable = project_variable(project, names.word[i]);
        if (variable->serves_recipe || is_builtin(variable->name))
            continue;
        variable->serves_recipe = true;
        FOR_EACH (assignment, variable->assignments)
            mark_serving(project, all_names(project, assignment));
    }
}

static bool is_emptied(const Statement *statement)
{
    FOR_EACH_VALUE (value, statement) {
        if (!value->is_dropped)
            return false;
    }
    return statement->value_count > 0;
}

static void mark_used(Project *project, Words names);

static void mark_read_by(Project *project, const Statement *statement)
{
    if (statement->is_removed || is_emptied(statement))
        return;
    mark_used(project, names_in_conditions(project, statement));
    mark_used(project, names_in_body(project, statement, false));
}

static void mark_used(Project *project, Words names)
{
    for (size_t i = 0; i < names.count; i++) {
        Variable *variable = project_variable(project, names.word[i]);
        if (variable->is_used)
            continue;
        variable->is_used = true;
        FOR_EACH (assignment, variable->assignments)
            mark_read_by(project, assignment);
    }
}

static bool is_message(const Statement *statement)
{
    return statement->kind == Call && matches(statement->name, "message warning error log");
}

void find_used_variables(Project *project)
{
    for (size_t i = 0; i < project->variable_names.count; i++) {
        Variable *variable = project_variable(project, project->variable_names.word[i]);
        variable->is_used = false;
        if (matches(variable->name, RECIPE_VARIABLES " CUDA_ARCH"))
            mark_serving(project, WORDS(variable->name));
    }
    FOR_EACH (statement, project->statements) {
        if (statement->is_removed)
            mark_serving(project, all_names(project, statement));
        else if (statement->kind == Assignment)
            mark_serving(project, names_in_body(project, statement, true));
    }

    FOR_EACH (statement, project->statements) {
        const Variable *assigned =
                statement->kind == Assignment ? project_variable(project, statement->name) : NULL;
        if (assigned && assigned->is_setting)
            mark_used(project, WORDS(assigned->name));
        else if (assigned ? !assigned->serves_recipe
                                 && !equal(assigned->name, "QMAKE_EXTRA_VARIABLES")
                          : statement->kind == Call && !is_message(statement))
            mark_read_by(project, statement);
        if (statement->instead.count > 0)
            mark_used(project, names_in_conditions(project, statement));
        if (statement->after.count > 0)
            mark_used(project, names_in_conditions(project, statement->parent));
        const Words lines = words_concat(statement->instead, statement->after);
        for (size_t i = 0; i < lines.count; i++)
            mark_used(project, names_in(project, lines.word[i] + strcspn(lines.word[i], "=")));
    }
}

static bool is_unused(const Variable *variable)
{
    return variable->serves_recipe && !variable->is_used;
}

static bool has_gone(Project *project, const char *name)
{
    const Variable *variable = project_variable(project, name);
    FOR_EACH (assignment, variable->assignments) {
        if (!assignment->is_removed)
            return false;
    }
    return variable->assignments.count > 0 ? !is_builtin(name) || ends_with(name, ".commands")
                                           : matches(name, RECIPE_VARIABLES);
}

static void remove_assignments(const Variable *variable)
{
    const bool is_option_list =
            matches(variable->name, "NVCCFLAGS* NVCC_OPTIONS") && !variable->is_setting;
    bool has_values = matches(variable->name, "QMAKE_*FLAGS*")
            && !matches(variable->name, "QMAKE_LFLAGS_* QMAKE_CU*");
    FOR_EACH (statement, variable->assignments) {
        if (is_unused(variable) && is_option_list && statement->value_count > 0
            && !is_emptied(statement))
            document_note(statement->document, statement->start,
                          "the recipe never gave these options to nvcc, so they are removed");
        // An empty "=" still takes away what the variable had.
        if (is_unused(variable)
            || (is_emptied(statement) && (statement->operation != '=' || !has_values)))
            statement->is_removed = true;
        has_values |= !statement->is_removed;
    }
}

void remove_unused_variables(Project *project)
{
    find_used_variables(project);
    FOR_EACH (statement, project_variable(project, "QMAKE_EXTRA_VARIABLES")->assignments) {
        FOR_EACH_VALUE (value, statement)
            value->is_dropped = is_unused(project_variable(project, value->text));
    }
    for (size_t i = 0; i < project->variable_names.count; i++)
        remove_assignments(project_variable(project, project->variable_names.word[i]));
    FOR_EACH (statement, project->statements) {
        const Words names = is_message(statement) ? all_names(project, statement) : (Words){ 0 };
        for (size_t i = 0; i < names.count; i++)
            statement->is_removed |= has_gone(project, names.word[i]);
    }
}
