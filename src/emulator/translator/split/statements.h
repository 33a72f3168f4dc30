#ifndef CUEMU_TRANSLATOR_SPLIT_STATEMENTS_H
#define CUEMU_TRANSLATOR_SPLIT_STATEMENTS_H

#include "spelling.h"

enum statement_kind {
    STATEMENT_SIMPLE, // an expression or a declaration
    STATEMENT_JUMP, // return, break or continue
    STATEMENT_BLOCK,
    STATEMENT_IF,
    STATEMENT_LOOP, // for or while
    STATEMENT_DO,
    STATEMENT_RANGE_FOR,
    STATEMENT_SWITCH,
    STATEMENT_CASE, // the label alone
    STATEMENT_UNREADABLE // goto, its labels, try, and whatever is not C++
};

// A part that a statement lacks is empty. start, body and otherwise are statements.
struct statement
{
    enum statement_kind kind;
    struct span whole;
    struct span start, expression, step, body, otherwise;
};

// Takes the first statement off a list of them.
struct statement statement_take(const struct source *source, struct span *list);

// One name of a declaration.
struct variable
{
    struct span specifiers; // those of the whole declaration
    struct span declarator;
    struct span initialiser; // with its = or its brackets
    int name; // or 0
    enum shape shape;
};

// Takes the first variable off a declaration. previous is the one before it, or NULL.
struct variable variable_take(const struct source *source, struct span *list,
                              const struct variable *previous);

#endif
