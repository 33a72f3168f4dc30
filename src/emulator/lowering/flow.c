#include "flow.h"

static struct node *new_node(struct flow *flow, Block block)
{
    struct node *node = new_array(1, sizeof *node);
    node->block = block;
    map_set(&flow->by_block, block, node);
    return node;
}

// Successors are searched last to first, so that the order is the source's where it can be.
static void order_in_reverse_postorder(struct flow *flow, Value function)
{
    struct list stack = { 0 };
    struct list finished = { 0 };
    list_add(&stack, new_node(flow, LLVMGetEntryBasicBlock(function)));
    while (stack.count) {
        struct node *node = stack.items[stack.count - 1];
        const int left = (int)LLVMGetNumSuccessors(terminator_of(node)) - node->successors.count;
        if (!left) {
            list_add(&finished, stack.items[--stack.count]);
            continue;
        }
        Block block = LLVMGetSuccessor(terminator_of(node), (unsigned)left - 1);
        struct node *next = map_get(&flow->by_block, block);
        if (!next)
            list_add(&stack, next = new_node(flow, block));
        list_add(&node->successors, next);
        list_add(&next->predecessors, node);
    }
    flow->nodes = new_array(finished.count, sizeof(void *));
    while (finished.count) {
        struct node *node = finished.items[--finished.count];
        node->position = flow->count;
        flow->nodes[flow->count++] = node;
    }
}

// Walks back from the latches. Inner loops have been found already, and are stepped over.
static void find_loop(struct flow *flow, struct node *header)
{
    struct list work = { 0 };
    for (int i = 0; i < header->predecessors.count; ++i) {
        struct node *from = header->predecessors.items[i];
        if (from->position >= header->position) {
            header->loop = header;
            list_add(&work, from);
        }
    }
    while (work.count && !flow->is_irreducible) {
        struct node *node = work.items[--work.count];
        for (node = node->loop ? node->loop : node; node->outer;)
            node = node->outer;
        if (node == header)
            continue;
        flow->is_irreducible = node->position < header->position;
        *(node->loop ? &node->outer : &node->loop) = header;
        for (int i = 0; i < node->predecessors.count; ++i)
            list_add(&work, node->predecessors.items[i]);
    }
}

// members has, for each header, its loop's own blocks and the headers of the next loops within.
static void place(struct flow *flow, const struct map *members, const struct list *nodes)
{
    for (int i = 0; nodes && i < nodes->count; ++i) {
        struct node *node = nodes->items[i];
        node->position = flow->count;
        flow->nodes[flow->count++] = node;
        place(flow, members, map_get(members, node));
        node->end = flow->count;
    }
}

static void gather_loops(struct flow *flow)
{
    struct map members = { 0 };
    struct list outermost = { 0 };
    for (int i = 0; i < flow->count; ++i) {
        struct node *node = flow->nodes[i];
        const struct node *around = is_header(node) ? node->outer : node->loop;
        if (is_header(node))
            map_set(&members, node, new_array(1, sizeof(struct list)));
        list_add(around ? map_get(&members, around) : &outermost, node);
    }
    flow->count = 0;
    place(flow, &members, &outermost);
}

struct flow read_flow(Value function)
{
    struct flow flow = { 0 };
    order_in_reverse_postorder(&flow, function);
    for (int i = flow.count; i-- > 0 && !flow.is_irreducible;)
        find_loop(&flow, flow.nodes[i]);
    for (int i = 0; i < flow.count && flow.is_irreducible; ++i)
        flow.nodes[i]->loop = flow.nodes[i]->outer = NULL;
    gather_loops(&flow);
    return flow;
}

struct node *node_of(const struct flow *flow, Value value)
{
    return LLVMIsAInstruction(value) ? map_get(&flow->by_block, LLVMGetInstructionParent(value))
                                     : NULL;
}

struct node *latch_of(const struct node *header)
{
    struct node *latch = NULL;
    for (int i = 0; i < header->predecessors.count; ++i) {
        struct node *from = header->predecessors.items[i];
        if (loop_holds(header, from) && latch && latch != from)
            return NULL;
        latch = loop_holds(header, from) ? from : latch;
    }
    return latch;
}

Value condition_of(const struct node *node)
{
    Value terminator = terminator_of(node);
    if (LLVMIsASwitchInst(terminator))
        return operand(terminator, 0);
    return LLVMIsABranchInst(terminator) && LLVMIsConditional(terminator)
            ? LLVMGetCondition(terminator)
            : NULL;
}

bool is_failure(const struct node *node)
{
    return LLVMIsAUnreachableInst(terminator_of(node));
}

bool leaves_loop(const struct node *node, const struct node *header)
{
    for (int i = 0; i < node->successors.count; ++i) {
        const struct node *next = node->successors.items[i];
        if (!loop_holds(header, next) && !is_failure(next))
            return true;
    }
    return false;
}

Value incoming_from(Value phi, const struct node *predecessor)
{
    unsigned i = 0;
    while (LLVMGetIncomingBlock(phi, i) != predecessor->block)
        ++i;
    return LLVMGetIncomingValue(phi, i);
}
