#include "copies.h"

#include "lines.h"

#include <llvm-c/DebugInfo.h>

#include <string.h>

static Value state_address(const struct frame *frame, int index)
{
    return build_offset(BLOCK_FIELD(frame, state), long_constant(index * (int)sizeof(uint64_t)));
}

void load_state(struct frame *frame, const struct region *region)
{
    for (int i = 0; i < region->state.count; ++i) {
        frame->state[i] = LLVMBuildLoad2(builder, LLVMTypeOf(region->state.items[i]),
                                         state_address(frame, i), "");
    }
}

// The runtime compares whole words.
void store_state(const struct frame *frame, int index, Value value)
{
    LLVMBuildStore(builder, long_constant(0), state_address(frame, index));
    LLVMBuildStore(builder, value, state_address(frame, index));
}

Value element_in(const struct frame *frame, Value array, uint64_t element_size)
{
    Value thread = frame->thread;
    return LLVMBuildInBoundsGEP2(builder, LLVMArrayType2(byte_type, element_size), array, &thread,
                                 1, "");
}

static Value slot_address(const struct frame *frame, Value original, uint64_t size)
{
    Value offset = long_constant((int64_t)fact_of(frame->plan, original)->slot);
    return element_in(frame, build_offset(frame->scratch, offset), size);
}

// LLVM vectorises no loads or stores of single bits.
static Type type_in_slot(Value original)
{
    return LLVMTypeOf(original) == bool_type ? byte_type : LLVMTypeOf(original);
}

void store_slot(const struct frame *frame, Value original, Value value)
{
    Type type = type_in_slot(original);
    LLVMBuildStore(builder,
                   LLVMTypeOf(value) == type ? value : LLVMBuildZExt(builder, value, type, ""),
                   slot_address(frame, original, size_of(type)));
}

static Value load_slot(const struct frame *frame, Value original)
{
    Type type = type_in_slot(original);
    Value value = LLVMBuildLoad2(builder, type, slot_address(frame, original, size_of(type)), "");
    return type == LLVMTypeOf(original) ? value : LLVMBuildTrunc(builder, value, bool_type, "");
}

static void forget(Value instruction, const char *metadata)
{
    LLVMSetMetadata(instruction,
                    LLVMGetMDKindIDInContext(context, metadata, (unsigned)strlen(metadata)), NULL);
}

Value copy_instruction(struct frame *frame, Value original)
{
    Value copy = LLVMInstructionClone(original);
    for (int i = 0; i < LLVMGetNumOperands(original); ++i) {
        if (!LLVMValueIsBasicBlock(operand(original, i)))
            LLVMSetOperand(copy, (unsigned)i, copy_of(frame, operand(original, i)));
    }
    // What __restrict__ says holds within one thread, and these would say it of all.
    forget(copy, "alias.scope");
    forget(copy, "noalias");
    forget(copy, "llvm.loop");
    forget(copy, "DIAssignID");
    LLVMInstructionSetDebugLoc(copy, location_in(frame->function, original));
    LLVMSetCurrentDebugLocation2(builder, LLVMInstructionGetDebugLoc(copy));
    LLVMInsertIntoBuilder(builder, copy);
    return copy;
}

// A local that all threads use in turn is made once.
static bool is_for_group(const struct fact *fact, Value value)
{
    return fact->variance == UNIFORM || (LLVMIsAAllocaInst(value) && !fact->has_slot);
}

static Value make_again(struct frame *frame, const struct fact *fact, Value value)
{
    if (fact->variance == VARYING)
        return load_slot(frame, value);
    if (LLVMIsAPHINode(value))
        return frame->state[fact->state_index];
    if (LLVMIsAAllocaInst(value) && fact->has_slot)
        return slot_address(frame, value, size_of_local(value));
    if (thread_axis_of(value) >= 0)
        return frame->index[thread_axis_of(value)];
    // The driver has called the accessor.
    if (shared_variable_of(value)) {
        Value place = call_intrinsic("llvm.threadlocal.address", VALUES(shared_variable_of(value)));
        return LLVMBuildLoad2(builder, pointer_type, place, "");
    }
    return copy_instruction(frame, value);
}

Value copy_of(struct frame *frame, Value value)
{
    const struct fact *fact = fact_of(frame->plan, value);
    if (!fact)
        return LLVMIsAArgument(value) ? frame->arguments : value;
    if (!map_get(&frame->copies, value)) {
        Block current = LLVMGetInsertBlock(builder);
        build_at_end(is_for_group(fact, value) ? frame->for_group : frame->for_thread);
        map_set(&frame->copies, value, make_again(frame, fact, value));
        build_at_end(current);
    }
    return map_get(&frame->copies, value);
}
