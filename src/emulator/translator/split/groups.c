// Tells by spelling which locals are a block or a tile of cooperative_groups, and what is asked of
// them.

#include "plan.h"

enum group group_of(const struct plan *plan, const struct local *scope, struct span expression)
{
    const struct source *source = plan->source;
    if (expression.end == expression.first + 1) {
        const struct local *local = plan_look_up(plan, scope, expression.first);
        return local ? local->group : GROUP_NONE;
    }
    int name = expression.first + token_is(source, expression.first, "::");
    while (token_is(source, name + 1, "::"))
        name += 2;
    return name + 3 == expression.end && token_is(source, name, "this_thread_block") ? GROUP_BLOCK
                                                                                     : GROUP_NONE;
}

enum group group_of_local(const struct plan *plan, const struct local *local)
{
    const struct source *source = plan->source;
    const struct span type = local->variable.specifiers;
    if (local->variable.shape != SHAPE_UNKNOWN && local->variable.shape != SHAPE_REFERENCE)
        return GROUP_NONE;
    if (syntax_find(source, type, " thread_block_tile ") < type.end)
        return GROUP_TILE;
    if (syntax_find(source, type, " thread_block ") < type.end)
        return GROUP_BLOCK;
    const int last = type.end - 1 - token_is(source, type.end - 1, "const");
    const struct local *parameter = plan_look_up(plan, plan->scope, last);
    if (!token_is(source, last, "auto") && !(parameter && parameter->deduction))
        return GROUP_NONE;
    const int maker = syntax_find(source, local->value, " tiled_partition ");
    if (maker < local->value.end && token_is(source, maker + 1, "<"))
        return GROUP_TILE;
    return group_of(plan, local->value_scope, local->value);
}

// The text of a removed token has gone into an edit, where the writer cannot replace it.
enum query query_at(const struct plan *plan, const struct local *scope, int token)
{
    const struct source *source = plan->source;
    if (!token_is(source, token + 1, ".") || !token_is(source, token + 3, "(")
        || !token_is(source, token + 4, ")") || source->tokens[token].is_removed)
        return QUERY_NONE;
    const enum group group = group_of(plan, scope, (struct span){ token, token + 1 });
    if (group && token_is(source, token + 2, "thread_rank"))
        return group == GROUP_BLOCK ? QUERY_BLOCK_RANK : QUERY_TILE_RANK;
    return group && token_in(source, token + 2, " size num_threads ") ? QUERY_SIZE : QUERY_NONE;
}
