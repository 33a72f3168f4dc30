// A .pro or .pri as a tree of statements, each with its place in the text and what is to become of
// it.
#ifndef MIGRATE_SYNTAX_H
#define MIGRATE_SYNTAX_H

#include "document.h"

typedef struct
{
    const char *text, *start, *end;
    bool is_dropped;
    const char *replacement;
} Value;

typedef enum { Assignment, Call, Scope } StatementKind;

typedef struct Statement Statement;
struct Statement
{
    StatementKind kind;
    Document *document;
    Statement *parent, *previous, *next, *first_child;
    // In "win32: LIBS += -lm", the condition starts at start, and the rest at body.
    const char *start, *body, *end;
    // Without its colon or brace. Empty if there is none.
    const char *condition;
    // The variable that is assigned, or the function that is called.
    const char *name;
    // The first character of "=", "+=", "*=", "-=" or "~=".
    char operation;
    const char *operator_end;
    Value *values;
    size_t value_count;

    bool is_removed;
    // Lines that take a removed statement's place under its condition, and lines that follow it.
    Words instead, after;
};

// The first statement of the file, or null. Fails on braces that do not match.
Statement *parse_statements(Document *document);
// The next statement in the order of the text, children first.
Statement *following(Statement *statement);
bool is_else(const Statement *statement);
// Whether it is an assignment that adds values: "=", "+=" or "*=".
bool adds_values(const Statement *statement);
// Moves past the next variable's name in a text and returns it, or null. Any name may be one,
// as in isEmpty(NAME), but for the environment's.
const char *take_name(const char **at, const char *end);

#endif
