// One core runs all of a block, and its threads take turns only between regions. So an access to
// shared memory needs no lock.

#include "atomics.h"

static Value updated(LLVMAtomicRMWBinOp operation, Value old, Value value)
{
    switch (operation) {
    case LLVMAtomicRMWBinOpXchg:
        return value;
    case LLVMAtomicRMWBinOpAdd:
        return LLVMBuildAdd(builder, old, value, "");
    case LLVMAtomicRMWBinOpSub:
        return LLVMBuildSub(builder, old, value, "");
    case LLVMAtomicRMWBinOpAnd:
        return LLVMBuildAnd(builder, old, value, "");
    case LLVMAtomicRMWBinOpOr:
        return LLVMBuildOr(builder, old, value, "");
    case LLVMAtomicRMWBinOpXor:
        return LLVMBuildXor(builder, old, value, "");
    default:
        return NULL;
    }
}

static Value plain_result(Value access)
{
    Value address = address_of(access);
    Value value = operand(access, 1);
    Value old = LLVMBuildLoad2(builder, LLVMTypeOf(value), address, "");
    if (LLVMIsAAtomicRMWInst(access)) {
        value = updated(LLVMGetAtomicRMWBinOp(access), old, value);
        if (value)
            LLVMBuildStore(builder, value, address);
        return value ? old : NULL;
    }
    Value succeeds = LLVMBuildICmp(builder, LLVMIntEQ, old, value, "");
    LLVMBuildStore(builder, LLVMBuildSelect(builder, succeeds, operand(access, 2), old, ""),
                   address);
    Value pair = LLVMBuildInsertValue(builder, LLVMGetPoison(LLVMTypeOf(access)), old, 0, "");
    return LLVMBuildInsertValue(builder, pair, succeeds, 1, "");
}

Value make_plain(Value access)
{
    if (LLVMIsALoadInst(access) || LLVMIsAStoreInst(access)) {
        LLVMSetVolatile(access, false);
        LLVMSetOrdering(access, LLVMAtomicOrderingNotAtomic);
        return access;
    }
    Value result = plain_result(access);
    if (!result)
        return access;
    LLVMInstructionEraseFromParent(access);
    return result;
}
