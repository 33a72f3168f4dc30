// Sorts a thread's values by how they vary. Only data flow counts here. Threads that take other
// ways, and so get other uniform values, are other groups, which the runtime keeps apart.

#include "plan.h"

#include <string.h>

// Beyond these, a value is cheaper to keep than to compute again.
enum { DEAREST_DERIVED = 40, DEAREST_UNIFORM = 200, COST_OF_DIVISION = 12 };

struct fact *fact_of(const struct plan *plan, Value instruction)
{
    return map_get(&plan->facts, instruction);
}

enum variance variance_of(const struct plan *plan, Value value)
{
    const struct fact *fact = fact_of(plan, value);
    return fact ? fact->variance : UNIFORM;
}

// What a plain load reads at a constant offset from, or NULL.
static Value origin_of(Value load, int64_t *offset)
{
    if (!LLVMIsALoadInst(load) || LLVMGetVolatile(load)
        || LLVMGetOrdering(load) != LLVMAtomicOrderingNotAtomic)
        return NULL;
    Value address = address_of(load);
    uint64_t strides = 0;
    for (*offset = 0; opcode_of(address) == LLVMGetElementPtr; address = operand(address, 0))
        *offset += offset_of(address, &strides);
    return strides ? NULL : base_of(address);
}

static bool is_variable(Value value, const char *name)
{
    return LLVMIsAGlobalVariable(value) && strcmp(name_of(value), name) == 0;
}

int thread_axis_of(Value value)
{
    int64_t offset = 0;
    const bool is_axis = is_variable(origin_of(value, &offset), "threadIdx")
            && LLVMTypeOf(value) == int_type && (offset == 0 || offset == 4 || offset == 8);
    return is_axis ? (int)offset / 4 : -1;
}

// A copy of a dim3 loads x and y as one word.
void separate_axes(Value thread)
{
    EACH_INSTRUCTION (it, thread) {
        int64_t offset = 0;
        if (!is_variable(origin_of(it, &offset), "threadIdx") || LLVMTypeOf(it) != long_type)
            continue;
        build_before(it);
        Value next = build_offset(address_of(it), long_constant(sizeof(unsigned)));
        Value low = LLVMBuildLoad2(builder, int_type, address_of(it), "");
        replace(it, join_words(low, LLVMBuildLoad2(builder, int_type, next, "")));
    }
}

// A thread's parameter points to a table of pointers to the arguments, and nothing writes to
// either.
bool is_argument(Value value)
{
    int64_t offset = 0;
    Value origin = origin_of(value, &offset);
    return LLVMIsAArgument(origin) || LLVMIsAArgument(origin_of(origin, &offset));
}

static bool is_fixed_for_block(Value value)
{
    int64_t offset = 0;
    Value origin = origin_of(value, &offset);
    return is_variable(origin, "blockIdx") || is_variable(origin, "blockDim")
            || is_variable(origin, "gridDim") || is_argument(value) || shared_variable_of(value);
}

static bool divides(Value it)
{
    const LLVMOpcode opcode = opcode_of(it);
    return (opcode == LLVMUDiv || opcode == LLVMSDiv || opcode == LLVMURem || opcode == LLVMSRem)
            && (!LLVMIsAConstantInt(operand(it, 1))
                || LLVMConstIntGetSExtValue(operand(it, 1)) <= 0);
}

static bool is_pure(Value it)
{
    const LLVMOpcode opcode = opcode_of(it);
    if (LLVMIsAIntrinsicInst(it))
        return has_attribute(callee_of(it), "speculatable");
    return LLVMIsABinaryOperator(it) || LLVMIsACastInst(it) || LLVMIsACmpInst(it)
            || opcode == LLVMGetElementPtr || opcode == LLVMSelect || opcode == LLVMFNeg
            || opcode == LLVMFreeze || opcode == LLVMExtractValue;
}

static bool is_safe(Value address)
{
    Value base = base_of(address);
    return LLVMIsAAllocaInst(base) || shared_variable_of(base)
            || (LLVMIsAGlobalVariable(base) && !is_variable(base, "threadIdx"));
}

bool needs_thread_index(const struct plan *plan, Value it)
{
    if (variance_of(plan, it) != VARYING || is_meeting(it) || is_checked_ahead(plan, it))
        return false;
    if (LLVMIsAMemIntrinsic(it))
        return !is_safe(operand(it, 0)) || (!LLVMIsAMemSetInst(it) && !is_safe(operand(it, 1)));
    if (LLVMIsACallInst(it))
        return !LLVMIsAIntrinsicInst(it) && !LLVMIsAInlineAsm(LLVMGetCalledValue(it));
    return address_of(it) ? !is_safe(address_of(it)) : divides(it);
}

static struct fact fact_for(const struct plan *plan, Value it)
{
    if (thread_axis_of(it) >= 0 || LLVMIsAAllocaInst(it))
        return (struct fact){ .variance = DERIVED, .cost = 1 };
    if (is_fixed_for_block(it))
        return (struct fact){ .variance = UNIFORM, .cost = 1 };
    if (!is_pure(it))
        return (struct fact){ .variance = VARYING };
    struct fact fact = { .variance = UNIFORM, .may_trap = divides(it) };
    int costs[VARYING + 1] = { 0 };
    for (int i = 0; i < LLVMGetNumOperands(it); ++i) {
        const struct fact *input = fact_of(plan, operand(it, i));
        if (!input)
            continue;
        fact.variance = input->variance > fact.variance ? input->variance : fact.variance;
        fact.may_trap |= input->may_trap;
        costs[input->variance] += input->cost;
    }
    fact.cost = costs[fact.variance] + (divides(it) ? COST_OF_DIVISION : 1);
    const bool is_dear = fact.cost > (fact.variance == UNIFORM ? DEAREST_UNIFORM : DEAREST_DERIVED);
    return is_dear || fact.variance == VARYING ? (struct fact){ .variance = VARYING } : fact;
}

static int count_state(const struct plan *plan, const struct node *header)
{
    int count = 0;
    for (; header; header = header->outer) {
        EACH_PHI (phi, header->block)
            count += variance_of(plan, phi) == UNIFORM;
    }
    return count;
}

// Takes each phi of a loop in step for uniform, unless it is known to vary.
static void guess(struct plan *plan, const struct node *node, const struct map *varying)
{
    const bool has_state = is_header(node) && is_stepped(plan, node);
    int index = has_state ? count_state(plan, node->outer) : 0;
    EACH_IN_BLOCK (it, node->block) {
        struct fact *fact = fact_of(plan, it);
        if (!fact)
            map_set(&plan->facts, it, fact = new_array(1, sizeof *fact));
        if (has_state && LLVMIsAPHINode(it) && !map_get(varying, it) && index < CUEMU_STATE_SIZE
            && size_of(LLVMTypeOf(it)) <= sizeof(uint64_t)
            && LLVMGetTypeKind(LLVMTypeOf(it)) != LLVMStructTypeKind)
            *fact = (struct fact){ .variance = UNIFORM, .cost = 1, .state_index = index++ };
        else
            *fact = fact_for(plan, it);
    }
}

void find_variances(struct plan *plan)
{
    struct map varying = { 0 };
    plan->facts = (struct map){ 0 };
    for (bool was_wrong = true; was_wrong;) {
        was_wrong = false;
        for (int i = 0; i < plan->flow.count; ++i)
            guess(plan, plan->flow.nodes[i], &varying);
        for (int i = 0; i < plan->flow.count; ++i) {
            EACH_PHI (phi, plan->flow.nodes[i]->block) {
                for (int way = 0; way < LLVMGetNumOperands(phi); ++way) {
                    if (variance_of(plan, phi) == UNIFORM
                        && variance_of(plan, operand(phi, way)) != UNIFORM)
                        was_wrong |= map_add(&varying, phi);
                }
            }
        }
    }
}
