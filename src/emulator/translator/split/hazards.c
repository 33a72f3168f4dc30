// In a split kernel a thread runs a region to its end before the next thread starts it. So nothing
// in a region may wait for another thread.

#include "plan.h"

#include "reach.h"

static struct refusal in_function(struct index *index, const struct declaration *function,
                                  unsigned walk);

// As in "do { seen = old; old = atomicCAS(at, seen, ...); } while (seen != old)", which goes round
// only while other threads make progress.
static bool only_retries(struct index *index, const struct statement *loop)
{
    const struct source *source = index->source;
    const int seen = loop->body.first + 1;
    const int old = seen + 2;
    const int swap =
            span_search(source, loop->body, " atomicCAS atomicCAS_block atomicCAS_system ");
    if (!swap || !token_is(source, seen + 1, "=") || !token_is(source, old + 1, ";")
        || span_mention(source, (struct span){ old + 1, swap }, seen)
        || !span_mention(source, (struct span){ old + 1, swap }, old))
        return false;
    struct span arguments = span_inside(source, swap + 1);
    syntax_take_item(source, &arguments);
    const struct span condition = loop->expression;
    return span_mention(source, syntax_take_item(source, &arguments), seen)
            && span_mention(source, condition, seen) && span_mention(source, condition, old)
            && span_search(source, condition, " != ") && !span_search(source, condition, " | or ");
}

// Its condition is about what its step changes, and nothing else can end it.
static bool is_counted(const struct source *source, const struct statement *loop)
{
    const int counter = loop->expression.first;
    return loop->kind == STATEMENT_RANGE_FOR
            || (!span_is_empty(loop->expression) && span_mention(source, loop->step, counter)
                && !span_search(source, loop->expression, " & | and or "));
}

// A counted loop, which nothing that it polls can end, is not waiting.
static bool may_be_waiting(struct index *index, struct span rest)
{
    const struct source *source = index->source;
    const struct statement loop = statement_take(source, &rest);
    if (loop.kind == STATEMENT_UNREADABLE || only_retries(index, &loop))
        return false;
    if (token_is(source, loop.expression.first, "0")
        || token_is(source, loop.expression.first, "false"))
        return false;
    if (is_counted(source, &loop) && !span_search(source, loop.body, " break return goto ")) {
        const struct span header = { loop.expression.first, loop.body.first };
        return reach_of_span(index, header) & REACHES_POLL;
    }
    const bool is_empty =
            loop.body.end - loop.body.first <= 1 + token_is(source, loop.body.first, "{");
    return is_empty || reach_of_span(index, loop.whole) & REACHES_POLL;
}

static bool starts_loop(const struct source *source, int token)
{
    return token_in(source, token, " for do ")
            || (token_is(source, token, "while") && !spelled_as_end_of(source, token - 1, " do "));
}

static bool is_defined(const struct index *index, const struct entity *function)
{
    const struct source *source = index->source;
    if (span_search(source, function->declaration->head, " default delete "))
        return true;
    for (const struct entity *it = index_find(index, function->name); it; it = it->next) {
        if (it->declaration->body.end && runs_on_device(it->declaration))
            return true;
    }
    return false;
}

// Within one file, what a pointer may lead to is among the unnamed functions.
static bool may_call_pointer(const struct index *index, int token)
{
    const struct source *source = index->source;
    if (token_in(source, token, " ) ] ") && token_is(source, token + 1, "(")) {
        const int opener = source->tokens[token].partner;
        return token_is(source, token, "]") ? !spelled_as_lambda(source, opener)
                                            : token_is(source, opener + 1, "*");
    }
    if (!spelled_as_call(source, token) || spelled(source, token, "__")
        || spelled_as_number_type(source, token) || token_is(source, token + 1, "<")
        || (token_is_word(source, token - 1) && !token_in(source, token - 1, " return else do ")))
        return false;
    const struct entity *it = index_find(index, token);
    while (it && it->is_function && !span_search(source, it->declaration->head, " virtual ")) {
        if (!it->next)
            return false;
        it = it->next;
    }
    return true;
}

static const char *hazard_at(struct index *index, int token, int end)
{
    const struct source *source = index->source;
    if (token_in(source, token, " asm __asm __asm__ "))
        return "it has inline PTX";
    if (token_is(source, token, "volatile") && !declares_plain_volatile(index, token, end))
        return "it uses volatile memory, and not only by subscripts";
    if (token_in(source, token, " alloca __builtin_alloca __isLocal "))
        return "it needs a stack for each thread";
    if (spelled(source, token, "<<<"))
        return "it launches a kernel";
    if (starts_loop(source, token) && may_be_waiting(index, (struct span){ token, end }))
        return "this loop may be waiting for another thread";
    if (index->is_separable && may_call_pointer(index, token))
        return "this call may lead to another file through a pointer";
    return NULL;
}

static struct refusal in_entity(struct index *index, struct entity *entity, int token,
                                unsigned walk)
{
    const struct declaration *declaration = entity->declaration;
    if (entity->hazard_walk == walk)
        return (struct refusal){ 0 };
    entity->hazard_walk = walk;
    if (!entity->is_function && span_search(index->source, declaration->head, " volatile "))
        return (struct refusal){ "it uses volatile memory that is declared outside it", token };
    if (entity->is_function && !declaration->body.end && runs_on_device(declaration)
        && !is_defined(index, entity))
        return (struct refusal){ "this function is defined in another file", token };
    return declaration->body.end ? in_function(index, declaration, walk) : (struct refusal){ 0 };
}

static struct refusal in_function(struct index *index, const struct declaration *function,
                                  unsigned walk)
{
    struct refusal found = { 0 };
    for (int i = function->head.first; i < function->body.end && !found.reason; ++i) {
        if (i > function->body.first || token_is(index->source, i, "volatile"))
            found = (struct refusal){ hazard_at(index, i, function->body.end), i };
        if (i == function->name)
            continue;
        for (struct entity *it = index_find(index, i); it && !found.reason; it = it->next) {
            if (it->is_users && it->hazard_walk != walk && index_may_mean(index, i, it))
                found = in_entity(index, it, i, walk);
        }
    }
    return found;
}

struct refusal hazard_in_kernel(struct index *index, const struct declaration *kernel)
{
    const unsigned walk = ++index->walks;
    struct refusal found = in_function(index, kernel, walk);
    for (int i = 0; i < index->count && !found.reason; ++i) {
        struct entity *it = &index->entities[i];
        if (it->is_unnamed && it->reach & REACHES_WAIT) {
            found = (struct refusal){ "this waits, and may run where no call names it",
                                      it->declaration->head.end };
        } else if (it->is_unnamed && it->is_function
                   && syntax_has(index->source, it->declaration->head, " __device__ ")) {
            found = in_entity(index, it, it->declaration->head.end, walk);
        }
    }
    return found;
}
