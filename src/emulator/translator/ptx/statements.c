// Writes a program's statements: labels, predicates and branches here, instructions elsewhere.

#include "program.h"

#include <string.h>

static bool starts_with(const struct program *program, int lexeme, const char *prefix)
{
    return strncmp(program->lexemes[lexeme].text, prefix, strlen(prefix)) == 0;
}

static void write_statement(struct program *program, struct span statement)
{
    int at = statement.first;
    if (starts_with(program, at, ".reg") || starts_with(program, at, ".pragma"))
        return;
    if (lexeme_is(program, at, "@")) {
        const bool is_negated = lexeme_is(program, ++at, "!");
        at += is_negated;
        fputs(is_negated ? "if (!" : "if (", program->output);
        symbols_write(program, at++);
        fputs(") ", program->output);
    }
    fputs("{ ", program->output);
    if (at >= statement.end) {
        program_refuse(program, statement.first);
    } else if (lexeme_is(program, at, "bra") || lexeme_is(program, at, "bra.uni")) {
        // It may close a loop that waits for another thread.
        fputs("::cuemu::poll(); goto ", program->output);
        symbols_write(program, at + 1);
    } else {
        instruction_write(program, (struct span){ at, statement.end });
    }
    fputs("; } ", program->output);
}

void statements_write(struct program *program)
{
    for (int at = 0; at < program->end && program->refused.kind == LEXEME_END; ++at) {
        if (strchr("{};", program->lexemes[at].text[0]))
            continue;
        if (lexeme_is(program, at + 1, ":")) {
            symbols_write(program, at++);
            fputs(": __attribute__((unused)); ", program->output);
        } else {
            const int end = lexeme_find(program, (struct span){ at, program->end }, ";");
            write_statement(program, (struct span){ at, end });
            at = end;
        }
    }
}
