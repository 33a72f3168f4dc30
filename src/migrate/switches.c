// Writes what takes the rules' place, under the conditions that the project put on them. Conditions
// that only choose between forms of one rule, for debug and release or for two platforms, fall
// away.
#include "migration.h"

#include "base/path.h"

#include <string.h>

typedef enum { OnBuildType, OnPlatform, OnOther } Dependence;

static Dependence dependence_of(const Statement *statement)
{
    Dependence dependence = is_else(statement) && statement->previous
            ? dependence_of(statement->previous)
            : OnBuildType;
    const Words words = words_split(statement->condition, BLANKS ":|!(),", NoQuoting);
    for (size_t i = 0; i < words.count && dependence != OnOther; i++) {
        if (matches(words.word[i],
                    "win32* win64 windows msvc unix linux* mac macx* macos osx darwin"))
            dependence = OnPlatform;
        else if (!matches(words.word[i], "else CONFIG debug release DebugBuild ReleaseBuild"))
            dependence = OnOther;
    }
    return dependence;
}

static bool covers_several_platforms(Statements statements)
{
    const Statement *first = NULL;
    FOR_EACH (statement, statements) {
        const Statement *scope = statement;
        while (scope && dependence_of(scope) != OnPlatform)
            scope = scope->parent;
        if (first && scope && !equal(scope->condition, first->condition))
            return true;
        first = first ? first : scope;
    }
    return false;
}

// The places from which one line does the work of all these statements: the last for each scope.
static Statements places_for(Statements statements)
{
    const Dependence ignored = covers_several_platforms(statements) ? OnPlatform : OnBuildType;
    Statements places = { 0 };
    FOR_EACH (statement, statements) {
        Statement *place = statement;
        if (dependence_of(place) <= ignored) {
            while (place->parent && dependence_of(place->parent) <= ignored)
                place = place->parent;
        }
        const bool has_condition = dependence_of(place) > ignored;
        size_t i = 0;
        while (i < places.count
               && (has_condition || places.item[i]->parent != place->parent
                   || places.item[i]->document != place->document
                   || dependence_of(places.item[i]) > ignored))
            i++;
        if (i == places.count)
            statements_add(&places, place);
        else if (place->start > places.item[i]->start)
            places.item[i] = place;
    }
    return places;
}

// Adds a line that runs whenever this statement did.
static void add_in_place(Statement *statement, const char *line)
{
    bool has_values = false;
    FOR_EACH_VALUE (value, statement)
        has_values |= !value->is_dropped;
    if (statement->is_removed || !has_values) {
        statement->is_removed = true;
        words_add_once(&statement->instead, line);
        return;
    }
    const char *condition = statement->condition;
    while (is_else(statement->next))
        statement = statement->next;
    words_add_once(&statement->after, *condition ? format("%s: %s", condition, line) : line);
}

static void add_at(Statement *place, bool keeps_condition, const char *line)
{
    if (keeps_condition && place->kind != Scope) {
        add_in_place(place, line);
        return;
    }
    while (is_else(place->next))
        place = place->next;
    words_add_once(&place->after, line);
}

static void add_for_all(Statements statements, const char *line)
{
    const Dependence ignored = covers_several_platforms(statements) ? OnPlatform : OnBuildType;
    const Statements places = places_for(statements);
    FOR_EACH (place, places)
        add_at(place, dependence_of(place) > ignored, line);
}

static void turn_on(const Migration *migration, Statements statements, const char *switches)
{
    const char *pri = migration->context->cuda_pri;
    if (pri && statements.count > 0) {
        const char *path = relative_path(path_folder(statements.item[0]->document->path), pri);
        add_for_all(statements,
                    format(strpbrk(path, " (),") ? "include(\"%s\")" : "include(%s)", path));
    }
    if (!pri || *switches)
        add_for_all(statements,
                    format("CONFIG += %s", pri ? switches + 1 : format("cuda%s", switches)));
}

static bool encloses(const Statement *scope, const Statement *statement)
{
    while (statement && statement != scope)
        statement = statement->parent;
    return statement == scope;
}

static size_t position_of(const Project *project, const Statement *statement)
{
    size_t position = 0;
    while (project->statements.item[position] != statement)
        position++;
    return position;
}

static bool is_assigned_after(const Project *project, const char *name, const Statement *statement)
{
    const Variable *variable = table_get(&project->variables, name);
    const Statements assignments = variable ? variable->assignments : (Statements){ 0 };
    return assignments.count > 0
            && position_of(project, assignments.item[assignments.count - 1])
            > position_of(project, statement);
}

// Whether the values in a line are known by the time of this statement.
static bool can_stand_at(const Project *project, const char *line, const Statement *statement)
{
    const char *at = strchr(line, '='), *end = line + strlen(line);
    for (const char *name; (name = take_name(&at, end));) {
        if (is_assigned_after(project, name, statement))
            return false;
    }
    return true;
}

// A line that one rule needs, for one of the assignments to its fields.
typedef struct
{
    const Rule *rule;
    Statement *field;
    const char *line;
} Need;

// One line serves if all the rules need the same. Otherwise each goes where its conditions hold.
static void add_needs(const Project *project, Statements registrations, const Need *needs,
                      size_t count)
{
    bool are_same = true;
    for (size_t i = 1; i < count; i++)
        are_same &= equal(needs[i].line, needs[0].line);
    for (const Need *need = needs; need < needs + count; need++) {
        if (!*need->line)
            continue;
        // A field counts where its rule is in use, which may be a narrower scope than its own.
        Statements places = { 0 };
        FOR_EACH (registration, need->rule->registrations) {
            if (!*need->field->condition && encloses(need->field->parent, registration))
                statements_add(&places, registration);
        }
        const Statement *last = need->rule->registrations.item[need->rule->registrations.count - 1];
        const bool can_move = position_of(project, need->field) < position_of(project, last)
                || can_stand_at(project, need->line, last);
        if (can_move && are_same && (places.count > 0 || count > 1)) {
            add_for_all(registrations, need->line);
        } else if (!can_move || places.count == 0) {
            add_in_place(need->field, need->line);
        } else {
            FOR_EACH (place, places)
                add_in_place(place, need->line);
        }
    }
}

// A list simply takes the name CUDA_SOURCES, if it is the only one and no other file or rule knows
// it.
static bool can_rename_list(Project *project, const Variable *list, const Statement *input)
{
    if (is_builtin(list->name) || project_variable(project, "CUDA_SOURCES")->assignments.count > 0)
        return false;
    FOR_EACH (statement, project->statements) {
        const bool is_input = ends_with(statement->name, ".input");
        const bool names_list =
                strstr(between(statement->start, statement->end), list->name) != NULL;
        if (names_list
            && (statement->document != input->document || (is_input && !statement->is_removed)))
            return false;
        if (is_input && statement->is_removed && !(names_list && statement->value_count == 1)
            && project_values(project, statement->values ? statement->values[0].text : "").count
                    > 0)
            return false;
    }
    return input->document == project->documents[0];
}

// The line that hands a rule's sources to qmake-cuda, or nothing if that is done in another way.
static const char *source_line(Project *project, const Statement *input)
{
    Words lists = { 0 };
    FOR_EACH_VALUE (value, input) {
        Variable *list = project_variable(project, value->text);

        list->is_setting = true;
        if (equal(list->name, "CUDA_SOURCES"))
            continue;
        if (can_rename_list(project, list, input))
            list->new_name = "CUDA_SOURCES";
        // qmake reads a rule's input last of all.
        else if (is_assigned_after(project, list->name, input))
            words_add_once(&project->last_lines, format("CUDA_SOURCES += $$%s", list->name));
        else
            words_add(&lists, format("$$%s", list->name));
    }
    return lists.count > 0 ? format("CUDA_SOURCES += %s", words_join(lists, " ")) : "";
}

// NVCCFLAGS is for all sources, where each rule had its own options.
static void note_merged_options(Project *project, const Need *options, size_t count)
{
    for (const Need *need = options + 1; need < options + count; need++) {
        const char *inputs =
                words_join(project_values(project, format("%s.input", need->rule->name)), " ");
        const char *first =
                words_join(project_values(project, format("%s.input", options->rule->name)), " ");
        if (!equal(inputs, first) && !equal(need->line, options->line))
            document_note(need->field->document, need->field->start,
                          format("%s and %s had different options, and now each gets those of both",
                                 first, inputs));
        else if (need->rule == need[-1].rule && need->field->operation == '=' && *need[-1].line
                 && *need->line && !equal(need->line, need[-1].line) && !*need[-1].field->condition
                 && encloses(need[-1].field->parent, need->field))
            document_note(
                    need->field->document, need->field->start,
                    "this command replaced the one above, but its options are now added to those");
    }
}

void replace_rules(Migration *migration)
{
    Project *project = migration->project;
    Statements registrations = { 0 };
    Need *options = NULL, *sources = NULL;
    size_t option_count = 0, source_count = 0;
    bool links_device_code = false;
    for (const Rule *rule = migration->rules; rule < migration->rules + migration->rule_count;
         rule++) {
        links_device_code |= rule->kind == LinksDeviceCode;
        if (rule->kind != Compiles)
            continue;
        FOR_EACH (registration, rule->registrations)
            statements_add(&registrations, registration);
        FOR_EACH (command, rule->commands) {
            const char *own = own_options(migration, command);
            APPEND(options, option_count) =
                    (Need){ rule, command, *own ? format("NVCCFLAGS += %s", own) : "" };
        }
    }
    for (const Rule *rule = migration->rules; rule < migration->rules + migration->rule_count;
         rule++) {
        FOR_EACH (input, project_variable(project, format("%s.input", rule->name))->assignments) {
            if (rule->kind == Compiles)
                APPEND(sources, source_count) = (Need){ rule, input, source_line(project, input) };
        }
    }

    const bool is_archive = words_contain(project_values(project, "TEMPLATE"), "lib")
            && words_last_match(project_values(project, "CONFIG"), "static staticlib");
    turn_on(migration, registrations,
            format("%s%s", migration->needs_rdc ? " cuda_rdc" : "",
                   links_device_code && is_archive ? " cuda_self_contained" : ""));
    add_needs(project, registrations, sources, source_count);
    add_needs(project, registrations, options, option_count);
    note_merged_options(project, options, option_count);
}

void link_runtime(Migration *migration, Statements changed)
{
    turn_on(migration, changed, "");
    add_for_all(changed, "CUDA_LIBS += cudart_static");
}
