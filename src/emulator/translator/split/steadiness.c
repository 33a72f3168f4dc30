// Tells by spelling how far the value of an expression can vary. What reads memory is unsteady.

#include "plan.h"

#include "reach.h"

static const char plain_calls[] = " min max __mul24 __umul24 ";

static enum steadiness least(enum steadiness a, enum steadiness b)
{
    return a < b ? a : b;
}

static bool is_function_call(const struct source *source, int token)
{
    return spelled_as_call(source, token) && !spelled_as_number_type(source, token)
            && !token_in(source, token, " static_cast reinterpret_cast ");
}

static enum steadiness of_local(const struct source *source, const struct local *local, int token)
{
    if (token_is(source, token + 1, "("))
        return UNSTEADY;
    switch (local->kind) {
    case LOCAL_CONSTANT:
    case LOCAL_TEMPLATE_TYPE:
    case LOCAL_TEMPLATE_VALUE:
        return CONSTANT;
    case LOCAL_SHARED:
        return local->variable.shape == SHAPE_ARRAY ? UNIFORM : UNSTEADY;
    case LOCAL_ARGUMENT:
        return local->variable.shape || token_is(source, token + 1, ".") ? UNIFORM : UNSTEADY;
    default:
        return local->is_uniform ? UNIFORM : local->kind == LOCAL_STEADY ? STEADY : UNSTEADY;
    }
}

// Of what is declared outside, device code can change only what is marked for the device.
static enum steadiness of_name(const struct plan *plan, int token)
{
    const struct source *source = plan->source;
    const bool is_call = is_function_call(source, token);
    if (token_is(source, token - 1, "."))
        return is_call ? UNSTEADY : CONSTANT;
    if (token_in(source, token, " threadIdx blockIdx blockDim gridDim "))
        return token_is(source, token, "threadIdx") ? STEADY : UNIFORM;
    if (token_in(source, token, " new delete "))
        return UNSTEADY;
    enum steadiness found = is_call ? UNSTEADY : CONSTANT;
    bool is_built_in = false;
    for (const struct entity *it = index_find(plan->index, token); it; it = it->next) {
        const struct declaration *declaration = it->declaration;
        const bool is_constexpr = span_search(source, declaration->head, " constexpr ");
        if (!is_call && declaration->spaces && !declaration->is_nested && !is_constexpr
            && (it->is_users || !it->is_function))
            return UNSTEADY;
        if (!it->is_function || !index_may_mean(plan->index, token, it))
            continue;
        if (!it->is_users && token_in(source, token, plain_calls))
            is_built_in = true;
        else if (!is_constexpr || reach_of(plan->index, token))
            return UNSTEADY;
        found = CONSTANT;
    }
    return is_built_in ? UNIFORM : found;
}

// On constants, none of these reaches memory that can change. &name[index] reaches none at all.
static bool may_reach_memory(const struct source *source, int token)
{
    if (token_is(source, token, "[")) {
        return !token_is(source, token - 2, "&") || !token_in(source, token - 3, " = ( , ")
                || token_in(source, syntax_next(source, token), " [ . -> ");
    }
    if (token_is(source, token, "*"))
        return spelled_as_unary(source, token) && !token_in(source, token + 1, " ) > ");
    if (token_is(source, token, "&"))
        return spelled_as_unary(source, token) && !token_is(source, token + 2, "[");
    return token_in(source, token, " -> { ")
            || (is_function_call(source, token) && !token_in(source, token, plain_calls));
}

enum steadiness steadiness_of(const struct plan *plan, const struct local *scope,
                              struct span expression)
{
    const struct source *source = plan->source;
    enum steadiness found = CONSTANT;
    bool reaches_memory = false;
    for (int i = expression.first; i < expression.end && found != UNSTEADY; ++i) {
        if (token_in(source, i, " sizeof alignof ") && token_is(source, i + 1, "(")) {
            i = syntax_next(source, i + 1) - 1;
            continue;
        }
        const enum query query = query_at(plan, scope, i);
        if (query) {
            found = least(found, query == QUERY_SIZE ? UNIFORM : STEADY);
            i += QUERY_TOKENS - 1;
            continue;
        }
        const struct local *local = plan_look_up(plan, scope, i);
        if (token_is_word(source, i))
            found = least(found, local ? of_local(source, local, i) : of_name(plan, i));
        if (spelled_as_change(source, i))
            found = least(found, UNIFORM);
        reaches_memory |= may_reach_memory(source, i);
    }
    return reaches_memory && found != CONSTANT ? UNSTEADY : found;
}

bool is_cheap_to_repeat(const struct plan *plan, const struct local *scope, struct span expression)
{
    const struct source *source = plan->source;
    for (int i = expression.first; i < expression.end; ++i) {
        const struct span divisor = { i + 1, syntax_next(source, i + 1) };
        if (spelled_as_change(source, i)
            || (token_in(source, i, " / % ") && steadiness_of(plan, scope, divisor) != CONSTANT))
            return false;
    }
    return true;
}
