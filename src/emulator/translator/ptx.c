// An asm statement becomes plain C++ on the same lines: its operands are copied to registers, the
// files in ptx/ write its instructions, and the outputs are copied back.
//
// Headers are full of PTX that a program never reaches, so what is not emulated is refused only
// where it is used: by the compiler in the user's code, and on running in the toolkit's, where it
// may stand in a branch that is never taken.

#include "rewrite.h"

#include "allocate.h"
#include "edit.h"
#include "ptx/program.h"
#include "ptx/table.h"

#include <stdlib.h>
#include <string.h>

static bool constraint_has(const struct token *constraint, char letter)
{
    return memchr(constraint->text, letter, (size_t)constraint->length);
}

// Makes a declaration of "constraint"(expression), and returns whether it is an output.
static bool rewrite_operand(struct source *source, int opener, int number)
{
    const struct token *constraint = &source->tokens[opener - 1];
    const int closer = source->tokens[opener].partner;
    const bool is_read = !constraint_has(constraint, '=');
    const bool is_written = !is_read || constraint_has(constraint, '+');
    const int bits = constraint_has(constraint, 'q') ? 128 : 64;
    if (!is_written) {
        edit_before(source, opener,
                    "__attribute__((unused)) " PTX "u%d __ptx%d = " PTX "bits_of<" PTX "u%d>(",
                    bits, number, bits);
        edit_after(source, closer, "); ");
        return false;
    }
    edit_before(source, opener, "auto &__ptx_output%d = ", number);
    edit_after(source, closer, "; " PTX "u%d __ptx%d = ", bits, number);
    if (is_read)
        edit_after(source, closer, PTX "bits_of<" PTX "u%d>(__ptx_output%d); ", bits, number);
    else
        edit_after(source, closer, "0; ");
    return true;
}

// Removes all else, and returns the number of outputs, which come first.
static int rewrite_operands(struct source *source, struct span statement, int *count)
{
    const int opener = source->tokens[statement.end - 1].partner;
    int outputs = 0;
    edit_remove(source, (struct span){ statement.first, opener + 1 });
    for (int i = opener + 1; i < statement.end; ++i) {
        if (token_is(source, i, "(") && source->tokens[i].partner > i) {
            outputs += rewrite_operand(source, i, (*count)++);
            i = source->tokens[i].partner;
        } else {
            edit_remove(source, (struct span){ i, i + 1 });
        }
    }
    return outputs;
}

static void write_refusal(const struct program *program, FILE *output)
{
    const bool is_users = token_is_users(program->source, program->keyword);
    fputs(is_users ? "struct inline_ptx { __attribute__((noinline, error(" : PTX "refuse(", output);
    fprintf(output, "\"cuda_emulation does not emulate %s",
            program->refused.kind == LEXEME_OPERAND ? "%" : "");
    for (int i = 0; i < program->refused.length; ++i) {
        const char character = program->refused.text[i];
        putc(character == '"' || character == '\\' ? '\'' : character, output);
    }
    fputs(" in inline PTX\"", output);
    fputs(is_users ? "))) static void refuse() { __builtin_trap(); } }; inline_ptx::refuse(); "
                   : "); ",
          output);
}

static char *opening_of(const struct program *program)
{
    char *text = NULL;
    size_t size = 0;
    FILE *output = allocated(open_memstream(&text, &size));
    symbols_declare(program, true, output);
    fputs("do { ", output);
    symbols_declare(program, false, output);
    if (program->refused.kind != LEXEME_END)
        write_refusal(program, output);
    fclose(output);
    return text;
}

void rewrite_ptx(struct source *source, struct span statement)
{
    if (!program_opener(source, statement.first))
        return;
    struct program program;
    program_read(&program, source, statement.first);
    const int outputs = rewrite_operands(source, statement, &program.operand_count);

    char *instructions = NULL;
    size_t size = 0;
    program.output = allocated(open_memstream(&instructions, &size));
    statements_write(&program);
    fclose(program.output);

    char *opening = opening_of(&program);
    const int closer = statement.end - 1;
    edit_before(source, statement.first, "%s", opening);
    edit_after(source, closer, "%s", program.refused.kind == LEXEME_END ? instructions : "");
    for (int i = 0; i < outputs; ++i)
        edit_after(source, closer, PTX "hand_back(__ptx_output%d, __ptx%d); ", i, i);
    edit_after(source, closer, "} while (false)");
    free(opening);
    free(instructions);
    program_free(&program);
}
