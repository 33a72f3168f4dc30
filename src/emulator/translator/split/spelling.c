// What can be told from a few neighbouring tokens.

#include "spelling.h"

#include "../edit.h"

#include <string.h>

bool span_is_empty(struct span span)
{
    return span.first >= span.end;
}

struct span span_inside(const struct source *source, int opener)
{
    return (struct span){ opener + 1, syntax_next(source, opener) - 1 };
}

int span_search(const struct source *source, struct span span, const char *list)
{
    for (int i = span.first; i < span.end; ++i) {
        if (token_in(source, i, list))
            return i;
    }
    return 0;
}

int span_mention(const struct source *source, struct span span, int name)
{
    for (int i = span.first; i < span.end; ++i) {
        if (tokens_equal(&source->tokens[i], &source->tokens[name])
            && !token_in(source, i - 1, " . -> :: "))
            return i;
    }
    return 0;
}

bool spelled(const struct source *source, int token, const char *start)
{
    return strncmp(source->tokens[token].text, start, strlen(start)) == 0;
}

bool spelled_as_end_of(const struct source *source, int token, const char *list)
{
    const int opener = source->tokens[token].partner;
    return opener && opener < token && token_in(source, opener - 1, list);
}

bool spelled_alone(const struct source *source, int token)
{
    return token_is_word(source, token) && !token_in(source, token - 1, " . -> :: ")
            && !token_is(source, token + 1, "::");
}

bool spelled_as_call(const struct source *source, int token)
{
    const int after = syntax_after_name(source, token);
    return token_is_word(source, token) && token_is(source, after, "(")
            && !token_in(source, token, " if for while switch return else do constexpr sizeof ");
}

bool spelled_as_number_type(const struct source *source, int token)
{
    return token_in(source, token,
                    " bool char short int long signed unsigned float double size_t ptrdiff_t uint "
                    "ushort ulong int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t "
                    "uint64_t ");
}

bool spelled_as_change(const struct source *source, int token)
{
    static const char *const changes[] = { "++", "--", "+=", "-=", "*=",  "/=",
                                           "%=", "&=", "|=", "^=", "<<=", ">>=" };
    for (size_t i = 0; i < sizeof changes / sizeof *changes; ++i) {
        if (spelled(source, token, changes[i]))
            return true;
    }
    return token_is(source, token, "=");
}

static bool ends_operand(const struct source *source, int token)
{
    const int opener = source->tokens[token].partner;
    if (token_is(source, token, ")") && opener) {
        if (token_is_word(source, opener - 1) && !token_in(source, opener - 1, " return else do "))
            return !token_in(source, opener - 1, " if constexpr for while ");
        // Anything but a cast has a literal or an operator in it.
        return !token_in(source, token - 1, " * & > ")
                && (source->tokens[token - 1].kind == TOKEN_LITERAL
                    || syntax_find(source, (struct span){ opener + 1, token },
                                   " + - * / % & | ^ ? . [ ")
                            < token);
    }
    return source->tokens[token].kind == TOKEN_LITERAL || token_is(source, token, "]")
            || (token_is_word(source, token) && !token_in(source, token, " return else do "));
}

bool spelled_as_unary(const struct source *source, int token)
{
    return !ends_operand(source, token - 1) && !spelled(source, token, "&&")
            && !(spelled(source, token - 1, "&&") && token_is(source, token, "&"));
}

bool spelled_as_lambda(const struct source *source, int token)
{
    return token_is(source, token, "[") && !token_is(source, token + 1, "[")
            && (token_is(source, token - 1, "return")
                || (!token_is_word(source, token - 1) && !token_in(source, token - 1, " ) ] [ ")
                    && source->tokens[token - 1].kind != TOKEN_LITERAL));
}

bool spelled_as_volatile_access(const struct source *source, int token)
{
    const struct edit *edit = source->tokens[token].edit;
    for (const struct wrapper *it = edit ? edit->wrappers : NULL; it; it = it->inner) {
        if (it->is_for_fibers && it->end == token + 1)
            return token_is(source, token + 1, "[");
    }
    return false;
}

int spelled_enclosing_bracket(const struct source *source, int token)
{
    for (int i = token - 1; i > 0 && !token_is(source, i, ";"); --i) {
        if (token_in(source, i, " ( [ { "))
            return i;
        if (token_in(source, i, " ) ] } ") && source->tokens[i].partner)
            i = source->tokens[i].partner;
    }
    return 0;
}

enum shape spelled_shape(const struct source *source, struct span specifiers, int first, int name)
{
    const struct span before = { first, name };
    if (span_search(source, before, " & "))
        return SHAPE_REFERENCE;
    if (token_is(source, name + 1, "["))
        return SHAPE_ARRAY;
    if (span_search(source, before, " * "))
        return SHAPE_POINTER;
    for (int i = specifiers.first; i < specifiers.end; i = syntax_next(source, i)) {
        if (spelled_as_number_type(source, i))
            return SHAPE_NUMBER;
    }
    return SHAPE_UNKNOWN;
}
