// The tokenizer. It knows only enough C++ to step over literals and comments, follows the line
// markers, and pairs the brackets. A '<' after a word is paired with the next '>' at its level, if
// there is one before the statement ends: that is right for templates and harmless for comparisons.

#include "source.h"

#include "allocate.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { PADDING = 8, RAW_DELIMITER_LIMIT = 16 };

struct lexer
{
    struct source *source;
    char *at, *end;
    unsigned line;
};

static bool is_word_character(char character)
{
    const unsigned char byte = (unsigned char)character;
    return isalnum(byte) || byte == '_' || byte == '$' || byte >= 0x80;
}

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static char *line_end(const struct lexer *lexer)
{
    char *newline = memchr(lexer->at, '\n', (size_t)(lexer->end - lexer->at));
    return newline ? newline : lexer->end;
}

static char *past(const struct lexer *lexer, char *from, const char *closer, size_t length)
{
    char *found = memmem(from, (size_t)(lexer->end - from), closer, length);
    return found ? found + length : lexer->end;
}

static char *past_quoted(const struct lexer *lexer, char *at)
{
    const char quote = *at++;
    while (at < lexer->end && *at != quote && *at != '\n')
        at += at[0] == '\\' && at[1] != '\n' && at + 1 < lexer->end ? 2 : 1;
    return at < lexer->end && *at == quote ? at + 1 : at;
}

static char *past_raw_string(const struct lexer *lexer, char *quote)
{
    char closer[RAW_DELIMITER_LIMIT + 2] = ")";
    size_t length = 1;
    for (; length <= RAW_DELIMITER_LIMIT && quote[length] && quote[length] != '('; ++length)
        closer[length] = quote[length];
    closer[length] = '"';
    return past(lexer, quote + length, closer, length + 1);
}

static char *past_number(char *at)
{
    while (is_word_character(*at) || *at == '.' || (*at == '\'' && is_word_character(at[1]))
           || ((*at == '+' || *at == '-') && strchr("eEpP", at[-1])))
        ++at;
    return at;
}

static void add_origin(struct source *source, struct origin origin)
{
    source->origins =
            allocate_one_more(source->origins, (size_t)source->origin_count, sizeof origin);
    source->origins[source->origin_count++] = origin;
}

// Follows a line marker, and blanks the pragmas that only nvcc knows.
static void read_directive(struct lexer *lexer)
{
    char *end = line_end(lexer);
    char *at = lexer->at + 1 + strspn(lexer->at + 1, " \t");
    if (isdigit((unsigned char)*at)) {
        lexer->line = (unsigned)strtoul(at, &at, 10) - 1;
        if (starts_with(at, " \"")) {
            char *flags = past_quoted(lexer, ++at);
            const bool is_system = memchr(flags, '3', (size_t)(end - flags));
            add_origin(lexer->source, (struct origin){ at, (int)(flags - at), is_system });
        }
    } else if (starts_with(at, "pragma unroll") || starts_with(at, "pragma nounroll")
               || starts_with(at, "pragma nv_") || starts_with(at, "pragma diag_")
               || starts_with(at, "pragma hd_warning_disable")) {
        memset(lexer->at, ' ', (size_t)(end - lexer->at));
    }
    lexer->at = end;
}

static void advance(struct lexer *lexer, const char *to)
{
    for (; lexer->at < to; ++lexer->at)
        lexer->line += *lexer->at == '\n';
}

static void add_token(struct lexer *lexer, enum token_kind kind, const char *end)
{
    struct source *source = lexer->source;
    source->tokens = allocate_one_more(source->tokens, (size_t)source->end, sizeof(struct token));
    source->tokens[source->end++] = (struct token){ .text = lexer->at,
                                                    .length = (int)(end - lexer->at),
                                                    .origin = source->origin_count - 1,
                                                    .line = lexer->line,
                                                    .kind = kind };
    advance(lexer, end);
}

static void read_token(struct lexer *lexer)
{
    char *at = lexer->at;
    if (isdigit((unsigned char)*at)) {
        add_token(lexer, TOKEN_LITERAL, past_number(at));
    } else if (*at == '"' || *at == '\'') {
        add_token(lexer, TOKEN_LITERAL, past_quoted(lexer, at));
    } else if (is_word_character(*at)) {
        while (is_word_character(*at))
            ++at;
        if (*at == '"' && at[-1] == 'R' && at - lexer->at <= 3)
            add_token(lexer, TOKEN_LITERAL, past_raw_string(lexer, at));
        else
            add_token(lexer, TOKEN_WORD, at);
    } else if (starts_with(at, "...")) {
        add_token(lexer, TOKEN_PUNCTUATOR, at + 3);
    } else {
        const bool is_pair = starts_with(at, "::") || starts_with(at, "->")
                || (at[1] == '=' && at[0] && strchr("=!<>", at[0]));
        add_token(lexer, TOKEN_PUNCTUATOR, at + 1 + is_pair);
    }
}

static void read_tokens(struct lexer *lexer)
{
    add_token(lexer, TOKEN_NONE, lexer->at);
    while (lexer->at < lexer->end) {
        char *at = lexer->at;
        if (*at == '#' && (at == lexer->source->text || at[-1] == '\n'))
            read_directive(lexer);
        else if (isspace((unsigned char)*at))
            advance(lexer, at + 1);
        else if (starts_with(at, "//"))
            lexer->at = line_end(lexer);
        else if (starts_with(at, "/*"))
            advance(lexer, past(lexer, at + 2, "*/", 2));
        else
            read_token(lexer);
    }
    for (int i = 0; i < PADDING; ++i)
        add_token(lexer, TOKEN_NONE, lexer->at);
    lexer->source->end -= PADDING;
}

static void pad_front(struct source *source)
{
    const size_t count = (size_t)source->end + PADDING;
    struct token *all = allocated(realloc(source->tokens, (PADDING + count) * sizeof *all));
    source->tokens = memmove(all + PADDING, all, count * sizeof *all);
    for (int i = 0; i < PADDING; ++i)
        all[i] = source->tokens[0];
}

// The last few names of integers that a template's head has declared.
struct integers
{
    int names[8];
    unsigned count;
};

static void note_integer(const struct source *source, struct integers *integers, int token)
{
    if (token_in(source, token, " ; { ") || token < 3)
        integers->count = 0;
    else if (token_in(source, token, " , = > ") && token_is_word(source, token - 1)
             && token_in(source, token - 2, " int unsigned long short size_t auto "))
        integers->names[integers->count++ % 8] = token - 1;
}

static bool may_open_arguments(const struct source *source, const struct integers *integers,
                               int angle)
{
    if (!token_is_word(source, angle - 1) || token_is(source, angle - 1, "operator")
        || token_is(source, angle + 1, "<"))
        return false;
    if (token_in(source, angle - 2, " :: . -> template "))
        return !token_is(source, angle - 1, "value") || !token_is(source, angle - 2, "::");
    for (unsigned i = 0; i < integers->count && i < 8; ++i) {
        if (tokens_equal(&source->tokens[integers->names[i]], &source->tokens[angle - 1]))
            return false;
    }
    return true;
}

static void pair_brackets(struct source *source)
{
    struct token *tokens = source->tokens;
    int *open = allocated(calloc((size_t)source->end + 1, sizeof(int)));
    int depth = 0; // open[0] is the padding token
    struct integers integers = { 0 };
    for (int i = 1; i < source->end; ++i) {
        if (tokens[i].kind != TOKEN_PUNCTUATOR || tokens[i].length != 1)
            continue;
        note_integer(source, &integers, i);
        const bool is_operator_name = token_is(source, i - 1, "operator");
        const char *wanted = NULL;
        switch (*tokens[i].text) {
        case '<':
            if (may_open_arguments(source, &integers, i))
                open[++depth] = i;
            break;
        case '(':
        case '[':
        case '{':
            open[++depth] = i;
            break;
        case '>':
            wanted = is_operator_name ? NULL : "<";
            break;
        case ')':
        case ']':
        case '}':
        case ';':
            while (token_is(source, open[depth], "<"))
                --depth;
            wanted = *tokens[i].text == ')' ? "(" : *tokens[i].text == ']' ? "[" : "{";
            break;
        default:
            break;
        }
        if (wanted && *tokens[i].text != ';' && token_is(source, open[depth], wanted)) {
            tokens[i].partner = open[depth];
            tokens[open[depth--]].partner = i;
        }
    }
    free(open);
}

void source_read(struct source *source, const char *text, size_t size, FILE *messages)
{
    *source = (struct source){ .size = size, .messages = messages };
    source->text = memcpy(allocated(calloc(size + 1, 1)), text, size);
    add_origin(source, (struct origin){ "\"<input>\"", 9, false });
    read_tokens(&(struct lexer){ source, source->text, source->text + size, 1 });
    pad_front(source);
    pair_brackets(source);
}

void source_free(struct source *source)
{
    free(source->text);
    free(source->tokens - PADDING);
    free(source->origins);
}

bool token_is(const struct source *source, int token, const char *text)
{
    const struct token *it = &source->tokens[token];
    return *it->text == *text && (size_t)it->length == strlen(text)
            && memcmp(it->text, text, (size_t)it->length) == 0;
}

bool token_in(const struct source *source, int token, const char *list)
{
    const struct token *it = &source->tokens[token];
    if (it->kind == TOKEN_NONE || it->kind == TOKEN_LITERAL || !*it->text)
        return false;
    for (const char *at = list; (at = strchr(at + 1, *it->text));) {
        if (at[-1] == ' ' && strncmp(at, it->text, (size_t)it->length) == 0
            && at[it->length] == ' ')
            return true;
    }
    return false;
}

bool token_is_word(const struct source *source, int token)
{
    return source->tokens[token].kind == TOKEN_WORD;
}

bool token_is_users(const struct source *source, int token)
{
    return !source->origins[source->tokens[token].origin].is_system;
}

bool tokens_equal(const struct token *a, const struct token *b)
{
    return a->length == b->length && memcmp(a->text, b->text, (size_t)a->length) == 0;
}

int span_difference(const struct source *source, struct span span,
                    const struct source *other_source, struct span other)
{
    for (; span.first < span.end && other.first < other.end; ++span.first, ++other.first) {
        if (!tokens_equal(&source->tokens[span.first], &other_source->tokens[other.first]))
            break;
    }
    return span.first == span.end && other.first == other.end ? 0 : span.first;
}

void source_write_place(const struct source *source, int token, FILE *output)
{
    const struct origin *origin = &source->origins[source->tokens[token].origin];
    for (int i = 1; i < origin->length - 1; ++i) {
        i += origin->name[i] == '\\';
        fputc(origin->name[i], output);
    }
    fprintf(output, ":%u", source->tokens[token].line);
}

void source_fail(struct source *source, int token, const char *message)
{
    source_write_place(source, token, source->messages);
    fprintf(source->messages, ": error: %s [cuda_emulation]\n", message);
    source->has_errors = true;
}
