// The threads of a block take turns on one core, so a loop that waits for another thread must give
// way. Such a loop has to read something that the compiler may not keep in a register: it polls.
// Each loop that may poll, itself or in what it calls, gets a call of ::cuemu::spin().

#include "rewrite.h"

#include "edit.h"
#include "names.h"
#include "syntax.h"

#include <string.h>

struct polling
{
    struct source *source;
    struct names names; // of what is volatile, and of the functions that poll
    bool has_nameless; // an operator, a lambda or a type polls, which a loop can use unseen
};

static bool starts_with(const struct token *token, const char *prefix)
{
    return strncmp(token->text, prefix, strlen(prefix)) == 0;
}

static bool polls(const struct polling *polling, int word)
{
    const struct source *source = polling->source;
    const struct token *token = &source->tokens[word];
    if (token->kind != TOKEN_WORD)
        return false;
    return starts_with(token, "atomic") || starts_with(token, "__nv_atomic")
            || starts_with(token, "__threadfence") || starts_with(token, "fetch_")
            || starts_with(token, "compare_exchange")
            || token_in(source, word,
                        " volatile asm __asm__ load exchange test test_and_set try_acquire "
                        "try_wait __ldca __ldcg __ldcs __ldcv __ldlu ")
            || names_get(&polling->names, source, word);
}

// The first word from a token on that polls, or the end.
static int next_polling(const struct polling *polling, struct span span)
{
    while (span.first < span.end && !polls(polling, span.first))
        ++span.first;
    return span.first;
}

static bool add_name(struct polling *polling, int name)
{
    const bool is_new = !names_get(&polling->names, polling->source, name);
    names_set(&polling->names, polling->source, name, true);
    return is_new;
}

// Returns whether that added a name.
static bool note_declaration(struct polling *polling, const struct declaration *it)
{
    const struct source *source = polling->source;
    const struct span all = { it->head.first, it->body.end ? it->body.end : it->head.end };
    if ((it->name && !runs_on_device(it)) || !token_is_users(source, it->head.end))
        return false;
    // One that another file defines may do anything.
    const bool is_elsewhere = it->name && !it->body.end;
    if (!is_elsewhere && next_polling(polling, all) == all.end)
        return false;
    const bool is_named = it->name && !token_is(source, it->name, "operator");
    polling->has_nameless |= !is_elsewhere && !(it->spaces & SPACE_KERNEL);
    if (it->name || it->body.end)
        return is_named && !(it->spaces & SPACE_KERNEL) && add_name(polling, it->name);
    bool has_added = false;
    for (struct span list = all; list.first < list.end;) {
        const struct span item = syntax_take_item(source, &list);
        const struct declarator variable = syntax_declarator(source, item, item.first > all.first);
        has_added |= variable.is_named && add_name(polling, variable.name);
    }
    return has_added;
}

// As in "for (int i = 0; i < n; ++i)".
static bool is_counted(const struct source *source, int keyword)
{
    const struct span parts = { keyword + 2, source->tokens[keyword + 1].partner };
    if (!token_is(source, keyword, "for"))
        return false;
    const int first = syntax_find(source, parts, " ; ");
    int second = first + 1;
    while (second < parts.end && !token_is(source, second, ";"))
        ++second;
    return first == parts.end
            || (second + 1 < parts.end && token_in(source, first + 2, " < <= > >= != "));
}

static void give_way(struct source *source, int keyword)
{
    const int closer = source->tokens[keyword + 1].partner;
    const struct span condition = { keyword + 2, closer };
    const bool may_end_do = token_is(source, keyword, "while") && token_is(source, closer + 1, ";")
            && !syntax_follows_type(source, keyword + 3);
    if (token_is(source, closer + 1, "{"))
        edit_after(source, closer + 1, " ::cuemu::spin(); ");
    else if (!may_end_do && token_is(source, closer + 1, ";"))
        edit_after(source, closer, " ::cuemu::spin()");
    else if (!may_end_do)
        edit_after(source, closer, " if (::cuemu::spin(), false) { } else ");
    else if (condition.end > condition.first + 1
             || !(token_is(source, condition.first, "0") || token_is(source, condition.first, "false")))
        edit_after(source, keyword + 1, "::cuemu::spin(), ");
}

static void rewrite_function(const struct polling *polling, const struct declaration *function)
{
    struct source *source = polling->source;
    const struct span all = { function->head.first, function->body.end };
    const bool may_poll = polling->has_nameless || next_polling(polling, all) < all.end;
    bool has_volatile = false;
    int polling_word = 0;
    for (int i = all.first; may_poll && i < all.end; ++i) {
        has_volatile |= token_is(source, i, "volatile") && !token_in(source, i - 1, " asm __asm__ ");
        const int closer = token_is(source, i + 1, "(") ? source->tokens[i + 1].partner : 0;
        if (token_is(source, i, "goto")) {
            edit_before(source, i, "if (::cuemu::spin(), false) { } else ");
        } else if (closer && token_in(source, i, " while for ")) {
            // A counted loop ends by itself, but it may be one that tries so many times and no more.
            if (polling_word <= i)
                polling_word = next_polling(polling, (struct span){ i, all.end });
            const int end = token_is(source, closer + 1, "{") ? syntax_next(source, closer + 1) : closer;
            bool can_leave = polling_word < closer;
            for (int j = closer; !can_leave && (has_volatile || polling_word < end) && j < end && j < closer + 256; ++j)
                can_leave = token_in(source, j, " break return goto ");
            if (!is_counted(source, i) || can_leave || (has_volatile && syntax_has(source, (struct span){ i + 2, closer }, " & | ")))
                give_way(source, i);
        }
    }
}

void rewrite_waits(struct outline *outline)
{
    enum { MOST_ROUNDS = 4 }; // a function is mostly declared before its callers
    struct polling polling = { .source = &outline->source };
    const struct declaration *end = outline->declarations + outline->count;
    bool has_added = true;
    for (int round = 0; has_added && round < MOST_ROUNDS; ++round) {
        has_added = false;
        for (const struct declaration *it = outline->declarations; it < end; ++it)
            has_added |= note_declaration(&polling, it);
    }
    const struct polling of_library = { .source = polling.source };
    for (const struct declaration *it = NULL; (it = next_device_function(outline, it));) {
        if (!syntax_has(polling.source, it->head, " constexpr consteval "))
            rewrite_function(token_is_users(polling.source, it->head.end) ? &polling : &of_library, it);
    }
    names_free(&polling.names);
}
