// Each pass compiles only its own functions. The host pass loses the bodies of device functions.
// The device pass must still read host functions, whose launches instantiate kernel templates, so
// those begin with a call that never returns, and the compiler makes no code for the rest.

#include "rewrite.h"

#include "edit.h"
#include "names.h"
#include "syntax.h"

#include <string.h>

enum { ONLY_FOR_HOST = 1, SOMETHING_ELSE = 2 };

static bool is_constant(const struct source *source, const struct declaration *function)
{
    return syntax_has(source, function->head, " constexpr consteval ");
}

// Whether its callers need the body: for a type, for a value, or for what a lambda captures.
static bool is_read_by_callers(const struct source *source, const struct declaration *function)
{
    const struct span result = { function->head.first, function->name };
    const int arrow = syntax_find(source, function->head, " -> ");
    const struct span trailer = { arrow, function->head.end };
    const bool is_deduced = arrow < trailer.end
            ? syntax_has(source, trailer, " auto ") || token_is(source, arrow + 3, "auto")
            : syntax_has(source, result, " auto decltype ")
                    || token_is(source, function->name + 1, "auto");
    return !function->name || is_deduced || is_constant(source, function);
}

static void close_off(struct source *source, const struct declaration *function)
{
    edit_after(source, function->body.first, " ::cuemu::wrong_pass(); ");
    const struct span head = function->head;
    const int name = syntax_postfix_start(source, (struct span){ head.first, function->name + 1 });
    bool can_be_uncounted = name > head.first && !token_in(source, name - 1, " ~ : :: > ")
            && !syntax_has(source, (struct span){ name, head.end }, " : operator ");
    for (int i = head.first; i < head.end; ++i)
        can_be_uncounted &= !token_in(source, i, " always_inline __always_inline__ ");
    if (can_be_uncounted)
        edit_before(source, name, UNCOUNTED);
}

// A pragma would be left without its loop.
static void drop_body(struct source *source, struct span body)
{
    edit_remove(source, (struct span){ body.first + 1, body.end - 1 });
    for (int i = body.first + 1; i < body.end; ++i) {
        char *at = source->text + (source->tokens[i - 1].text - source->text)
                + source->tokens[i - 1].length;
        const char *end = source->tokens[i].text;
        while ((at = memmem(at, (size_t)(end - at), "\n#pragma", 8))) {
            for (++at; at < end && *at != '\n'; ++at)
                *at = ' ';
        }
    }
}

// Thrust's OpenMP system, if a project chooses it, calls the device's functors from the host's
// side.
static bool includes_thrust(const struct source *source)
{
    for (const struct origin *it = source->origins; it < source->origins + source->origin_count;
         ++it) {
        if (memmem(it->name, (size_t)it->length, "/thrust/system/omp/", 19))
            return true;
    }
    return false;
}

void drop_device_code(struct outline *outline)
{
    struct source *source = &outline->source;
    const bool keeps_functions = includes_thrust(source);
    for (int i = 0; i < outline->count; ++i) {
        const struct declaration *it = &outline->declarations[i];
        if (!it->body.end || runs_on_host(it) || !runs_on_device(it))
            continue;
        if (it->spaces & SPACE_KERNEL) {
            drop_body(source, it->body);
        } else if (keeps_functions || is_read_by_callers(source, it)) {
            rewrite_assembler(source, it->body);
        } else {
            drop_body(source, it->body);
            close_off(source, it);
        }
    }
}

static bool is_only_for_host(const struct source *source, const struct declaration *function)
{
    return function->name && !runs_on_device(function) && token_is_users(source, function->name)
            && !is_constant(source, function);
}

// Finds the names that can mean nothing but a function of the host's.
static void find_host_names(const struct outline *outline, struct names *names)
{
    const struct source *source = &outline->source;
    const struct declaration *end = outline->declarations + outline->count;
    for (const struct declaration *it = outline->declarations; it < end; ++it) {
        if (is_only_for_host(source, it) && !token_is(source, it->name, "operator"))
            names_set(names, source, it->name, ONLY_FOR_HOST);
    }
    const struct declaration *next = outline->declarations;
    for (int i = 1; names->tree && i < source->end; ++i) {
        if (!token_is_word(source, i) || names_get(names, source, i) != ONLY_FOR_HOST)
            continue;
        while (next < end && next->head.end < i)
            ++next;
        const bool is_declared = next < end && next->name == i;
        const bool is_called = token_is(source, syntax_after_name(source, i), "(")
                && !syntax_follows_type(source, i);
        if (is_declared ? !is_only_for_host(source, next) : !is_called)
            names_set(names, source, i, SOMETHING_ELSE);
    }
}

// The compiler reports these, and only where it makes code for the call.
static void refuse_host_calls(struct source *source, struct span body, const struct names *names)
{
    int done = body.first;
    for (int i = body.first; i < body.end; ++i) {
        if (!token_is_word(source, i) || names_get(names, source, i) != ONLY_FOR_HOST)
            continue;
        const int start = syntax_postfix_start(source, (struct span){ done, i + 1 });
        const int closer = source->tokens[syntax_after_name(source, i)].partner;
        done = i + 1;
        if (closer > i && start <= i && !token_in(source, start - 1, " . -> :: ")) {
            edit_before(source, start, "(::cuemu::host_function(), ");
            edit_after(source, closer, ")");
        }
    }
}

static void refuse_throws(struct source *source, struct span body)
{
    for (int i = body.first; i < body.end; ++i) {
        if (token_is(source, i, "throw") && token_in(source, i - 1, " ; { } ) else ")
            && !token_is(source, i + 2, ")"))
            edit_before(source, i, "::cuemu::throws(), ");
    }
}

void drop_host_code(struct outline *outline)
{
    struct source *source = &outline->source;
    struct names names = { 0 };
    find_host_names(outline, &names);
    for (int i = 0; i < outline->count; ++i) {
        const struct declaration *it = &outline->declarations[i];
        if (!it->body.end)
            continue;
        if (is_only_for_host(source, it)) {
            close_off(source, it);
        } else if (!runs_on_host(it) && token_is_users(source, it->body.first)) {
            refuse_host_calls(source, it->body, &names);
            refuse_throws(source, it->body);
        }
    }
    names_free(&names);
}
