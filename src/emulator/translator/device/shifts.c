// On a GPU a shift by the width of its type or more shifts every bit out, and kernels rely on that
// in masks like (1 << n) - 1. A CPU would take the count modulo the width. So in device code
//
//   a << n   becomes   a << ::cuemu::shift() << n
//
// which needs no knowledge of where the operands begin and end, and "a <<= n" becomes "a = a << n".

#include "device.h"

#include "edit.h"
#include "expressions.h"
#include "syntax.h"

static bool begins_shift(const struct source *source, int token)
{
    const struct token *it = &source->tokens[token];
    return token_in(source, token, " < > ") && it[1].text == it->text + 1
            && *it[1].text == *it->text && !it->partner && !it[1].partner && !it->is_removed
            && !token_in(source, token - 1, " < > ... operator ");
}

static bool has_fixed_count(const struct source *source, int token)
{
    return source->tokens[token + 2].kind == TOKEN_LITERAL
            && !token_in(source, token + 3, " + - * ");
}

static void rewrite_assignment(struct source *source, struct span body, int token)
{
    const int start = syntax_postfix_start(source, (struct span){ body.first, token });
    const struct span target = { start - token_is(source, start - 1, "*"), token };
    const struct span count = expression_at(source, token + 2);
    if (start == token || span_is_empty(count) || syntax_has(source, count, " : "))
        return;
    for (int i = target.first; i < target.end; ++i) {
        if (expression_is_step(source, i)
            || (token_is(source, i, "(") && expression_is_binary(source, i)))
            return;
    }
    edit_remove(source, (struct span){ token, token + 2 });
    edit_after(source, token, "= %r %t%t ::cuemu::shift() %t%t ", target, token, token, token,
               token);
    edit_wrap(source, count, "");
}

// A template of the user's would take our tag for its operand, and a class may have only <<=.
static void find_overloads(const struct outline *outline, bool *has_template, bool *has_assignment)
{
    const struct source *source = &outline->source;
    for (int i = 0; i < outline->count; ++i) {
        const struct declaration *it = &outline->declarations[i];
        if (!it->name || !runs_on_device(it) || !token_is_users(source, it->name)
            || !token_in(source, it->name + 1, " < > ")
            || !token_in(source, it->name + 2, " < > <= >= "))
            continue;
        *has_assignment |= source->tokens[it->name + 2].length == 2;
        *has_template |= syntax_has(source, it->head, " template ");
    }
}

void rewrite_shifts(struct outline *outline)
{
    struct source *source = &outline->source;
    bool has_template = false;
    bool has_assignment = false;
    find_overloads(outline, &has_template, &has_assignment);
    for (const struct declaration *it = NULL;
         !has_template && (it = next_device_function(outline, it));) {
        for (int i = it->body.first; i < it->body.end && token_is_users(source, it->head.end);
             ++i) {
            if (!begins_shift(source, i) || has_fixed_count(source, i)
                || token_in(source, i + 2, " < > = ... "))
                continue;
            if (source->tokens[i + 1].length == 1)
                edit_before(source, i, "%t%t ::cuemu::shift() ", i, i);
            else if (!has_assignment)
                rewrite_assignment(source, it->body, i);
        }
    }
}
