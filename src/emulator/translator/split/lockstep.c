// Finds the locals that have the same value in all threads, such as the counter of a loop around a
// barrier. The block needs only one of each, and the compiler sees that it does not run with the
// threads. That is so while the block keeps in step: up to the first branch that may part it.
//
// Every number and pointer starts as a candidate, and is struck off until nothing changes.

#include "plan.h"

static bool is_candidate(const struct source *source, const struct local *local)
{
    const struct variable *it = &local->variable;
    if (local->kind == LOCAL_VARIABLE && span_is_empty(local->value))
        return false;
    if (local->kind == LOCAL_VARIABLE && it->shape == SHAPE_UNKNOWN)
        return token_is(source, it->specifiers.end - 1, "auto");
    return local->kind >= LOCAL_VARIABLE && local->kind <= LOCAL_PARAMETER
            && (it->shape == SHAPE_NUMBER || it->shape == SHAPE_POINTER);
}

static bool is_uniform(const struct plan *plan, const struct piece *piece)
{
    if (piece->kind == PIECE_START && !piece->local->is_uniform)
        return false;
    return (piece->kind == PIECE_START || piece->kind == PIECE_EXPRESSION
            || piece->kind == PIECE_CONDITION)
            && steadiness_of(plan, piece->scope, piece->text) >= UNIFORM;
}

// Lanes with different masks may be let go at different times.
static bool may_part_lanes(const struct plan *plan, const struct piece *offer)
{
    struct span arguments = offer->wait->arguments;
    if (offer->wait->tile || spelled(plan->source, offer->wait->token, "__syncthreads"))
        return false;
    return steadiness_of(plan, offer->scope, syntax_take_item(plan->source, &arguments)) < UNIFORM;
}

static bool may_part_threads(const struct plan *plan, const struct region *region)
{
    for (const struct piece *it = region->pieces; it; it = it->next) {
        if ((it->kind == PIECE_CONDITION && !is_uniform(plan, it))
            || (it->kind == PIECE_OFFER && may_part_lanes(plan, it)))
            return true;
    }
    return false;
}

// Threads that leave the kernel do not count, nor does a jump to where the region leads anyway.
static bool may_be_left_early(const struct plan *plan, const struct region *region)
{
    for (const struct piece *it = region->pieces; it; it = it->next) {
        for (const struct jump *jump = it->jumps; jump; jump = jump->next) {
            if (jump->target != &plan->end && (it->next || jump->target != region->target))
                return true;
        }
    }
    return false;
}

static void mark_followers(struct region *region);

static void mark_parted(struct region *region)
{
    if (region && !region->may_be_parted) {
        region->may_be_parted = true;
        mark_followers(region);
    }
}

static void mark_followers(struct region *region)
{
    mark_parted(region->target);
    mark_parted(region->otherwise);
    for (const struct piece *it = region->pieces; it; it = it->next) {
        for (const struct jump *jump = it->jumps; jump; jump = jump->next)
            mark_parted(jump->target);
    }
}

// Returns whether it struck any off.
static bool strike_off(const struct plan *plan, const struct region *region, struct piece *piece)
{
    piece->is_uniform = is_uniform(plan, piece);
    if (piece->is_uniform && !region->may_be_parted)
        return false;
    bool has_struck = piece->kind == PIECE_START && piece->local->is_uniform;
    if (has_struck)
        piece->local->is_uniform = false;
    for (struct local *it = piece->scope; it; it = it->outer) {
        if (it->is_uniform && it->kind != LOCAL_STEADY
            && !is_only_read(plan, &it->variable, piece->text)) {
            it->is_uniform = false;
            has_struck = true;
        }
    }
    return has_struck;
}

// The token after threadIdx.x or the rank in the block, which is no less, or after a local that is
// just that. Otherwise 0.
static int after_thread_index(const struct plan *plan, const struct local *scope, int token)
{
    const struct source *source = plan->source;
    const struct local *local = plan_look_up(plan, scope, token);
    if (query_at(plan, scope, token) == QUERY_BLOCK_RANK)
        return token + QUERY_TOKENS;
    if (!local) {
        return token_is(source, token, "threadIdx") && token_is(source, token + 2, "x") ? token + 3
                                                                                        : 0;
    }
    const bool is_copy = local->kind == LOCAL_STEADY
            && !span_search(source, local->variable.specifiers, " bool char int8_t uint8_t ")
            && after_thread_index(plan, local->outer, local->value.first) == local->value.end;
    return is_copy ? token + 1 : 0;
}

// Most turns of a reduction are "if (threadIdx.x < step) ...", which few threads need to look at.
static struct span limit_of(const struct plan *plan, const struct region *region)
{
    const struct source *source = plan->source;
    const struct piece *first = region->pieces;
    const struct span none = { 0 };
    if (!first || first->kind != PIECE_STATEMENTS)
        return none;
    for (const struct piece *it = first->next; it; it = it->next) {
        if (!it->is_uniform)
            return none;
    }
    struct span rest = first->text;
    const struct statement guard = statement_take(source, &rest);
    if (guard.kind != STATEMENT_IF || !span_is_empty(rest) || !span_is_empty(guard.otherwise)
        || !span_is_empty(guard.start))
        return none;
    const int comparison = after_thread_index(plan, first->scope, guard.expression.first);
    const struct span limit = { comparison + 1, guard.expression.end };
    const bool is_simple = token_in(source, comparison, " < <= == ")
            && !span_search(source, limit, " < <= > >= == != & | ^ ? , = and or ")
            && is_cheap_to_repeat(plan, first->scope, limit);
    return is_simple && steadiness_of(plan, first->scope, limit) >= UNIFORM ? limit : none;
}

void plan_lockstep(struct plan *plan)
{
    for (struct local *it = plan->locals; it; it = it->next)
        it->is_uniform |= !plan->has_closures && is_candidate(plan->source, it);
    for (bool has_struck = true; has_struck;) {
        has_struck = false;
        for (struct region *region = plan->regions; region; region = region->next) {
            if (may_be_left_early(plan, region))
                mark_parted(region);
            else if (may_part_threads(plan, region))
                mark_followers(region);
        }
        for (struct region *region = plan->regions; region; region = region->next) {
            for (struct piece *it = region->pieces; it; it = it->next)
                has_struck |= strike_off(plan, region, it);
        }
    }
    for (struct region *region = plan->regions; region; region = region->next)
        region->limit = limit_of(plan, region);
}
