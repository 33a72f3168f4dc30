// Floating point as a GPU has it: fused products, flushed subnormals, and its one float NaN.

#include "lines.h"
#include "passes.h"

#include <float.h>
#include <string.h>

static bool is_float(Value value)
{
    return LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMFloatTypeKind;
}

static bool is_sum(Value value)
{
    return (opcode_of(value) == LLVMFAdd || opcode_of(value) == LLVMFSub) && !is_emulators(value);
}

// nvcc fuses a product that nothing but sums use, unless an intrinsic such as __fmul_rn computes
// it.
static bool can_be_fused(Value value)
{
    const bool is_real =
            is_float(value) || LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMDoubleTypeKind;
    if (opcode_of(value) != LLVMFMul || !is_real || is_emulators(value))
        return false;
    EACH_USE (use, value) {
        if (!is_sum(LLVMGetUser(use)))
            return false;
    }
    return true;
}

static Value negated_if(bool negates, Value value)
{
    return negates ? LLVMBuildFNeg(builder, value, "") : value;
}

// Of two products the first is fused, once the terms are in the order that LLVM's reassociation
// gives them in nvcc too. There a vector's member is in memory, and so comes after a scalar
// parameter.
void order_terms(void)
{
    run_passes("function(reassociate)");
    EACH_FUNCTION (function) {
        EACH_INSTRUCTION (it, function) {
            if (opcode_of(it) != LLVMFAdd || !LLVMIsAExtractElementInst(operand(it, 0))
                || !LLVMIsAArgument(operand(it, 1)))
                continue;
            Value member = operand(it, 0);
            LLVMSetOperand(it, 0, operand(it, 1));
            LLVMSetOperand(it, 1, member);
        }
    }
}

static void fuse(Value sum, const struct map *products)
{
    const bool subtracts = opcode_of(sum) == LLVMFSub;
    const bool takes_second = !map_get(products, operand(sum, 0));
    Value product = operand(sum, takes_second);
    if (!map_get(products, product))
        return;
    build_before(sum);
    Value factor = negated_if(subtracts && takes_second, operand(product, 0));
    Value addend = negated_if(subtracts && !takes_second, operand(sum, !takes_second));
    replace(sum, call_intrinsic("llvm.fma", VALUES(factor, operand(product, 1), addend)));
}

void fuse_products(void)
{
    EACH_FUNCTION (function) {
        struct map products = { 0 };
        EACH_INSTRUCTION (it, function) {
            if (can_be_fused(it))
                map_add(&products, it);
        }
        EACH_INSTRUCTION (it, function) {
            if (is_sum(it))
                fuse(it, &products);
        }
        EACH_INSTRUCTION (it, function) {
            if (opcode_of(it) == LLVMFMul && !LLVMGetFirstUse(it))
                LLVMInstructionEraseFromParent(it);
        }
    }
}

// These choose among their operands, or change only a sign.
static bool passes_on(Value value)
{
    return is_float(value)
            && (LLVMIsAPHINode(value) || LLVMIsASelectInst(value) || opcode_of(value) == LLVMFNeg
                || calls(value, "llvm.fabs"));
}

// An operation, an intrinsic or a function of the maths library.
static bool computes(Value value)
{
    Value callee = callee_of(value);
    if (!is_float(value) || passes_on(value) || calls(value, "llvm.copysign"))
        return false;
    if (callee)
        return LLVMIsDeclaration(callee) && LLVMGetNumArgOperands(value)
                && is_float(operand(value, 0)) && !name_starts(callee, "_Z");
    return LLVMIsABinaryOperator(value);
}

static Value flushed(Value value)
{
    Type type = LLVMTypeOf(value);
    Value size = call_intrinsic("llvm.fabs", VALUES(value));
    Value is_tiny = LLVMBuildFCmp(builder, LLVMRealOLT, size, LLVMConstReal(type, FLT_MIN), "");
    return LLVMBuildSelect(builder, is_tiny,
                           call_intrinsic("llvm.copysign", VALUES(LLVMConstNull(type), value)),
                           value, "");
}

// Has the present users of an instruction take what a function makes of it.
static Value filter_result(Value instruction, Value (*filter)(Value))
{
    const struct list users = users_of(instruction);
    build_before(LLVMGetNextInstruction(instruction));
    Value filtered = filter(instruction);
    for (int i = 0; i < users.count; ++i) {
        for (int number = 0; number < LLVMGetNumOperands(users.items[i]); ++number) {
            if (operand(users.items[i], number) == instruction)
                LLVMSetOperand(users.items[i], (unsigned)number, filtered);
        }
    }
    return filtered;
}

// The CPU's own mode for this would flush doubles too.
void flush_subnormals(void)
{
    EACH_FUNCTION (function) {
        struct map results = { 0 };
        EACH_INSTRUCTION (it, function) {
            const bool converts = opcode_of(it) == LLVMFPExt || opcode_of(it) == LLVMFPTrunc;
            if (!computes(it) && !converts && !LLVMIsAFCmpInst(it))
                continue;
            build_before(it);
            for (int i = 0; i < LLVMGetNumOperands(it); ++i) {
                if (is_float(operand(it, i)) && !map_get(&results, operand(it, i)))
                    LLVMSetOperand(it, (unsigned)i, flushed(operand(it, i)));
            }
            if (is_float(it))
                map_add(&results, filter_result(it, flushed));
        }
    }
}

// A float NaN that a GPU computes has all its bits set but the sign. It is enough to set them
// where they can be seen, which leaves a chain of arithmetic as fast as it was.
struct nans
{
    struct list passers; // the instructions that pass a value on
    struct map mixed; // those that may pass on a NaN that was not computed, whose bits must stay
    struct map seen; // the mixed ones whose bits can be seen
};

static bool is_computed(const struct nans *nans, Value value)
{
    return computes(value) || (passes_on(value) && !map_get(&nans->mixed, value));
}

static bool is_number(Value value)
{
    LLVMBool is_inexact = false;
    const double number = LLVMIsAConstantFP(value) ? LLVMConstRealGetDouble(value, &is_inexact) : 0;
    return (LLVMIsAConstantFP(value) && !__builtin_isnan(number)) || LLVMIsUndef(value)
            || opcode_of(value) == LLVMSIToFP || opcode_of(value) == LLVMUIToFP;
}

static bool sees_bits(const struct nans *nans, Value user)
{
    if (passes_on(user))
        return map_get(&nans->seen, user);
    return !computes(user) && !LLVMIsAFCmpInst(user) && opcode_of(user) != LLVMFPToSI
            && opcode_of(user) != LLVMFPToUI;
}

static bool note_passer(struct nans *nans, Value passer)
{
    bool has_changed = false;
    for (int i = 0; i < LLVMGetNumOperands(passer); ++i) {
        Value value = operand(passer, i);
        if (is_float(value) && !is_computed(nans, value) && !is_number(value))
            has_changed |= map_add(&nans->mixed, passer);
    }
    EACH_USE (use, passer) {
        if (map_get(&nans->mixed, passer) && sees_bits(nans, LLVMGetUser(use)))
            has_changed |= map_add(&nans->seen, passer);
    }
    return has_changed;
}

static Value with_gpus_nan(Value value)
{
    // This changes no number. Without it, LLVM would take the root's own NaN for as good.
    if (calls(value, "llvm.sqrt"))
        value = call_intrinsic("llvm.copysign", VALUES(value, operand(value, 0)));
    return LLVMBuildSelect(builder, LLVMBuildFCmp(builder, LLVMRealUNO, value, value, ""),
                           LLVMConstBitCast(int_constant(INT32_MAX), LLVMTypeOf(value)), value, "");
}

static void set_bits_for_users(const struct nans *nans, Value value)
{
    const struct list users = users_of(value);
    Value result = NULL;
    for (int i = 0; i < users.count; ++i) {
        Value user = users.items[i];
        for (int number = 0; number < LLVMGetNumOperands(user); ++number) {
            if (operand(user, number) != value || !sees_bits(nans, user))
                continue;
            build_before(LLVMIsAPHINode(value) ? first_after_phis(LLVMGetInstructionParent(value))
                                               : LLVMGetNextInstruction(value));
            result = result ? result : with_gpus_nan(value);
            LLVMSetOperand(user, (unsigned)number, result);
        }
    }
}

void lower_nans(void)
{
    EACH_FUNCTION (function) {
        struct nans nans = { 0 };
        struct list results = { 0 };
        EACH_INSTRUCTION (it, function) {
            if (passes_on(it))
                list_add(&nans.passers, it);
        }
        for (bool has_changed = true; has_changed;) {
            has_changed = false;
            for (int i = 0; i < nans.passers.count; ++i)
                has_changed |= note_passer(&nans, nans.passers.items[i]);
            for (int i = nans.passers.count; i-- > 0;)
                has_changed |= note_passer(&nans, nans.passers.items[i]);
        }
        EACH_INSTRUCTION (it, function) {
            if (is_computed(&nans, it))
                list_add(&results, it);
        }
        for (int i = 0; i < results.count; ++i)
            set_bits_for_users(&nans, results.items[i]);
    }
}
