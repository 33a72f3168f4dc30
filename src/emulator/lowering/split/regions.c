// Shares the blocks out among regions, so that none is copied twice and the code grows only in
// proportion. A region begins at the kernel's start, at each meeting, at the header and the exits
// of a loop in step, behind a guard that would keep it from being vectorised, and wherever ways
// from two regions join.

#include "plan.h"

enum { MOST_EXITS = 32 };

static bool only_returns(const struct node *node)
{
    return node->position && LLVMIsAReturnInst(LLVMGetFirstInstruction(node->block));
}

static bool has_narrow_access(const struct plan *plan, const struct node *first)
{
    for (int i = first->position; i < plan->flow.count; ++i) {
        EACH_IN_BLOCK (it, plan->flow.nodes[i]->block) {
            if (is_meeting(it))
                return false;
            Value value = LLVMIsAStoreInst(it) ? operand(it, 0) : LLVMIsALoadInst(it);
            if (value && size_of(LLVMTypeOf(value)) < sizeof(int32_t)
                && variance_of(plan, address_of(it)) == DERIVED)
                return true;
        }
    }
    return false;
}

// As in "if (i >= n) return". AVX2 has no masked accesses of bytes and halves, so the threads that
// pass are sorted out first, and then need no mask.
static bool is_behind_guard(const struct plan *plan, const struct node *node)
{
    const struct node *guard = node->predecessors.count == 1 ? node->predecessors.items[0] : NULL;
    if (!guard || node->loop || guard->loop || guard->successors.count != 2
        || variance_of(plan, condition_of(guard)) != DERIVED)
        return false;
    return only_returns(guard->successors.items[guard->successors.items[0] == node])
            && has_narrow_access(plan, node);
}

// The region that a block can be part of, or NULL.
static struct region *region_before(const struct plan *plan, const struct node *node)
{
    if (is_meeting(LLVMGetFirstInstruction(node->block)) || is_stepped(plan, node)
        || only_returns(node) || is_behind_guard(plan, node))
        return NULL;
    const bool fails = is_failure(node);
    struct region *region = NULL;
    for (int i = 0; i < node->predecessors.count; ++i) {
        const struct node *from = node->predecessors.items[i];
        if (from->position >= node->position)
            continue;
        for (const struct node *loop = from->loop; loop && !fails; loop = loop->outer) {
            if (is_stepped(plan, loop) && !loop_holds(loop, node))
                return NULL;
        }
        if (region && region != plan->region_at[from->position])
            return NULL;
        region = plan->region_at[from->position];
    }
    return region;
}

static void list_state(const struct plan *plan, const struct node *header, struct list *state)
{
    if (!header)
        return;
    list_state(plan, header->outer, state);
    EACH_PHI (phi, header->block) {
        if (variance_of(plan, phi) == UNIFORM)
            list_add(state, phi);
    }
}

static struct region *new_region(struct plan *plan, const struct node *head)
{
    struct region *region = new_array(1, sizeof *region);
    Value first = LLVMGetFirstInstruction(head->block);
    region->number = plan->regions.count;
    region->meeting = is_meeting(first) ? first : NULL;
    list_state(plan, head->loop, &region->state);
    list_add(&plan->regions, region);
    return region;
}

// A block that only returns is in no region: a jump to it is an exit to the kernel's end.
bool is_exit(const struct plan *plan, const struct node *from, const struct node *to)
{
    const struct region *region = plan->region_at[to->position];
    return region != plan->region_at[from->position]
            || (head_of(region) == to && is_stepped(plan, to));
}

// Edges to one region share an exit, but for those that may bring it other uniform values.
int exit_number(const struct plan *plan, const struct node *from, const struct node *to)
{
    struct list *exits = &plan->region_at[from->position]->exits;
    struct region *target = to ? plan->region_at[to->position] : NULL;
    for (int i = 0; i < exits->count; ++i) {
        const struct exit *known = exits->items[i];
        if (known->to == target && (known->from == from || !is_stepped(plan, to)))
            return i;
    }
    struct exit *added = new_array(1, sizeof *added);
    *added = (struct exit){ from, target };
    list_add(exits, added);
    return exits->count - 1;
}

struct forks
{
    const struct plan *plan;
    const struct fork **at; // by position: the first choice that is made from there on
    struct fork exits[MOST_EXITS + 1];
    bool may_part;
};

static const struct fork *fork_for_exit(struct forks *forks, const struct node *from,
                                        const struct node *to)
{
    const int number = exit_number(forks->plan, from, to);
    struct fork *fork = &forks->exits[number < MOST_EXITS ? number : MOST_EXITS];
    fork->exit = number;
    return fork;
}

// A back edge within the region leads to no exit of its own: the threads come by again.
static const struct fork *fork_at(struct forks *forks, const struct node *node)
{
    Value terminator = terminator_of(node);
    if (LLVMIsAReturnInst(terminator))
        return fork_for_exit(forks, node, NULL);
    const unsigned count = LLVMGetNumSuccessors(terminator);
    struct fork *fork = new_array(1, sizeof *fork);
    *fork = (struct fork){ .node = node, .ways = new_array((int)count, sizeof(void *)) };
    const struct fork *first = NULL;
    bool chooses = false;
    for (unsigned i = 0; i < count; ++i) {
        const struct node *to =
                map_get(&forks->plan->flow.by_block, LLVMGetSuccessor(terminator, i));
        if (is_exit(forks->plan, node, to))
            fork->ways[i] = fork_for_exit(forks, node, to);
        else if (to->position > node->position)
            fork->ways[i] = forks->at[to->position];
        chooses |= first && fork->ways[i] && fork->ways[i] != first;
        first = first ? first : fork->ways[i];
    }
    // In a loop, which exit comes first depends on the other branches too.
    const bool is_repeated = node->loop && !is_stepped(forks->plan, node->loop);
    forks->may_part |=
            chooses && (is_repeated || variance_of(forks->plan, condition_of(node)) != UNIFORM);
    return chooses ? fork : first;
}

bool form_regions(struct plan *plan)
{
    const struct fork **at = new_array(plan->flow.count, sizeof(void *));
    plan->region_at = new_array(plan->flow.count, sizeof(void *));
    for (int i = 0; i < plan->flow.count; ++i) {
        struct node *node = plan->flow.nodes[i];
        if (only_returns(node))
            continue;
        struct region *region = region_before(plan, node);
        plan->region_at[i] = region ? region : new_region(plan, node);
        list_add(&plan->region_at[i]->nodes, node);
    }
    for (int number = 0; number < plan->regions.count; ++number) {
        struct region *region = plan->regions.items[number];
        struct forks *forks = new_array(1, sizeof *forks);
        *forks = (struct forks){ .plan = plan, .at = at };
        for (int i = region->nodes.count; i-- > 0;) {
            const struct node *node = region->nodes.items[i];
            at[node->position] = fork_at(forks, node);
        }
        region->fork = forks->may_part ? NULL : at[head_of(region)->position];
        if (region->exits.count > MOST_EXITS)
            return false;
    }
    return true;
}
