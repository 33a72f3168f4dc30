// Functions read the global threadIdx, and so does the report of a bad address. But a loop that
// sets it for each thread cannot be vectorised, so this tells which texts can do without.

#include "plan.h"

#include "reach.h"

static bool is_array(const struct plan *plan, const struct local *scope, int name);

// As in "float *rest = (float *)&shared[count]".
static bool starts_in_array(const struct plan *plan, const struct local *pointer)
{
    const struct source *source = plan->source;
    const struct local *scope =
            pointer->value_scope == pointer ? pointer->outer : pointer->value_scope;
    for (int i = pointer->value.first; i < pointer->value.end; ++i) {
        if (is_array(plan, scope, i))
            return token_is(source, i + 1, "[") == token_is(source, i - 1, "&");
    }
    return false;
}

// What is next to an array is there too, so an overrun seldom faults.
static bool is_array(const struct plan *plan, const struct local *scope, int name)
{
    const struct local *local = plan_look_up(plan, scope, name);
    if (!local) {
        const struct entity *entity = index_find(plan->index, name);
        return entity && !entity->next && entity->shape == SHAPE_ARRAY;
    }
    if (local->variable.shape == SHAPE_ARRAY && local->kind != LOCAL_PARAMETER)
        return true;
    return local->variable.shape != SHAPE_NUMBER && starts_in_array(plan, local);
}

static bool shows_thread(const struct plan *plan, const struct local *scope, int token)
{
    const struct source *source = plan->source;
    if (token_is(source, token, "threadIdx"))
        return token_is(source, token - 1, "::");
    if (token_is(source, token, "["))
        return !token_is(source, token - 1, "]") && !is_array(plan, scope, token - 1);
    if (token_is(source, token, "*"))
        return spelled_as_unary(source, token) && !token_in(source, token + 1, " ) > ");
    if (token_is(source, token + 1, "(") && plan_look_up(plan, scope, token))
        return plan->index->unnamed_reach & REACHES_REPORT;
    return token_is(source, token, "->")
            || reach_of(plan->index, token) & (REACHES_THREAD | REACHES_REPORT);
}

bool text_shows_thread(const struct plan *plan, const struct local *scope, struct span text)
{
    if (plan->has_closures || plan->index->is_separable
        || plan->index->unnamed_reach & REACHES_THREAD)
        return true;
    for (int i = text.first; i < text.end; ++i) {
        const struct local *result = result_at(scope, (struct span){ i, text.end });
        if (result)
            i = result->value.end - 1;
        else if (query_at(plan, scope, i))
            i += QUERY_TOKENS - 1;
        else if (shows_thread(plan, scope, i))
            return true;
    }
    return false;
}

bool piece_shows_thread(const struct plan *plan, const struct piece *piece)
{
    return text_shows_thread(plan, piece->scope,
                             piece->kind == PIECE_OFFER ? piece->wait->arguments : piece->text);
}

bool region_shows_thread(const struct plan *plan, const struct region *region)
{
    for (const struct piece *it = region->pieces; it; it = it->next) {
        if (piece_shows_thread(plan, it))
            return true;
    }
    return false;
}
