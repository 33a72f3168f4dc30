// Gives the GPU's result to conversions and shifts that C++ leaves undefined, and to long double.

#include "lines.h"
#include "passes.h"

#include <math.h>

static unsigned bits_of(Type type)
{
    return (unsigned)LLVMSizeOfTypeInBits(layout, type);
}

static Value choose(LLVMRealPredicate predicate, Value real, double bound, Value then,
                    Value otherwise)
{
    Value limit = LLVMConstReal(LLVMTypeOf(real), bound);
    return LLVMBuildSelect(builder, LLVMBuildFCmp(builder, predicate, real, limit, ""), then,
                           otherwise, "");
}

// A GPU saturates at 32 or 64 bits, and cuts the result down to a narrower type. It turns a NaN
// into 0 where both types are 32 bits wide, and else into the top bit.
static void lower_conversion(Value conversion, bool is_signed)
{
    Value real = operand(conversion, 0);
    Type result = LLVMTypeOf(conversion);
    if (LLVMGetTypeKind(result) != LLVMIntegerTypeKind || bits_of(result) > 64)
        return;
    const unsigned bits = bits_of(result) > 32 ? 64 : 32;
    Type wide = LLVMIntTypeInContext(context, bits);
    const uint64_t top = 1ULL << (bits - 1);
    const double limit = ldexp(1, (int)bits - is_signed);
    Value lowest = LLVMConstInt(wide, is_signed ? top : 0, false);
    Value of_nan =
            LLVMConstInt(wide, bits == 32 && bits_of(LLVMTypeOf(real)) <= 32 ? 0 : top, false);

    build_before(conversion);
    Value value = LLVMBuildCast(builder, is_signed ? LLVMFPToSI : LLVMFPToUI, real, wide, "");
    value = choose(LLVMRealOLE, real, is_signed ? -limit : 0, lowest, value);
    value = choose(LLVMRealOGE, real, limit, LLVMConstNot(lowest), value);
    value = choose(LLVMRealUNO, real, 0, of_nan, value);
    replace(conversion, LLVMBuildTrunc(builder, value, result, ""));
}

// The count is 32 bits wide and has no sign, and one beyond the width shifts everything out.
static void lower_shift(Value shift)
{
    Type type = LLVMTypeOf(shift);
    Value count = operand(shift, 1);
    if (LLVMGetTypeKind(type) != LLVMIntegerTypeKind)
        return;
    build_before(shift);
    if (bits_of(type) > 32)
        count = LLVMBuildAnd(builder, count, LLVMConstInt(type, UINT32_MAX, false), "");
    Value most = LLVMConstInt(type, bits_of(type) - 1, false);
    Value fits = LLVMBuildICmp(builder, LLVMIntULE, count, most, "");
    if (LLVMIsAConstantInt(fits) && !LLVMIsNull(fits) && count == operand(shift, 1))
        return;
    if (opcode_of(shift) == LLVMAShr) {
        LLVMSetOperand(shift, 1, LLVMBuildSelect(builder, fits, count, most, ""));
        return;
    }
    Value shifted = LLVMBuildBinOp(builder, opcode_of(shift), operand(shift, 0), count, "");
    replace(shift, LLVMBuildSelect(builder, fits, shifted, LLVMConstNull(type), ""));
}

static bool is_long_double(Value value)
{
    const LLVMTypeKind kind = LLVMGetTypeKind(LLVMTypeOf(value));
    return kind == LLVMX86_FP80TypeKind || kind == LLVMFP128TypeKind;
}

// The variables keep the host's size, and the arithmetic is double's.
static void lower_long_double(Value operation)
{
    Type type = LLVMDoubleTypeInContext(context);
    build_before(operation);
    Value left = LLVMBuildFPTrunc(builder, operand(operation, 0), type, "");
    Value right = LLVMBuildFPTrunc(builder, operand(operation, 1), type, "");
    if (LLVMIsAFCmpInst(operation)) {
        replace(operation,
                LLVMBuildFCmp(builder, LLVMGetFCmpPredicate(operation), left, right, ""));
        return;
    }
    Value result = LLVMBuildBinOp(builder, opcode_of(operation), left, right, "");
    replace(operation, LLVMBuildFPExt(builder, result, LLVMTypeOf(operation), ""));
}

// -fno-strict-float-cast-overflow has clang write conversions as these calls, and not fold them.
static void lower(Value it)
{
    const LLVMOpcode opcode = opcode_of(it);
    if (calls(it, "llvm.fptosi.sat") || calls(it, "llvm.fptoui.sat"))
        lower_conversion(it, calls(it, "llvm.fptosi.sat"));
    else if (opcode == LLVMShl || opcode == LLVMLShr || opcode == LLVMAShr)
        lower_shift(it);
    else if ((LLVMIsABinaryOperator(it) || opcode == LLVMFCmp) && is_long_double(operand(it, 0))
             && !is_emulators(it))
        lower_long_double(it);
}

void lower_arithmetic(void)
{
    EACH_FUNCTION (function) {
        EACH_INSTRUCTION (it, function)
            lower(it);
    }
}
