// The threads of a block take turns on one core, so a loop that waits for another thread must give
// way. Such a loop polls: it reads memory in a way that a compiler must repeat. Each loop that
// polls gets a call of cuemu_spin, unless it is seen to end whatever the other threads do.

#include "flow.h"
#include "lines.h"
#include "passes.h"
#include "reach.h"

#include <string.h>

static bool polls(Value it)
{
    if (LLVMIsALoadInst(it)) {
        return (LLVMGetVolatile(it) && !LLVMIsAAllocaInst(base_of(address_of(it))))
                || LLVMGetOrdering(it) != LLVMAtomicOrderingNotAtomic;
    }
    if (LLVMIsACallInst(it) && LLVMIsAInlineAsm(LLVMGetCalledValue(it))) {
        size_t length = 0;
        const char *constraints = LLVMGetInlineAsmConstraintString(LLVMGetCalledValue(it), &length);
        return length && *constraints == '~'
                && memmem(constraints, length, "memory", strlen("memory"));
    }
    return LLVMIsAAtomicCmpXchgInst(it) || LLVMIsAFenceInst(it)
            || (LLVMIsAAtomicRMWInst(it) && LLVMGetFirstUse(it)) || calls(it, "clock_gettime");
}

// What the exits of a loop depend on.
struct slice
{
    const struct flow *flow;
    const struct node *header, *latch;
    struct map seen;
    struct list work;
    struct list polled;
    bool is_open; // to what other threads do
};

static void follow(struct slice *slice, Value value)
{
    if (loop_holds(slice->header, node_of(slice->flow, value)) && map_add(&slice->seen, value))
        list_add(&slice->work, value);
}

// An unoptimised build keeps its counters in memory. One that each round sets is like a phi.
static void follow_local(struct slice *slice, Value variable)
{
    EACH_USE (use, variable) {
        Value user = LLVMGetUser(use);
        const struct node *node = node_of(slice->flow, user);
        if (LLVMIsALoadInst(user) || calls(user, "llvm.lifetime"))
            continue;
        if (!LLVMIsAStoreInst(user) || address_of(user) != variable) {
            slice->is_open = true;
        } else if (loop_holds(slice->header, node)) {
            slice->is_open |= node != slice->latch && node != slice->header;
            follow(slice, operand(user, 0));
        }
    }
}

static bool is_built_in_variable(Value base)
{
    return LLVMIsAGlobalVariable(base) && LLVMIsThreadLocal(base);
}

static void visit(struct slice *slice, Value it)
{
    if (polls(it)) {
        list_add(&slice->polled, it);
        slice->is_open = true;
    } else if (LLVMIsALoadInst(it) && LLVMIsAAllocaInst(address_of(it))) {
        follow_local(slice, address_of(it));
    } else if (LLVMIsALoadInst(it)) {
        slice->is_open |= !is_built_in_variable(base_of(address_of(it)));
    } else if (LLVMIsACallInst(it)) {
        slice->is_open |= !callee_of(it) || !has_attribute(callee_of(it), "speculatable");
    } else if (LLVMIsAPHINode(it)) {
        slice->is_open |= node_of(slice->flow, it) != slice->header || !slice->latch;
    }
    for (int i = 0; i < LLVMGetNumOperands(it); ++i)
        follow(slice, operand(it, i));
}

static void slice_exits(struct slice *slice)
{
    const struct node *header = slice->header;
    slice->is_open =
            !leaves_loop(header, header) && !(slice->latch && leaves_loop(slice->latch, header));
    for (int i = header->position; i < header->end; ++i) {
        const struct node *node = slice->flow->nodes[i];
        if (leaves_loop(node, header) && condition_of(node))
            follow(slice, condition_of(node));
    }
    while (slice->work.count)
        visit(slice, slice->work.items[--slice->work.count]);
}

static Value without_casts(Value value)
{
    while (opcode_of(value) == LLVMBitCast)
        value = operand(value, 0);
    return value;
}

// The compare-and-swap whose member a value is, or NULL.
static Value swap_behind(Value value, unsigned member)
{
    value = without_casts(value);
    return LLVMIsAExtractValueInst(value) && *LLVMGetIndices(value) == member
            ? LLVMIsAAtomicCmpXchgInst(operand(value, 0))
            : NULL;
}

// The compare-and-swap whose success a condition tells, by being as given, or NULL.
static Value swap_told_by(Value condition, bool value)
{
    const bool compares = LLVMIsAICmpInst(condition)
            ? LLVMGetICmpPredicate(condition) == (value ? LLVMIntEQ : LLVMIntNE)
            : LLVMIsAFCmpInst(condition)
                    && LLVMGetFCmpPredicate(condition) == (value ? LLVMRealOEQ : LLVMRealUNE);
    for (int i = 0; compares && i < 2; ++i) {
        Value swap = swap_behind(operand(condition, i), 0);
        if (swap && without_casts(operand(swap, 1)) == without_casts(operand(condition, !i)))
            return swap;
    }
    return value ? swap_behind(condition, 1) : NULL;
}

// A retry ends with the first compare-and-swap that succeeds, and expects what the last one found.
static bool is_retry(const struct slice *slice)
{
    const struct node *latch = slice->latch;
    if (!latch || !condition_of(latch) || !LLVMIsABranchInst(terminator_of(latch)))
        return false;
    const bool repeats_if_false = LLVMGetSuccessor(terminator_of(latch), 1) == slice->header->block;
    Value swap = swap_told_by(condition_of(latch), repeats_if_false);
    Value expected = swap ? without_casts(operand(swap, 1)) : NULL;
    if (!LLVMIsAPHINode(expected) || node_of(slice->flow, expected) != slice->header)
        return false;
    // clang writes the value that was found only if the swap failed.
    Value next = without_casts(incoming_from(expected, latch));
    if (LLVMIsASelectInst(next) && swap_behind(operand(next, 0), 1) == swap)
        next = operand(next, 2);
    return swap_behind(next, 0) == swap;
}

static Value first_poll(const struct reach *polling, const struct flow *flow, int first, int end)
{
    for (int i = first; i < end; ++i) {
        EACH_IN_BLOCK (it, flow->nodes[i]->block) {
            if (reaches(polling, it))
                return it;
        }
    }
    return NULL;
}

static void give_way_before(Value instruction, Value poll)
{
    const struct site site = site_of(poll);
    build_before(instruction);
    call_helper("cuemu_spin", VALUES(site.file, site.line));
}

static void lower_loop(const struct reach *polling, const struct flow *flow,
                       const struct node *header, struct map *polled)
{
    Value poll = first_poll(polling, flow, header->position, header->end);
    struct slice slice = { .flow = flow, .header = header, .latch = latch_of(header) };
    if (!poll || is_retry(&slice))
        return;
    slice_exits(&slice);
    if (!slice.is_open)
        return;
    // Before the first look: that is how the checker knows a flag from data.
    give_way_before(first_after_phis(header->block),
                    slice.polled.count ? *slice.polled.items : poll);
    map_add(polled, header->block);
    for (int i = 0; i < slice.polled.count; ++i)
        map_add(polled, slice.polled.items[i]);
}

static bool jumps_back(const struct node *node)
{
    for (int i = 0; i < node->successors.count; ++i) {
        if (((struct node *)node->successors.items[i])->position <= node->position)
            return true;
    }
    return false;
}

struct map lower_waiting_loops(const struct options *options)
{
    const struct reach polling = find_reach(polls, options->is_separable);
    struct map polled = { 0 };
    EACH_FUNCTION (function) {
        if (LLVMIsDeclaration(function) || loops_over_threads(function)
            || !map_get(&polling.functions, function))
            continue;
        const struct flow flow = read_flow(function);
        for (int i = 0; i < flow.count; ++i) {
            const struct node *node = flow.nodes[i];
            if (is_header(node))
                lower_loop(&polling, &flow, node, &polled);
            else if (flow.is_irreducible && jumps_back(node))
                give_way_before(terminator_of(node), terminator_of(node));
        }
    }
    return polled;
}
