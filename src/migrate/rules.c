// Recognises a recipe by what its commands do, since its variables may have any names.
#include "migration.h"

#include "base/path.h"

#include <string.h>

#define COMPILER_LISTS "QMAKE_EXTRA_COMPILERS QMAKE_EXTRA_UNIX_COMPILERS QMAKE_EXTRA_WIN_COMPILERS"
#define RULE_LISTS COMPILER_LISTS " QMAKE_EXTRA_TARGETS QMAKE_EXTRA_UNIX_TARGETS"
#define SEPARATORS "&& || | *; & *$$escape_expand(*"
// What recipes run beside nvcc, to make its folder and to reword its messages.
#define HARMLESS_PROGRAMS                                                                     \
  "echo @echo sed tr grep cat tee true mkdir @mkdir test @test *$(MKDIR) *$(CHK_DIR_EXISTS) " \
  "$$QMAKE_MKDIR*"

bool is_nvcc(const char *word)
{
    word = lower_case(word);
    return matches(word,
                   "nvcc @nvcc */nvcc *nvcc.exe $$nvcc $${nvcc} $*(nvcc) $*{nvcc} $*(cudacxx)")
            || (starts_with(word, "$$system(") && ends_with(word, " nvcc)"));
}

static bool names_nvcc(Project *project, const Statement *statement, const Value *value)
{
    const Words words = project_expand(project, statement, value->text);
    for (size_t i = 0; i < words.count; i++) {
        if (is_nvcc(words.word[i]))
            return true;
    }
    return false;
}

static bool runs_nvcc(Project *project, const Statement *statement)
{
    FOR_EACH_VALUE (value, statement) {
        if (names_nvcc(project, statement, value))
            return true;
    }
    return false;
}

// The end of the simple command that starts at this value.
static Value *command_end(const Statement *statement, Value *value)
{
    while (value < statement->values + statement->value_count && !matches(value->text, SEPARATORS))
        value++;
    return value;
}

// Drops all but nvcc's arguments, if asked to. Returns the first program that does something else.
static const Value *sift_commands(Project *project, Statement *statement, bool drops)
{
    const Value *const last = statement->values + statement->value_count;
    for (Value *first = statement->values, *end; first && first < last; first = end + 1) {
        end = command_end(statement, first);
        Value *arguments = first;
        if (first < end && !matches(first->text, HARMLESS_PROGRAMS)) {
            while (arguments < end && !names_nvcc(project, statement, arguments))
                arguments++;
            // With no nvcc, these are more arguments for the command so far.
            if (arguments == end && first == statement->values && statement->operation != '=')
                arguments = first;
            else if (arguments == end && !ends_with(first->text, ".commands"))
                return first;
        } else {
            arguments = end;
        }
        for (Value *value = first; drops && value <= end && value < last; value++)
            value->is_dropped =
                    value < arguments || value == end || matches(value->text, ">* 1>* 2>*");
    }
    return NULL;
}

static Statements registrations_of(Project *project, const char *name, const char *lists)
{
    Statements found = { 0 };
    FOR_EACH (statement, project->statements) {
        FOR_EACH_VALUE (value, statement) {
            if (equal(value->text, name) && matches(statement->name, lists)
                && adds_values(statement))
                statements_add(&found, statement);
        }
    }
    return found;
}

static Words field(Project *project, const char *rule, const char *name)
{
    return project_values(project, format("%s.%s", rule, name));
}

static void add_rule(Migration *migration, const char *name, RuleKind kind, Statements commands)
{
    APPEND(migration->rules, migration->rule_count) =
            (Rule){ name, kind, commands, registrations_of(migration->project, name, RULE_LISTS) };
}

// Returns false if the rule must stay, and would keep qmake-cuda from working.
static bool consider_rule(Migration *migration, const char *name)
{
    Project *project = migration->project;
    const Statements commands = project_variable(project, format("%s.commands", name))->assignments;
    const Statement *nvcc = NULL;
    FOR_EACH (command, commands)
        nvcc = !nvcc && runs_nvcc(project, command) ? command : nvcc;
    if (!nvcc || registrations_of(project, name, RULE_LISTS).count == 0)
        return true;

    const Words words = field(project, name, "commands"), inputs = field(project, name, "input");
    const bool is_compiler = registrations_of(project, name, COMPILER_LISTS).count > 0;
    const bool links = words_last_match(words, "-dlink --device-link") != NULL;
    const bool compiles = is_compiler
            && words_last_match(words, "-c --compile -dc --device-c -cuda --cuda")
            && !words_last_match(words, "-ptx --ptx -cubin --cubin -fatbin --fatbin *-optix-ir");
    const char *problem = NULL;
    if (!links && !compiles) {
        if (!is_compiler || !words_contain(inputs, "CUDA_SOURCES"))
            return true;
        problem = "makes no objects of CUDA_SOURCES. Give its list another name";
    } else if (compiles && (inputs.count == 0 || words_last_match(inputs, "*$* *.*"))) {
        problem = "has no plain list of sources as its input. Give it one";
    }
    FOR_EACH (command, commands) {
        const Value *other = sift_commands(project, command, false);
        if (other)
            problem = format("also runs %s. Move that to a rule of its own", other->text);
    }
    if (problem)
        document_note(nvcc->document, nvcc->start,
                      format("the project is left as it is, since this rule %s", problem));
    else
        add_rule(migration, name, compiles ? Compiles : LinksDeviceCode, commands);
    return !problem;
}

// A rule with no commands may only hand the objects on, or clean them away.
static bool serves_rule(Project *project, const char *name, const char *rule)
{
    const Words inputs = field(project, name, "input");
    return (inputs.count == 1 && !is_builtin(inputs.word[0])
            && words_contain(field(project, rule, "variable_out"), inputs.word[0]))
            || words_contain(field(project, name, "depends"), format("compiler_%s_clean", rule));
}

bool find_rules(Migration *migration)
{
    Project *project = migration->project;
    Words names = { 0 };
    FOR_EACH (statement, project->statements) {
        if (statement->kind == Assignment && strchr(statement->name, '.'))
            words_add_once(&names, between(statement->name, strrchr(statement->name, '.')));
    }
    bool can_move = true;
    for (size_t i = 0; i < names.count; i++)
        can_move &= consider_rule(migration, names.word[i]);

    const size_t main_rules = migration->rule_count;
    bool compiles = false;
    for (size_t i = 0; i < main_rules; i++)
        compiles |= migration->rules[i].kind == Compiles;
    for (size_t i = 0; compiles && i < names.count; i++) {
        bool serves = false;
        FOR_EACH (
                scan,
                project_variable(project, format("%s.depend_command", names.word[i]))->assignments)
            serves |= runs_nvcc(project, scan);
        for (size_t j = 0; j < main_rules; j++)
            serves |= serves_rule(project, names.word[i], migration->rules[j].name);
        if (serves && field(project, names.word[i], "commands").count == 0)
            add_rule(migration, names.word[i], Auxiliary, (Statements){ 0 });
    }

    FOR_EACH (step, project_variable(project, "QMAKE_PRE_LINK")->assignments) {
        Statements commands = { 0 };
        statements_add(&commands, step);
        if (!runs_nvcc(project, step)
            || !words_last_match(project_values(project, step->name), "-dlink --device-link"))
            continue;
        if (!sift_commands(project, step, false))
            add_rule(migration, step->name, LinksDeviceCode, commands);
        else
            document_note(step->document, step->start,
                          "take the device link out of these commands: cuda_rdc does it now");
    }
    return can_move;
}

static void add_outputs(Migration *migration, Words paths)
{
    for (size_t i = 0; i < paths.count; i++) {
        const char *name = path_name(paths.word[i]);
        if (strchr(name, '}'))
            name = format("*%s", strrchr(name, '}') + 1);
        // A bare suffix would match objects that are not the recipe's.
        if (!matches(name + (*name == '*'), ".* $*") && !equal(name, "*"))
            words_add(&migration->outputs, name);
    }
}

void remove_rules(Migration *migration)
{
    Project *project = migration->project;
    for (const Rule *rule = migration->rules; rule < migration->rules + migration->rule_count;
         rule++) {
        migration->needs_rdc |= rule->kind == LinksDeviceCode;
        words_add(&migration->outputs, rule->name);
        add_outputs(migration, field(project, rule->name, "output"));
        add_outputs(migration, field(project, rule->name, "target"));
        FOR_EACH (command, rule->commands) {
            FOR_EACH_VALUE (value, command) {
                if (value > command->values && equal(value[-1].text, "-o"))
                    add_outputs(migration, project_expand(project, command, value->text));
            }
            sift_commands(project, command, true);
            command->is_removed = true;
        }
        const char *prefix = format("%s.", rule->name);
        FOR_EACH (statement, project->statements)
            statement->is_removed |=
                    statement->kind == Assignment && starts_with(statement->name, prefix);
        FOR_EACH (registration, rule->registrations) {
            FOR_EACH_VALUE (value, registration)
                value->is_dropped |= equal(value->text, rule->name);
        }
    }
}

void note_other_uses_of_nvcc(Migration *migration)
{
    FOR_EACH (statement, migration->project->statements) {
        if (!statement->is_removed
            && matches(statement->name, "*.commands QMAKE_*LINK QMAKE_CXX QMAKE_CC")
            && runs_nvcc(migration->project, statement))
            document_note(statement->document, statement->start,
                          "this use of nvcc is left as it is. For PTX, a cubin or a fatbin, "
                          "qmake-cuda has CUDA_PTX_SOURCES and lists like it");
    }
}
