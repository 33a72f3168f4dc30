// Chooses the loops that threads run in step, a round at a time: the loop over the threads is then
// the inner one. A loop with a meeting has to be. Any order of the threads is right between
// meetings, so for other loops it is only a matter of speed:
//
// - In a coalesced loop, such as a grid-stride one, it is neighbouring threads that touch
//   neighbouring memory. One thread by itself would miss the cache at each round.
// - A loop that all threads leave together, and that only computes, can be vectorised across them.

#include "plan.h"

#include <stdlib.h>

enum { UNKNOWN = INT32_MAX, WIDEST_STRIDE = 16, DEEPEST_ADDRESS = 12, MOST_LOCAL_BYTES = 256 };

static Value start_of(Value phi, const struct node *latch)
{
    return operand(phi, LLVMGetIncomingBlock(phi, 0) == latch->block);
}

// The uniform amount by which a phi grows in each round, or NULL.
static Value step_of(const struct plan *plan, Value phi)
{
    const struct node *header = node_of(&plan->flow, phi);
    const struct node *latch = is_header(header) ? latch_of(header) : NULL;
    if (!latch || LLVMCountIncoming(phi) != 2)
        return NULL;
    Value next = incoming_from(phi, latch);
    if ((opcode_of(next) != LLVMAdd && opcode_of(next) != LLVMGetElementPtr)
        || LLVMGetNumOperands(next) != 2 || (operand(next, 0) != phi && operand(next, 1) != phi))
        return NULL;
    Value step = operand(next, operand(next, 0) == phi);
    const bool fits = opcode_of(next) == LLVMAdd || LLVMTypeOf(step) == long_type;
    return fits && variance_of(plan, step) == UNIFORM ? step : NULL;
}

static int64_t scaled(int64_t stride, int64_t factor)
{
    return !stride ? 0 : stride == UNKNOWN || llabs(factor) >= UNKNOWN ? UNKNOWN : stride * factor;
}

// About how much a value grows from one threadIdx.x to the next.
static int64_t stride_of(const struct plan *plan, Value value, int depth)
{
    if (variance_of(plan, value) == UNIFORM || thread_axis_of(value) >= 0)
        return thread_axis_of(value) == 0;
    if (depth == DEEPEST_ADDRESS)
        return UNKNOWN;
    if (LLVMIsAPHINode(value) && step_of(plan, value))
        return stride_of(plan, start_of(value, latch_of(node_of(&plan->flow, value))), depth + 1);
    if (LLVMIsACastInst(value))
        return stride_of(plan, operand(value, 0), depth + 1);
    const LLVMOpcode opcode = opcode_of(value);
    if (!LLVMIsABinaryOperator(value) && opcode != LLVMGetElementPtr)
        return UNKNOWN;
    const int64_t left = stride_of(plan, operand(value, 0), depth + 1);
    int64_t right = stride_of(plan, operand(value, 1), depth + 1);
    const int64_t constant = LLVMIsAConstantInt(operand(value, 1))
            ? LLVMConstIntGetSExtValue(operand(value, 1))
            : UNKNOWN;
    int64_t stride = left || right ? UNKNOWN : 0;
    if (opcode == LLVMGetElementPtr)
        right = scaled(right, (int64_t)size_of(LLVMGetGEPSourceElementType(value)));
    if (opcode == LLVMAdd || opcode == LLVMSub || opcode == LLVMOr || opcode == LLVMGetElementPtr)
        stride = llabs(left) + llabs(right);
    else if (opcode == LLVMMul && !right)
        stride = scaled(left, constant);
    else if (opcode == LLVMShl && !right)
        stride = scaled(left, constant >= 0 && constant < 31 ? 1 << constant : UNKNOWN);
    return llabs(stride) < UNKNOWN ? stride : UNKNOWN;
}

static bool is_coalesced(const struct plan *plan, const struct node *header, Value access)
{
    Value address = LLVMIsAMemIntrinsic(access) ? operand(access, 0) : address_of(access);
    if (!address || !needs_thread_index(plan, access)
        || !loop_holds(header, node_of(&plan->flow, address)))
        return false;
    const int64_t stride = stride_of(plan, address, 0);
    return stride && llabs(stride) <= WIDEST_STRIDE;
}

static bool can_be_vectorised(const struct plan *plan, Value it)
{
    Value address = address_of(it);
    if (address
        && (LLVMIsAAllocaInst(base_of(address)) || !(LLVMIsALoadInst(it) || LLVMIsAStoreInst(it))))
        return false;
    return !needs_thread_index(plan, it);
}

static bool gains_by_stepping(const struct plan *plan, const struct node *header)
{
    bool only_computes = true;
    for (int i = header->position; i < header->end; ++i) {
        const struct node *node = plan->flow.nodes[i];
        only_computes &= node->loop == header
                && (!leaves_loop(node, header) || variance_of(plan, condition_of(node)) == UNIFORM);
        EACH_IN_BLOCK (it, node->block) {
            if (node->loop == header && is_coalesced(plan, header, it))
                return true;
            only_computes &= can_be_vectorised(plan, it);
        }
    }
    return only_computes;
}

// A counter such as a grid-stride loop's becomes its first value plus a uniform offset.
static void separate_offset(Value phi, Value step, const struct node *header)
{
    const struct node *latch = latch_of(header);
    Value next = incoming_from(phi, latch);
    Value start = start_of(phi, latch);
    build_before(phi);
    Value offset = LLVMBuildPhi(builder, LLVMTypeOf(step), "");
    build_before(next);
    add_incoming(offset, LLVMBuildAdd(builder, offset, step, ""), latch->block);
    add_incoming(offset, LLVMConstNull(LLVMTypeOf(step)),
                 LLVMGetIncomingBlock(phi, LLVMGetIncomingBlock(phi, 0) == latch->block));
    build_before(first_after_phis(header->block));
    replace(phi,
            opcode_of(next) == LLVMAdd ? LLVMBuildAdd(builder, start, offset, "")
                                       : LLVMBuildGEP2(builder, LLVMGetGEPSourceElementType(next),
                                                       start, &offset, 1, ""));
}

static void separate_offsets(const struct plan *plan)
{
    struct list counters = { 0 };
    struct list steps = { 0 };
    for (int i = 0; i < plan->flow.count; ++i) {
        const struct node *node = plan->flow.nodes[i];
        EACH_PHI (phi, node->block) {
            if (is_stepped(plan, node) && variance_of(plan, phi) == VARYING && step_of(plan, phi)) {
                list_add(&counters, phi);
                list_add(&steps, step_of(plan, phi));
            }
        }
    }
    for (int i = 0; i < counters.count; ++i)
        separate_offset(counters.items[i], steps.items[i], node_of(&plan->flow, counters.items[i]));
}

static void step(struct map *stepped, const struct node *header)
{
    for (; header; header = header->outer)
        map_add(stepped, header->block);
}

void choose_stepped_loops(struct plan *plan)
{
    const struct flow *flow = &plan->flow;
    // Each thread would need its own copy of a large local, and they would crowd out the data.
    const bool has_choice = size_of_locals(plan->kernel->thread) <= MOST_LOCAL_BYTES;
    struct map chosen = { 0 };
    for (int i = 0; i < flow->count; ++i)
        step(&plan->stepped, flow->nodes[i]->loop);
    find_variances(plan);
    for (int i = 0; i < flow->count; ++i) {
        const struct node *node = flow->nodes[i];
        if (is_meeting(LLVMGetFirstInstruction(node->block))
            || (has_choice && is_header(node) && gains_by_stepping(plan, node)))
            step(&chosen, node->loop);
    }
    plan->stepped = chosen;
    separate_offsets(plan);
}
