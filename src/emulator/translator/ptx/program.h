// The PTX of one asm statement, on its way to C++.

#ifndef CUEMU_TRANSLATOR_PTX_PROGRAM_H
#define CUEMU_TRANSLATOR_PTX_PROGRAM_H

#include "../source.h"

enum lexeme_kind { LEXEME_END, LEXEME_NAME, LEXEME_NUMBER, LEXEME_OPERAND, LEXEME_OTHER };

// An opcode with its modifiers is one name. LEXEME_OPERAND is the number in %0, %1 and so on.
struct lexeme
{
    const char *text;
    int length;
    enum lexeme_kind kind;
};

struct symbol
{
    int name; // a lexeme
    int count; // of the registers in name<count>, or 0
    struct span scope; // of lexemes; it ends past the last if later statements see the symbol too
    const char *type; // of a register, in cuemu::ptx; NULL for a label
};

struct program
{
    const struct source *source;
    int keyword; // the token "asm"
    int operand_count;
    char *text;
    struct lexeme *lexemes; // the last two are LEXEME_END
    int end;
    struct symbol *symbols;
    int symbol_count;
    FILE *output;
    struct lexeme refused; // the first thing that is not emulated, or LEXEME_END
};

// lexemes.c

// The parenthesis after a token that starts an asm statement, or 0.
int program_opener(const struct source *source, int keyword);
void program_read(struct program *program, const struct source *source, int keyword);
void program_free(struct program *program);
// Only the first refusal counts. Once there is one, the output is of no use.
void program_refuse(struct program *program, int lexeme);
bool lexeme_is(const struct program *program, int lexeme, const char *text);
// The first lexeme with this text outside all brackets in the span, or the span's end.
int lexeme_find(const struct program *program, struct span span, const char *text);

// symbols.c

void symbols_read(struct program *program);
// Whether declarations may stand before the statement, for later statements to see.
bool symbols_may_outlast(const struct program *program);
// Declares in C++ the registers that outlast the statement, or the others.
void symbols_declare(const struct program *program, bool outlasting, FILE *output);
// Writes the C++ for an operand of the statement, a register or a label.
void symbols_write(struct program *program, int lexeme);

// statements.c

void statements_write(struct program *program);

// instruction.c: from the opcode to the last operand.

void instruction_write(struct program *program, struct span instruction);

#endif
