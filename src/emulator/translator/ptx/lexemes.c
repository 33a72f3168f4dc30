// Joins the string literals of an asm statement, and cuts the PTX in them into lexemes.

#include "program.h"

#include "../allocate.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

int program_opener(const struct source *source, int keyword)
{
    if (!token_is_word(source, keyword) || !token_in(source, keyword, " asm __asm __asm__ "))
        return 0;
    const int opener = token_is_word(source, keyword + 1) ? keyword + 2 : keyword + 1;
    return token_is(source, opener, "(") && source->tokens[opener].partner ? opener : 0;
}

static void write_literal(const struct token *literal, FILE *output)
{
    const bool is_raw = literal->text[0] == 'R';
    const char *start = memchr(literal->text, is_raw ? '(' : '"', (size_t)literal->length);
    if (!start)
        return;
    const char *end = literal->text + literal->length - (is_raw ? start - literal->text : 1);
    for (const char *at = start + 1; at < end; ++at) {
        if (is_raw || *at != '\\')
            putc(*at, output);
        else if (*++at == 'n')
            putc('\n', output);
        else
            putc(strchr("trfv", *at) ? ' ' : *at, output);
    }
}

static const char *past_blanks(const char *at)
{
    for (;;) {
        if (isspace((unsigned char)*at))
            ++at;
        else if (strncmp(at, "//", 2) == 0)
            at += strcspn(at, "\n");
        else if (strncmp(at, "/*", 2) == 0 && strstr(at + 2, "*/"))
            at = strstr(at + 2, "*/") + 2;
        else
            return at;
    }
}

static bool is_in_name(char character)
{
    return isalnum((unsigned char)character) || (character && strchr("_$.", character));
}

// "%=" makes a label unique, which every label here is.
static const char *past_name(const char *at)
{
    while (is_in_name(*at) || strncmp(at, "::", 2) == 0 || strncmp(at, "%=", 2) == 0)
        at += is_in_name(*at) ? 1 : 2;
    return at;
}

static const char *past_number(const char *start)
{
    const bool is_decimal = start[0] != '0' || !start[1] || !strchr("xXfFdD", start[1]);
    const char *at = start + 1;
    while (is_in_name(*at) || (is_decimal && (*at == '-' || *at == '+') && tolower(at[-1]) == 'e'))
        ++at;
    return at;
}

static struct lexeme lexeme_at(const char *at)
{
    if (strncmp(at, "%%", 2) == 0)
        ++at;
    else if (*at == '%' && isdigit((unsigned char)at[1]))
        return (struct lexeme){ at + 1, (int)strspn(at + 1, "0123456789"), LEXEME_OPERAND };
    if (isdigit((unsigned char)*at))
        return (struct lexeme){ at, (int)(past_number(at) - at), LEXEME_NUMBER };
    if (is_in_name(*at) || (*at == '%' && is_in_name(at[1])))
        return (struct lexeme){ at, (int)(past_name(at + 1) - at), LEXEME_NAME };
    return (struct lexeme){ at, *at != '\0', *at ? LEXEME_OTHER : LEXEME_END };
}

static void cut_lexemes(struct program *program)
{
    const char *at = program->text;
    size_t count = 0;
    for (int ends = 0; ends < 2; ++count) {
        const struct lexeme lexeme = lexeme_at(past_blanks(at));
        program->lexemes = allocate_one_more(program->lexemes, count, sizeof lexeme);
        program->lexemes[count] = lexeme;
        at = lexeme.text + lexeme.length;
        ends += lexeme.kind == LEXEME_END;
    }
    program->end = (int)count - 2;
}

void program_read(struct program *program, const struct source *source, int keyword)
{
    *program = (struct program){ .source = source, .keyword = keyword };
    size_t size = 0;
    FILE *text = allocated(open_memstream(&program->text, &size));
    const int opener = program_opener(source, keyword);
    for (int i = opener + 1; source->tokens[i].kind == TOKEN_LITERAL; ++i)
        write_literal(&source->tokens[i], text);
    fclose(text);
    cut_lexemes(program);
    symbols_read(program);
}

void program_free(struct program *program)
{
    free(program->text);
    free(program->lexemes);
    free(program->symbols);
}

void program_refuse(struct program *program, int lexeme)
{
    static const struct lexeme nothing = { "an unfinished statement", 23, LEXEME_OTHER };
    if (program->refused.kind == LEXEME_END)
        program->refused = lexeme < program->end ? program->lexemes[lexeme] : nothing;
}

bool lexeme_is(const struct program *program, int lexeme, const char *text)
{
    const struct lexeme *it = &program->lexemes[lexeme];
    return strncmp(it->text, text, (size_t)it->length) == 0 && text[it->length] == '\0';
}

int lexeme_find(const struct program *program, struct span span, const char *text)
{
    int depth = 0;
    for (int i = span.first; i < span.end; ++i) {
        if (depth == 0 && lexeme_is(program, i, text))
            return i;
        const char character = program->lexemes[i].text[0];
        depth += (strchr("([{", character) != NULL) - (strchr(")]}", character) != NULL);
    }
    return span.end;
}
