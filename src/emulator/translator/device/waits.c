// The threads of a block take turns on one core, so a loop that waits for another thread must give
// way. Such a loop has to read something that the compiler may not keep in a register: it polls.
// Each loop that may poll, itself or in what it calls, gets a call of ::cuemu::spin().

#include "device.h"

#include "edit.h"
#include "syntax.h"

enum { MOST_ROUNDS = 4 }; // a function is mostly declared before its callers

struct polling
{
    struct source *source;
    struct names names; // of what is volatile, and of the functions that poll
    struct names defined; // functions
    bool is_hidden; // in a type, an operator or a lambda, which any loop may use unseen
};

// The next token that polls and the next that leaves a loop, as a function is read.
struct cursor
{
    int poll, exit, end;
};

static bool is_atomic(const struct source *source, int word)
{
    return token_starts(source, word, "atomic") || token_starts(source, word, "__nv_atomic")
            || token_starts(source, word, "fetch_")
            || token_starts(source, word, "compare_exchange");
}

static bool polls(const struct polling *polling, int word)
{
    const struct source *source = polling->source;
    if (!token_is_word(source, word))
        return false;
    const bool is_discarded =
            token_in(source, word - 1, " ; { } else ") && token_is(source, word + 1, "(");
    return (is_atomic(source, word) && !is_discarded) || token_starts(source, word, "__threadfence")
            || token_in(source, word,
                        " volatile asm __asm__ load exchange test test_and_set try_acquire "
                        "try_wait __ldca __ldcg __ldcs __ldcv __ldlu clock clock64 ")
            || names_get(&polling->names, source, word);
}

// Whether it can be read with no word that polls, by way of a local name or a template's parameter.
static bool hides_polling(const struct polling *polling, struct span span, bool *polls_at_all)
{
    const struct source *source = polling->source;
    bool has_volatile = false;
    bool has_lambda = false;
    for (int i = span.first; i < span.end; ++i) {
        *polls_at_all |= polls(polling, i);
        has_volatile |=
                (token_is(source, i, "volatile") && !token_in(source, i - 1, " asm __asm__ "))
                || token_in(source, i, " atomic atomic_ref ");
        has_lambda |= token_is(source, i, "{") && syntax_opens_lambda(source, i);
    }
    return has_volatile || (has_lambda && *polls_at_all);
}

// Returns whether that added a name.
static bool note_declaration(struct polling *polling, const struct declaration *it)
{
    const struct source *source = polling->source;
    const struct span all = { it->head.first, it->body.end ? it->body.end : it->head.end };
    if ((it->name && !runs_on_device(it)) || !token_is_users(source, it->head.end))
        return false;
    // One that another file defines may do anything.
    bool does_poll = it->name && !names_get(&polling->defined, source, it->name);
    const bool is_nameless = !it->name || token_is(source, it->name, "operator");
    polling->is_hidden |=
            hides_polling(polling, all, &does_poll) || (does_poll && is_nameless && it->body.end);
    if (!does_poll || is_nameless || it->spaces & SPACE_KERNEL
        || names_get(&polling->names, source, it->name))
        return false;
    names_set(&polling->names, source, it->name, true);
    return true;
}

// As in "for (int i = 0; i < n; ++i)", with no other way for the condition to fail.
static bool is_counted(const struct source *source, int keyword)
{
    const struct span parts = { keyword + 2, source->tokens[keyword + 1].partner };
    const int first = syntax_find(source, parts, " ; ");
    if (!token_is(source, keyword, "for") || first == parts.end)
        return token_is(source, keyword, "for");
    const struct span condition = {
        first + 1, syntax_find(source, (struct span){ first + 1, parts.end }, " ; ")
    };
    bool is_stepped = false;
    for (int i = condition.end; i < parts.end; ++i)
        is_stepped |= tokens_equal(&source->tokens[i], &source->tokens[condition.first]);
    return is_stepped && token_in(source, first + 2, " < <= > >= != ")
            && !syntax_has(source, condition, " & | ");
}

static bool runs_once(const struct source *source, int keyword)
{
    return token_in(source, keyword, " while ") && token_is(source, keyword + 3, ")")
            && (token_is(source, keyword + 2, "0") || token_is(source, keyword + 2, "false"));
}

// The head is the keyword, with its parentheses if it has any.
static bool may_wait(const struct polling *polling, struct cursor *next, struct span head,
                     bool is_hidden)
{
    const struct source *source = polling->source;
    const bool is_do = token_is(source, head.first, "do");
    const bool is_block = token_in(source, head.end, " { ; ");
    const int end = is_block ? syntax_next(source, head.end) : next->end;
    if (runs_once(source, is_do ? end : head.first))
        return false;
    while (next->poll < next->end && (next->poll < head.first || !polls(polling, next->poll)))
        ++next->poll;
    while (next->exit < next->end
           && (next->exit < head.first || !token_in(source, next->exit, " break return goto ")))
        ++next->exit;
    if (!is_do && is_counted(source, head.first) && next->poll >= head.end && next->exit >= end)
        return false;
    return is_hidden || next->poll < end;
}

// Empty if the loop has none, or if it is a declaration.
static struct span plain_condition(const struct source *source, struct span head)
{
    struct span condition = { head.first + 2, head.end - 1 };
    if (token_is(source, head.first, "for")) {
        condition.first = syntax_find(source, condition, " ; ") + 1;
        condition.end = syntax_find(source, condition, " ; ");
    }
    const int sign = syntax_find(source, condition, " = { ");
    const bool declares = sign < condition.end && sign > condition.first + 1
            && (syntax_follows_type(source, sign - 1) || token_in(source, sign - 2, " * & "));
    return declares ? (struct span){ 0, 0 } : condition;
}

// Before the first look, where it can be: that is how the checker knows a flag from data.
static void give_way(struct source *source, struct span head)
{
    const struct span condition = plain_condition(source, head);
    if (condition.first < condition.end)
        edit_after(source, condition.first - 1, " ::cuemu::spin(), ");
    else if (token_is(source, head.end, "{"))
        edit_after(source, head.end, " ::cuemu::spin(); ");
    else if (token_is(source, head.end, ";"))
        edit_after(source, head.end - 1, " ::cuemu::spin()");
    else
        edit_after(source, head.end - 1, " if (::cuemu::spin(), false) { } else ");
}

static void rewrite_function(const struct polling *polling, const struct declaration *function)
{
    struct source *source = polling->source;
    const struct span body = function->body;
    bool does_poll = false;
    const bool is_hidden =
            hides_polling(polling, (struct span){ function->head.first, body.end }, &does_poll)
            || polling->is_hidden;
    struct cursor next = { body.first, body.first, body.end };
    for (int i = body.first; (does_poll || is_hidden) && i < body.end; ++i) {
        const bool has_condition = token_in(source, i, " while for ")
                && token_is(source, i + 1, "(") && source->tokens[i + 1].partner;
        const struct span head = { i, has_condition ? syntax_next(source, i + 1) : i + 1 };
        if (token_is(source, i, "goto"))
            edit_before(source, i, "if (::cuemu::spin(), false) { } else ");
        else if ((has_condition || token_is(source, i, "do"))
                 && may_wait(polling, &next, head, is_hidden))
            give_way(source, head);
    }
}

void rewrite_waits(struct outline *outline)
{
    struct source *source = &outline->source;
    struct polling polling = { .source = source };
    const struct polling of_library = polling;
    const struct declaration *end = outline->declarations + outline->count;
    for (const struct declaration *it = outline->declarations; it < end; ++it) {
        if (it->name && it->body.end && token_is_users(source, it->name))
            names_set(&polling.defined, source, it->name, true);
    }
    bool has_added = true;
    for (int round = 0; has_added && round < MOST_ROUNDS; ++round) {
        has_added = false;
        for (const struct declaration *it = outline->declarations; it < end; ++it)
            has_added |= note_declaration(&polling, it);
    }
    for (const struct declaration *it = NULL; (it = next_device_function(outline, it));) {
        if (!syntax_has(source, it->head, " constexpr consteval "))
            rewrite_function(token_is_users(source, it->head.end) ? &polling : &of_library, it);
    }
    names_free(&polling.names);
    names_free(&polling.defined);
}
