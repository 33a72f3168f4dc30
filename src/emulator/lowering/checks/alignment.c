// A GPU faults on a misaligned access, and x86 does not. Each access gets a check, unless its
// address is seen to be aligned. Where offsets keep the alignment, the check is of the pointer that
// they start from, which seldom changes in a loop.

#include "lines.h"
#include "passes.h"

#include <string.h>

// No access is wider. CUB relies on that, and misplaces a type that asks for 32.
enum { WIDEST_ACCESS = 16, DEEPEST_INDEX = 6 };

// A power of two that an integer is a multiple of.
static uint64_t factor_of(Value value, int depth)
{
    if (LLVMIsAConstantInt(value)) {
        const uint64_t bits = LLVMConstIntGetZExtValue(value) | WIDEST_ACCESS;
        return bits & -bits;
    }
    const LLVMOpcode opcode = depth < DEEPEST_INDEX ? opcode_of(value) : 0;
    if (opcode == LLVMZExt || opcode == LLVMSExt)
        return factor_of(operand(value, 0), depth + 1);
    if (opcode == LLVMShl && LLVMIsAConstantInt(operand(value, 1)))
        return LLVMConstIntGetZExtValue(operand(value, 1)) < 4
                ? 1U << LLVMConstIntGetZExtValue(operand(value, 1))
                : WIDEST_ACCESS;
    if (opcode != LLVMMul && opcode != LLVMAdd)
        return 1;
    const uint64_t left = factor_of(operand(value, 0), depth + 1);
    const uint64_t right = factor_of(operand(value, 1), depth + 1);
    return (opcode == LLVMMul) == (left > right) ? left : right;
}

static bool keeps_alignment(Value element, uint64_t alignment)
{
    uint64_t strides = 0;
    const uint64_t offset = (uint64_t)offset_of(element, &strides);
    if (LLVMGetNumOperands(element) == 2 && strides)
        strides *= factor_of(operand(element, 1), 0);
    return (offset | strides) % alignment == 0;
}

static bool is_aligned(Value pointer, uint64_t alignment)
{
    if (calls(pointer, "llvm.threadlocal.address") || shared_variable_of(pointer))
        return true;
    return (LLVMIsAAllocaInst(pointer) || LLVMIsAGlobalVariable(pointer))
            && LLVMGetAlignment(pointer) >= alignment;
}

// checked has the widest check of each pointer so far in the block.
static void check(Value access, Value pointer, uint64_t alignment, struct map *checked)
{
    alignment = alignment < WIDEST_ACCESS ? alignment : WIDEST_ACCESS;
    if (alignment <= 1)
        return;
    while (opcode_of(pointer) == LLVMGetElementPtr && keeps_alignment(pointer, alignment))
        pointer = operand(pointer, 0);
    Value earlier = map_get(checked, pointer);
    if (is_aligned(pointer, alignment)
        || (earlier && LLVMConstIntGetZExtValue(earlier) >= alignment))
        return;
    Value bytes = long_constant((int64_t)alignment);
    const struct site site = site_of(access);
    map_set(checked, pointer, bytes);
    build_before(access);
    call_helper("cuemu_check_alignment", VALUES(pointer, bytes, site.file, site.line));
}

static void check_copy(Value copy, int pointer_count, struct map *checked)
{
    const unsigned kind = LLVMGetEnumAttributeKindForName("align", strlen("align"));
    for (int i = 0; i < pointer_count; ++i) {
        LLVMAttributeRef alignment = LLVMGetCallSiteEnumAttribute(copy, (unsigned)i + 1, kind);
        if (alignment)
            check(copy, operand(copy, i), LLVMGetEnumAttributeValue(alignment), checked);
    }
}

static void check_instruction(Value it, struct map *checked)
{
    if (address_of(it))
        check(it, address_of(it), LLVMGetAlignment(it), checked);
    else if (LLVMIsAMemIntrinsic(it))
        check_copy(it, LLVMIsAMemSetInst(it) ? 1 : 2, checked);
}

void check_alignment(void)
{
    visit_program(check_instruction);
}
