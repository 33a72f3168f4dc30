// Registers become C++ variables, and labels C++ labels. Each gets a name of its own, so PTX's
// blocks need no counterpart.

#include "program.h"

#include "../allocate.h"
#include "table.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_REGISTERS = 4096 };

static struct span scope_around(const struct program *program, int lexeme)
{
    struct span scope = { lexeme, lexeme };
    for (int depth = 0; scope.first > 0 && depth >= 0;) {
        --scope.first;
        depth += lexeme_is(program, scope.first, "}") - lexeme_is(program, scope.first, "{");
    }
    scope.end = lexeme_find(program, (struct span){ lexeme, program->end }, "}");
    return scope;
}

static void add_symbol(struct program *program, int name, int count, const char *type)
{
    program->symbols = allocate_one_more(program->symbols, (size_t)program->symbol_count,
                                         sizeof(struct symbol));
    program->symbols[program->symbol_count++] =
            (struct symbol){ name, count, scope_around(program, name), type };
}

static bool contains(const struct lexeme *lexeme, const char *part)
{
    return memmem(lexeme->text, (size_t)lexeme->length, part, strlen(part));
}

// .reg .type a, b<count>;
static void read_registers(struct program *program, int at)
{
    const char *type = "u64";
    for (; program->lexemes[at].text[0] == '.'; ++at) {
        const struct lexeme *word = &program->lexemes[at];
        if (contains(word, ".v"))
            program_refuse(program, at);
        type = contains(word, ".b128") ? "u128" : contains(word, ".pred") ? "pred" : type;
    }
    for (; program->lexemes[at].kind == LEXEME_NAME; ++at) {
        const bool is_counted = lexeme_is(program, at + 1, "<") && at + 3 < program->end;
        const long count = is_counted ? strtol(program->lexemes[at + 2].text, NULL, 0) : 0;
        if (count < 0 || count > MOST_REGISTERS)
            program_refuse(program, at);
        else
            add_symbol(program, at, (int)count, type);
        at += is_counted ? 4 : 1;
        if (!lexeme_is(program, at, ","))
            break;
    }
}

void symbols_read(struct program *program)
{
    for (int i = 0; i < program->end; ++i) {
        if (strncmp(program->lexemes[i].text, ".reg", strlen(".reg")) == 0)
            read_registers(program, i);
        else if (program->lexemes[i].kind == LEXEME_NAME && lexeme_is(program, i + 1, ":"))
            add_symbol(program, i, 0, NULL);
    }
}

bool symbols_may_outlast(const struct program *program)
{
    return token_in(program->source, program->keyword - 1, " ; { } ");
}

static bool outlasts(const struct program *program, const struct symbol *symbol)
{
    return symbol->scope.end == program->end && symbols_may_outlast(program);
}

static void write_name(const struct program *program, const struct symbol *symbol, long number,
                       FILE *output)
{
    fprintf(output, "__ptx%d_%d_%ld", program->keyword, symbol->name, number);
}

// One that outlasts has no initialiser, as a switch may jump past it.
void symbols_declare(const struct program *program, bool outlasting, FILE *output)
{
    for (int i = 0; i < program->symbol_count; ++i) {
        const struct symbol *symbol = &program->symbols[i];
        if (!symbol->type || outlasts(program, symbol) != outlasting)
            continue;
        for (int number = 0; number == 0 || number < symbol->count; ++number) {
            fprintf(output, "__attribute__((unused)) " PTX "%s ", symbol->type);
            write_name(program, symbol, number, output);
            fputs(outlasting ? "; " : " = 0; ", output);
        }
    }
}

// Which of the symbol's registers a name is, or -1.
static long number_in(const struct program *program, const struct symbol *symbol,
                      const struct lexeme *name)
{
    const struct lexeme *own = &program->lexemes[symbol->name];
    if (name->length < own->length || memcmp(name->text, own->text, (size_t)own->length) != 0)
        return -1;
    if (name->length == own->length)
        return symbol->count ? -1 : 0;
    char *end = NULL;
    const long number = strtol(name->text + own->length, &end, 10);
    return end == name->text + name->length && number < symbol->count ? number : -1;
}

// Writes the innermost symbol of that name that is in scope at a lexeme, if there is one.
static bool write_visible(const struct program *program, const struct lexeme *name, int at,
                          FILE *output)
{
    const struct symbol *found = NULL;
    for (int i = 0; i < program->symbol_count; ++i) {
        const struct symbol *symbol = &program->symbols[i];
        if (symbol->scope.first <= at && at <= symbol->scope.end
            && number_in(program, symbol, name) >= 0
            && (!found || symbol->scope.first >= found->scope.first))
            found = symbol;
    }
    if (found)
        write_name(program, found, number_in(program, found, name), output);
    return found;
}

static bool declares_registers(const struct source *source, int keyword)
{
    const int opener = program_opener(source, keyword);
    if (!opener)
        return false;
    const char *text = source->tokens[opener].text;
    const char *end = source->tokens[source->tokens[opener].partner].text;
    return memmem(text, (size_t)(end - text), ".reg", strlen(".reg"));
}

// Looks in the asm statements that come earlier in the C++ blocks around this one.
static bool write_from_earlier(const struct program *program, const struct lexeme *name)
{
    const struct source *source = program->source;
    bool is_found = false;
    for (int i = program->keyword - 1; i > 0 && !is_found; --i) {
        if (token_is(source, i, "}") && source->tokens[i].partner) {
            i = source->tokens[i].partner;
        } else if (declares_registers(source, i)) {
            struct program earlier;
            program_read(&earlier, source, i);
            is_found = symbols_may_outlast(&earlier)
                    && write_visible(&earlier, name, earlier.end, program->output);
            program_free(&earlier);
        }
    }
    return is_found;
}

static bool write_special(const struct program *program, int lexeme)
{
    for (const struct meaning *it = ptx_special_registers; it->name; ++it) {
        if (lexeme_is(program, lexeme, it->name)) {
            fprintf(program->output, PTX "u64(%s)", it->code);
            return true;
        }
    }
    return false;
}

void symbols_write(struct program *program, int lexeme)
{
    const struct lexeme *name = &program->lexemes[lexeme];
    if (name->kind == LEXEME_OPERAND && strtol(name->text, NULL, 10) < program->operand_count) {
        fprintf(program->output, "__ptx%ld", strtol(name->text, NULL, 10));
        return;
    }
    // The toolkit's headers share no registers between statements, and the search is slow.
    const bool is_known = name->kind == LEXEME_NAME
            && (write_visible(program, name, lexeme, program->output)
                || write_special(program, lexeme)
                || (token_is_users(program->source, program->keyword)
                    && write_from_earlier(program, name)));
    if (!is_known)
        program_refuse(program, lexeme);
}
