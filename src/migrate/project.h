// A .pro with the files that it includes. No condition is evaluated, since the result must hold on
// every platform: a variable stands for all the values that any of its assignments gives it.
#ifndef MIGRATE_PROJECT_H
#define MIGRATE_PROJECT_H

#include "base/table.h"
#include "syntax.h"

typedef struct
{
    Statement **item;
    size_t count;
} Statements;

typedef struct
{
    const char *name;
    Statements assignments;
    // Set while its values are walked, since they may name it.
    bool is_busy;
    // It is there for the recipe; something else reads it; qmake-cuda is to read it.
    bool serves_recipe, is_used, is_setting;
    const char *new_name;
} Variable;

typedef struct
{
    const char *folder;
    // The first is the .pro.
    Document **documents;
    size_t document_count;
    // In the order in which qmake reads them.
    Statements statements;
    Table variables;
    Words variable_names;
    // Lines to add at the end of the .pro.
    Words last_lines;
} Project;

#define FOR_EACH(statement, list)                                                       \
  for (Statement * statement, **statement##_at = (list).item; (list).count > 0          \
       && statement##_at < (list).item + (list).count && (statement = *statement##_at); \
       statement##_at++)
#define FOR_EACH_VALUE(value, statement)   \
  for (Value *value = (statement)->values; \
       value && value < (statement)->values + (statement)->value_count; value++)

void statements_add(Statements *list, Statement *statement);

Project *project_load(const char *path);
// The .pro files that SUBDIRS names.
Words project_subprojects(Project *project);
// Makes an empty one if the project never assigns it.
Variable *project_variable(Project *project, const char *name);
// All that a text of the statement may come to, without quotes and with forward slashes.
// What the project does not define stays as it is written.
Words project_expand(Project *project, const Statement *statement, const char *text);
// The same for each value that the variable is given.
Words project_values(Project *project, const char *name);
// The variable whose values a text stands for, one for one: "$$NAME", "$${NAME}" or
// "$$join(NAME, ...)". Null for any other text.
Variable *project_listed(Project *project, const char *text);
// The list that a loop runs over, if the text has that loop's variable. Otherwise null.
Variable *project_looped(Project *project, const Statement *statement, const char *text);

// Whether qmake itself reads or sets a variable of that name.
bool is_builtin(const char *name);
// Whether there are words, and each matches() one of the patterns.
bool all_match(Words words, const char *patterns);

#endif
