// A call that waits is made before the rest of its expression, which then uses the result:
//
//   sum += __shfl_down_sync(mask, sum, step);
//
// ends one region with an offer of (mask, sum, step), and starts the next with sum += the answer.

#include "plan.h"

#include "reach.h"

struct built_in
{
    const char *function;
    const char *method; // of a tile of cooperative_groups
    const char *wait; // in cuemu::split
    bool has_result;
};

static const struct built_in built_ins[] = {
    { "__syncthreads", "", "barrier", false },
    { "__syncthreads_count", "", "barrier_count", true },
    { "__syncthreads_and", "", "barrier_and", true },
    { "__syncthreads_or", "", "barrier_or", true },
    { "__syncwarp", "sync", "warp_barrier", false },
    { "__ballot_sync", "", "ballot", true },
    { "", "ballot", "tile_ballot", true },
    { "__any_sync", "any", "any", true },
    { "__all_sync", "all", "all", true },
    { "__shfl_sync", "shfl", "shuffle_index", true },
    { "__shfl_up_sync", "shfl_up", "shuffle_up", true },
    { "__shfl_down_sync", "shfl_down", "shuffle_down", true },
    { "__shfl_xor_sync", "shfl_xor", "shuffle_butterfly", true },
};

static const struct built_in *find_built_in(const struct source *source, int name, enum group group)
{
    if (group == GROUP_BLOCK)
        return token_is(source, name, "sync") ? built_ins : NULL;
    for (size_t i = 0; i < sizeof built_ins / sizeof *built_ins; ++i) {
        if (token_is(source, name, group ? built_ins[i].method : built_ins[i].function))
            return &built_ins[i];
    }
    return NULL;
}

static bool may_be_users(const struct index *index, int name)
{
    for (const struct entity *it = index_find(index, name); it; it = it->next) {
        if (it->is_users && it->is_function && index_may_mean(index, name, it))
            return true;
    }
    return false;
}

// Whether the arguments before a call, of one that it is itself an argument of, may do something.
static bool may_have_effect(const struct plan *plan, struct span earlier)
{
    for (int i = earlier.first; i < earlier.end; ++i) {
        const struct local *result = result_at(plan->scope, (struct span){ i, earlier.end });
        if (result)
            i = result->value.end - 1;
        else if (spelled_as_change(plan->source, i) || spelled_as_call(plan->source, i))
            return true;
    }
    return false;
}

// Whether the expression surely makes the call, and has no other part that must come first.
static bool always_starts_with(const struct plan *plan, struct span expression, struct span call)
{
    const struct source *source = plan->source;
    int arguments = 0; // the start of the list that the token is in
    for (int i = expression.first; i < call.first; ++i) {
        if (token_in(source, i, " ( [ { ") && syntax_next(source, i) <= call.first) {
            i = syntax_next(source, i) - 1;
        } else if (token_in(source, i, " ? { and or ") || spelled(source, i, "&&")
                   || spelled(source, i, "||") || token_in(source, i - 1, " sizeof decltype ")) {
            return false;
        } else if (token_in(source, i, " ( [ ")) {
            arguments = token_is(source, i, "(") && spelled_as_call(source, i - 1) ? i + 1 : 0;
        } else if (token_is(source, i, ",")) {
            if (!arguments || may_have_effect(plan, (struct span){ arguments, i }))
                return false;
        }
    }
    return true;
}

static void plan_wait(struct plan *plan, const struct built_in *built_in, struct wait wanted)
{
    struct wait *wait = plan_allocate(plan, sizeof *wait);
    *wait = wanted;
    wait->name = built_in->wait;
    wait->result->kind = built_in->has_result ? LOCAL_RESULT : LOCAL_NO_RESULT;
    if (built_in != built_ins) {
        plan_add(plan,
                 (struct piece){ .kind = PIECE_OFFER,
                                 .text = wait->result->value,
                                 .scope = wait->result->outer,
                                 .wait = wait });
    }
    plan_cut(plan)->wait = wait;
    if (built_in->has_result)
        plan_add(plan, (struct piece){ .kind = PIECE_ANSWER, .wait = wait });
}

static void plan_call(struct plan *plan, int name, struct span call)
{
    const struct source *source = plan->source;
    struct wait wait = { .token = name,
                         .arguments = span_inside(source, source->tokens[call.end - 1].partner) };
    for (struct span list = wait.arguments; !span_is_empty(list);)
        plan_calls(plan, syntax_take_item(source, &list));
    wait.result = plan_declare(
            plan,
            (struct local){ .kind = LOCAL_RESULT, .value = call, .value_scope = plan->scope });

    const bool is_member = token_in(source, name - 1, " . -> ");
    if (!is_member && may_be_users(plan->index, name)) {
        plan_callee(plan, name, wait.result);
        return;
    }
    struct span object = { call.first, is_member ? name - 1 : call.first };
    if (!is_member && token_is(source, name, "sync")) {
        object = wait.arguments;
        wait.arguments.end = wait.arguments.first;
    }
    const enum group group = group_of(plan, plan->scope, object);
    const struct built_in *built_in = find_built_in(source, name, group);
    wait.tile = group == GROUP_TILE ? object.first : 0;
    if (built_in && (group || span_is_empty(object)))
        plan_wait(plan, built_in, wait);
    else
        plan_refuse(plan, name, "this call may wait in a way that only fibers can");
}

static void let_lanes_catch_up(struct plan *plan)
{
    if (plan->last_region->pieces)
        plan_cut(plan);
}

// All lanes make it before the rest of its expression, like a call that waits.
static void plan_volatile_read(struct plan *plan, struct span expression, struct span access)
{
    if (!always_starts_with(plan, expression, access) || !is_operand_read(plan, access)
        || plan->source->tokens[access.first].is_removed)
        plan_refuse(plan, access.first, "this volatile access is not a plain read or write");
    plan_calls(plan, (struct span){ access.first + 1, access.end });
    let_lanes_catch_up(plan);
    struct local *result = plan_declare(plan,
                                        (struct local){ .kind = LOCAL_RESULT,
                                                        .value = access,
                                                        .value_scope = plan->scope,
                                                        .is_volatile_read = true });
    plan_add(
            plan,
            (struct piece){
                    .kind = PIECE_START, .text = access, .scope = result->outer, .local = result });
}

void plan_calls(struct plan *plan, struct span expression)
{
    const struct source *source = plan->source;
    bool writes_volatile = false;
    for (int i = expression.first; i < expression.end && !plan->refusal.reason; ++i) {
        if (token_is(source, i, "__shared__"))
            plan_refuse(plan, i, "it declares shared memory in an expression");
        if (!(reach_of(plan->index, i) & REACHES_WAIT))
            continue;
        if (spelled_as_volatile_access(source, i)) {
            struct span access = { i, i + 1 };
            while (token_is(source, access.end, "["))
                access.end = syntax_next(source, access.end);
            if (spelled_as_change(source, access.end)) {
                writes_volatile = true;
            } else {
                plan_volatile_read(plan, expression, access);
                i = access.end - 1;
            }
            continue;
        }
        const int opener = syntax_after_name(source, i);
        const struct span call = { syntax_postfix_start(source,
                                                        (struct span){ expression.first, i + 1 }),
                                   syntax_next(source, opener) };
        if (!always_starts_with(plan, expression, call))
            plan_refuse(plan, i, "this call waits, and only a part of its expression makes it");
        else
            plan_call(plan, i, call);
        i = call.end - 1;
    }
    if (writes_volatile)
        let_lanes_catch_up(plan);
}
