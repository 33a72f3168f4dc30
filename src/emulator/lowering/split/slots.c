// Finds room in the scratch memory for each varying value that another region needs, and for local
// variables. Values that are never alive together share a slot, so that the cache holds them.

#include "plan.h"

#include <stdlib.h>

// Between slots, so that they do not all fall into the same sets of the cache.
enum { STAGGER = 64 };

// In positions of blocks, both inclusive.
struct life
{
    struct fact *fact;
    uint64_t size;
    int first, last;
};

uint64_t size_of_local(Value variable)
{
    const uint64_t alignment = LLVMGetAlignment(variable);
    const uint64_t size = size_of(LLVMGetAllocatedType(variable))
            * LLVMConstIntGetZExtValue(operand(variable, 0));
    return (size + alignment - 1) / alignment * alignment;
}

uint64_t size_of_locals(Value thread)
{
    uint64_t size = 0;
    EACH_IN_BLOCK (it, LLVMGetEntryBasicBlock(thread))
        size += LLVMIsAAllocaInst(it) ? size_of_local(it) : 0;
    return size;
}

static uint64_t new_slot(struct plan *plan, uint64_t size, uint64_t alignment)
{
    alignment = alignment > STAGGER ? alignment : STAGGER;
    const uint64_t slot = (plan->scratch_size + alignment - 1) / alignment * alignment;
    plan->scratch_size = slot + size * CUEMU_MAX_THREADS + STAGGER;
    return slot;
}

static void extend(struct life *life, int position)
{
    life->first = position < life->first ? position : life->first;
    life->last = position > life->last ? position : life->last;
}

static void note_use(const struct plan *plan, struct life *life, const struct node *home,
                     const struct node *user)
{
    if (!user)
        return;
    life->fact->has_slot |= plan->region_at[user->position] != plan->region_at[home->position];
    extend(life, user->position);
    for (const struct node *loop = user->loop; loop && !loop_holds(loop, home); loop = loop->outer)
        extend(life, loop->end - 1);
}

// A phi's operands, and a meeting's, are used at the end of the block before.
static void note_uses(const struct plan *plan, struct life *life, Value value)
{
    const struct node *home = node_of(&plan->flow, value);
    EACH_USE (use, value) {
        Value user = LLVMGetUser(use);
        const struct node *node = node_of(&plan->flow, user);
        if (node && !LLVMIsAPHINode(user))
            note_use(plan, life, home, is_meeting(user) ? node->predecessors.items[0] : node);
        for (int i = 0; LLVMIsAPHINode(user) && i < LLVMGetNumOperands(user); ++i) {
            Block from = LLVMGetIncomingBlock(user, (unsigned)i);
            if (operand(user, i) == value)
                note_use(plan, life, home, map_get(&plan->flow.by_block, from));
        }
    }
}

static struct life *life_of(const struct plan *plan, const struct node *node, Value value)
{
    struct life *life = new_array(1, sizeof *life);
    *life = (struct life){ fact_of(plan, value), size_of(LLVMTypeOf(value)), node->position,
                           node->position };
    if (is_set_on_entry(plan, value)) {
        life->fact->has_slot = true;
        for (int i = 0; i < node->predecessors.count; ++i)
            extend(life, ((struct node *)node->predecessors.items[i])->position);
    }
    note_uses(plan, life, value);
    return life;
}

bool is_set_on_entry(const struct plan *plan, Value value)
{
    const struct node *node = LLVMIsAPHINode(value) ? node_of(&plan->flow, value) : NULL;
    return node && head_of(plan->region_at[node->position]) == node;
}

static int by_start(const void *a, const void *b)
{
    return (*(struct life *const *)a)->first - (*(struct life *const *)b)->first;
}

static void share_slots(struct plan *plan, const struct list *lives)
{
    struct list owners = { 0 }; // the latest of each slot
    for (int i = 0; i < lives->count; ++i) {
        struct life *life = lives->items[i];
        struct life **owner = (struct life **)owners.items;
        int at = 0;
        while (at < owners.count
               && (owner[at]->size != life->size || owner[at]->last >= life->first))
            ++at;
        if (at < owners.count) {
            life->fact->slot = owner[at]->fact->slot;
            owner[at] = life;
        } else {
            life->fact->slot = new_slot(plan, life->size, 0);
            list_add(&owners, life);
        }
    }
}

void assign_slots(struct plan *plan)
{
    struct list lives = { 0 };
    // In a single region each thread ends before the next begins, so locals stay on the stack.
    const bool shares_locals = plan->regions.count == 1;
    for (int i = 0; i < plan->flow.count; ++i) {
        const struct node *node = plan->flow.nodes[i];
        EACH_IN_BLOCK (it, node->block) {
            struct fact *fact = fact_of(plan, it);
            if (LLVMIsAAllocaInst(it) && !shares_locals) {
                fact->has_slot = true;
                fact->slot = new_slot(plan, size_of_local(it), LLVMGetAlignment(it));
            } else if (fact->variance == VARYING && LLVMTypeOf(it) != void_type) {
                struct life *life = life_of(plan, node, it);
                if (fact->has_slot)
                    list_add(&lives, life);
            }
        }
    }
    if (lives.count)
        qsort(lives.items, (size_t)lives.count, sizeof(void *), by_start);
    share_slots(plan, &lives);
}
