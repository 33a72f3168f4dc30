// nvcc and g++ take "int all[count] = { 0 };" in host code where count is a variable, and clang
// does not. Such an array of numbers is cleared by a statement, which means the same for any count.

#include "rewrite.h"

#include "edit.h"
#include "syntax.h"

#include <string.h>

static const char number_words[] = " bool char short int long signed unsigned float double size_t "
                                   "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t "
                                   "uint64_t ";

static bool is_zero(const struct token *token)
{
    return token->kind == TOKEN_LITERAL && *token->text == '0'
            && strspn(token->text, "0.fFuUlL") >= (size_t)token->length;
}

static void rewrite_statement(struct source *source, int first)
{
    int name = first;
    while (token_in(source, name, number_words))
        ++name;
    if (name == first || !token_is_word(source, name))
        return;
    int equals = name + 1;
    bool has_name_in_bound = false;
    for (; token_is(source, equals, "["); equals = syntax_next(source, equals))
        has_name_in_bound |= token_is_word(source, equals + 1);
    const int brace = equals + token_is(source, equals, "=");
    if (!has_name_in_bound || !token_is(source, brace, "{"))
        return;
    const int closer = brace + 1 + is_zero(&source->tokens[brace + 1]);
    if (!token_is(source, closer, "}") || !token_is(source, closer + 1, ";"))
        return;
    edit_remove(source, (struct span){ equals, closer + 1 });
    edit_after(source, closer + 1, " __builtin_memset(%t, 0, sizeof %t);", name, name);
}

// A lambda may be a constant expression, and a class has no statements.
static void rewrite_body(struct source *source, struct span body)
{
    bool is_class = false;
    for (int i = body.first; i < body.end; ++i) {
        is_class = token_in(source, i, " struct class union ")
                || (is_class && !token_is(source, i, ";"));
        if (token_is(source, i, "(")
            || (i > body.first && token_is(source, i, "{")
                && (is_class || syntax_opens_lambda(source, i))))
            i = syntax_next(source, i) - 1;
        else if (token_in(source, i, " ; { } "))
            rewrite_statement(source, i + 1);
    }
}

void rewrite_cleared_arrays(struct outline *outline)
{
    struct source *source = &outline->source;
    for (int i = 0; i < outline->count; ++i) {
        const struct declaration *it = &outline->declarations[i];
        if (it->body.end && it->name && !runs_on_device(it) && token_is_users(source, it->name)
            && !syntax_has(source, it->head, " constexpr consteval "))
            rewrite_body(source, it->body);
    }
}
