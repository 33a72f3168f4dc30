// The steps that move one project from its recipe to qmake-cuda. Each marks statements and values,
// and rewrite.c then makes the edits.
#ifndef MIGRATE_MIGRATION_H
#define MIGRATE_MIGRATION_H

#include "project.h"
#include "sources.h"

// What all the subprojects of a tree share.
typedef struct
{
    // The line that turns qmake-cuda on is an include() of this file, or CONFIG += cuda if it is
    // null.
    const char *cuda_pri;
    // The numbers that the toolkit takes, such as "75". Empty if there is no toolkit to ask.
    Words architectures;
    Sources sources;
} Context;

typedef enum { Compiles, LinksDeviceCode, Auxiliary } RuleKind;

// An extra compiler, an extra target or a step before the link, which the recipe has.
typedef struct
{
    const char *name;
    RuleKind kind;
    Statements commands, registrations;
} Rule;

typedef struct
{
    Project *project;
    const Context *context;
    Rule *rules;
    size_t rule_count;
    // The folders in which the project expects the toolkit, in lower case.
    Words toolkit_roots;
    // Patterns for the names of the rules' outputs.
    Words outputs;
    bool needs_rdc;
} Migration;

// rules.c
bool is_nvcc(const char *word);
// Finds the recipe's rules. Returns false, with a note, if one is beyond what can be moved.
bool find_rules(Migration *migration);
// Removes the rules, and drops all but nvcc's arguments from their commands.
void remove_rules(Migration *migration);
void note_other_uses_of_nvcc(Migration *migration);

// options.c
// Drops the options that qmake-cuda gives by itself, here and in the variables that hold them.
// Returns the rest.
const char *own_options(Migration *migration, Statement *command);

// architectures.c
// Whether to keep an option that names architectures in this text. Notes those that are refused.
bool keeps_architecture_option(Migration *migration, const Statement *statement, const Value *value,
                               const char *text);
// Returns whether any is left.
bool drop_refused_architectures(Migration *migration, Variable *list);

// toolkit.c
void find_toolkit_roots(Migration *migration);
// Whether all that the text may come to is a folder of the toolkit, bare or behind -I or -L.
bool is_toolkit_path(Migration *migration, const Statement *statement, const char *text);
// Drops the toolkit's folders, its runtime and the rules' outputs. Returns whether anything is
// left.
bool drop_toolkit_values(Migration *migration, Variable *variable, const char *prefix);
// Does so for all that qmake searches and links. Returns the statements that have changed.
Statements drop_toolkit_paths(Migration *migration);
// Renames or notes the variables that stay, and that qmake-cuda would read in another sense.
void settle_reserved_names(Migration *migration);

// variables.c
// Sets serves_recipe and is_used of each variable, for the statements and values that are left.
void find_used_variables(Project *project);
// Removes the assignments that are empty or that only the recipe read, and messages about them.
void remove_unused_variables(Project *project);

// switches.c
// Adds the lines that take the rules' place.
void replace_rules(Migration *migration);
// For a subproject that has no rules, and that named the toolkit in these statements.
void link_runtime(Migration *migration, Statements changed);

#endif
