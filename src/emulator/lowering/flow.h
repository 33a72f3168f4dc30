// A function's blocks and loops, for which LLVM's C API has no analysis.

#ifndef CUEMU_LOWERING_FLOW_H
#define CUEMU_LOWERING_FLOW_H

#include "ir.h"

struct node
{
    Block block;
    int position;
    struct list predecessors, successors; // of struct node
    struct node *loop; // the header of the innermost loop that holds it, which may be itself
    // For a loop's header:
    struct node *outer; // the header of the loop around this one
    int end; // the position after the loop's last block
};

// The reachable blocks, in an order in which only back edges go back and each loop is contiguous.
struct flow
{
    struct node **nodes;
    int count;
    struct map by_block;
    bool is_irreducible; // a cycle has two entries; no loops are then recorded
};

struct flow read_flow(Value function);
// The node of an instruction. NULL for any other value, and in unreachable code.
struct node *node_of(const struct flow *flow, Value value);
// The only block that jumps back to a header, or NULL.
struct node *latch_of(const struct node *header);

static inline bool is_header(const struct node *node)
{
    return node->loop == node;
}

static inline bool loop_holds(const struct node *header, const struct node *node)
{
    return node && node->position >= header->position && node->position < header->end;
}

static inline Value terminator_of(const struct node *node)
{
    return LLVMGetBasicBlockTerminator(node->block);
}

// What a conditional branch or a switch depends on, or NULL.
Value condition_of(const struct node *node);
// Whether a block ends in a trap or a failed assertion, which count as no way out of a loop.
bool is_failure(const struct node *node);
bool leaves_loop(const struct node *node, const struct node *header);
Value incoming_from(Value phi, const struct node *predecessor);

#endif
