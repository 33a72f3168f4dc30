// On a GPU a shift by the width of its type or more shifts every bit out, and kernels rely on that
// in masks like (1 << n) - 1. A CPU would take the count modulo the width. So in device code
//
//   a << n   becomes   a << ::cuemu::shift() << n
//
// which needs no knowledge of where the operands begin and end.

#include "rewrite.h"

#include "edit.h"

static bool is_double(const struct source *source, int token)
{
    const struct token *it = &source->tokens[token];
    return token_in(source, token, " < > ") && tokens_equal(it, it + 1)
            && it[1].text == it->text + 1 && !it->partner && !it[1].partner;
}

static bool is_variable_shift(const struct source *source, int token)
{
    const bool has_fixed_count = source->tokens[token + 2].kind == TOKEN_LITERAL
            && !token_in(source, token + 3, " + - * ");
    return is_double(source, token) && !has_fixed_count && !token_in(source, token - 1, " < > ... ")
            && !token_in(source, token + 2, " < > = ... ");
}

static bool is_users_device_code(const struct source *source, const struct declaration *function)
{
    return runs_on_device(function) && token_is_users(source, function->head.end);
}

// The user's own shift operators could be mistaken for ours.
static bool overloads_shifts(const struct outline *outline)
{
    const struct source *source = &outline->source;
    for (const struct declaration *it = outline->declarations;
         it < outline->declarations + outline->count; ++it) {
        const int end = !is_users_device_code(source, it) ? 0
                : it->body.end                            ? it->body.end
                                                          : it->head.end;
        for (int i = it->head.first; i < end; ++i) {
            if (token_is(source, i, "operator") && token_in(source, i + 1, " < > ")
                && tokens_equal(&source->tokens[i + 1], &source->tokens[i + 2]))
                return true;
        }
    }
    return false;
}

void rewrite_shifts(struct outline *outline)
{
    struct source *source = &outline->source;
    if (overloads_shifts(outline))
        return;
    for (const struct declaration *it = NULL; (it = next_device_function(outline, it));) {
        for (int i = it->body.first; i < it->body.end && is_users_device_code(source, it); ++i) {
            if (is_variable_shift(source, i) && !source->tokens[i].is_removed)
                edit_before(source, i, "%t%t ::cuemu::shift() ", i, i);
        }
    }
}
