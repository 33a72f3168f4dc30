#include "tokens.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char *line_end(const char *line)
{
    return strchrnul(line, '\n');
}

static const char *next_line(const char *line)
{
    const char *end = line_end(line);
    return end + (*end == '\n');
}

static const char *after_condition(const char *line)
{
    size_t depth = 0;
    do {
        depth += starts_with(line, "#if");
        depth -= starts_with(line, "#endif") || (depth == 1 && starts_with(line, "#else"));
        line = next_line(line);
    } while (depth > 0 && *line);
    return line;
}

Text host_text_of(Text generated)
{
    const char *stub = text_find(generated, "\n#define _NV_ANON_NAMESPACE");
    if (stub)
        generated.data[stub + 1 - generated.data] = '\0';
    Text text = text_of("");
    const char *rest = generated.data;
    for (const char *hidden; (hidden = strstr(rest, "\n#if 0\n"));) {
        text_append(&text, rest, (size_t)(hidden - rest));
        rest = after_condition(hidden + 1) - 1;
    }
    text_add(&text, rest);
    return text;
}

// Gives the name with its quotes, if the line is a marker that has one.
static Text marked_file(const char *line)
{
    const char *name = starts_with(line, "# ") ? line + 2 + strspn(line + 2, DIGITS " ") : "";
    const char *end = *name == '"' ? memrchr(name, '"', (size_t)(line_end(name) - name)) : NULL;
    return (Text){ (char *)name, end ? (size_t)(end + 1 - name) : 0 };
}

size_t tokens_common_start(Text a, Text b)
{
    enum { Step = 256 };
    size_t same = 0;
    while (same + Step < a.size && same + Step < b.size
           && memcmp(a.data + same, b.data + same, Step) == 0)
        same += Step;

    // A declaration does not span files, so this goes back to where the file was entered.
    Text file = { 0 };
    size_t start = 0;
    for (const char *end; (end = memrchr(a.data, '\n', same));) {
        const Text name =
                line_end(end + 1) < a.data + same + 1 ? marked_file(end + 1) : (Text){ 0 };
        same = (size_t)(end - a.data);
        if (name.size == 0)
            continue;
        if (file.size > 0 && !text_equal(file, name))
            return start;
        file = name;
        start = same + 1;
    }
    return 0;
}

static bool is_name_character(char character)
{
    return isalnum((unsigned char)character) || character == '_' || character == '$'
            || (unsigned char)character >= 0x80;
}

static const char *token_end(const char *at)
{
    const char *start = at++;
    if (*start == '"' || *start == '\'') {
        while (*at && *at != '\n' && *at != *start)
            at += *at == '\\' && at[1] ? 2 : 1;
        return at + (*at == *start);
    }
    if (!is_name_character(*start))
        return at;
    const bool is_number = isdigit((unsigned char)*start);
    while (is_name_character(*at) || (is_number && (*at == '.' || *at == '\'')))
        at++;
    if (*at != '"' || at[-1] != 'R' || at - start > 3)
        return at;
    const char *closing = format(")%.*s\"", (int)strcspn(at + 1, "("), at + 1);
    return strstr(at, closing) ? strstr(at, closing) + strlen(closing) : at;
}

Tokens tokens_read(const char *text)
{
    Tokens tokens = { 0 };
    size_t capacity = 0;
    Token token = { .file = "", .line = 1 };
    for (const char *at = text;; at += token.size) {
        for (; *at && strchr(BLANKS, *at); at++)
            token.line += *at == '\n';
        token.text = at;
        token.size = (unsigned)((!*at ? at : *at == '#' ? line_end(at) : token_end(at)) - at);
        if (*at == '#' && at[1] == ' ') {
            const Text file = marked_file(at);
            token.line = (unsigned)strtoul(at + 2, NULL, 10) - 1;
            if (file.size > 1)
                token.file = between(file.data + 1, file.data + file.size - 1);
            continue;
        }
        if (*at == '#' && starts_with(at, "#pragma GCC diagnostic"))
            continue;
        if (tokens.count == capacity) {
            capacity = 2 * capacity + 1024;
            tokens.token = resize(tokens.token, capacity * sizeof token);
        }
        tokens.token[tokens.count] = token;
        if (!*at)
            return tokens;
        tokens.count++;
    }
}

bool token_is(const Token *token, const char *text)
{
    return token->size == strlen(text) && memcmp(token->text, text, token->size) == 0;
}

bool token_is_any(const Token *token, const char *words)
{
    for (size_t size; (size = strcspn(words, " ")) > 0; words += size + (words[size] == ' ')) {
        if (size == token->size && memcmp(token->text, words, size) == 0)
            return true;
    }
    return false;
}

bool tokens_have_any(const Token *first, const Token *end, const char *words)
{
    while (first < end && !token_is_any(first, words))
        first++;
    return first < end;
}

bool tokens_equal(const Token *a, const Token *b)
{
    return a->size == b->size && memcmp(a->text, b->text, a->size) == 0;
}

const char *token_find_word(const char *text, const Token *word)
{
    const char *spelling = between(word->text, word->text + word->size), *at = text;
    while ((at = strstr(at, spelling))
           && (is_name_character(at[word->size]) || (at > text && is_name_character(at[-1]))))
        at++;
    return at;
}

const Token *token_closing(const Token *opening)
{
    const Token *token = opening;
    for (size_t depth = 0; token->size; token++) {
        depth += strchr("([{", *token->text) != NULL;
        depth -= strchr(")]}", *token->text) != NULL;
        if (depth == 0)
            break;
    }
    return token;
}
