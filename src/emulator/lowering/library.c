// Replaces calls of library functions: the toolkit's conversions of halves, which it writes for a
// host as work on bits, and the functions for which --use_fast_math means others.

#include "lines.h"
#include "passes.h"

#include <string.h>

static Value widen_half(Value bits)
{
    Value half = LLVMBuildBitCast(builder, bits, LLVMHalfTypeInContext(context), "");
    Type type = LLVMFloatTypeInContext(context);
    Value real = LLVMBuildFPExt(builder, half, type, "");
    return LLVMBuildSelect(builder, LLVMBuildFCmp(builder, LLVMRealUNO, real, real, ""),
                           LLVMConstBitCast(int_constant(INT32_MAX), type), real, "");
}

static Value narrow_to_half(Value real)
{
    Type type = LLVMInt16TypeInContext(context);
    Value half = LLVMBuildFPTrunc(builder, real, LLVMHalfTypeInContext(context), "");
    return LLVMBuildSelect(builder, LLVMBuildFCmp(builder, LLVMRealUNO, real, real, ""),
                           LLVMConstInt(type, INT16_MAX, false),
                           LLVMBuildBitCast(builder, half, type, ""), "");
}

static bool is_call_of(Value call, const char *name, const char *other_name)
{
    const char *callee = name_of(callee_of(call));
    return strcmp(callee, name) == 0 || strcmp(callee, other_name) == 0;
}

// Where the ABI passes a __half in another way than as its 16 bits, the toolkit's code stays.
static bool returns_bits(Value call)
{
    return LLVMTypeOf(call) == LLVMInt16TypeInContext(context);
}

static Value replacement_of(Value call, const struct options *options)
{
    if (is_call_of(call, "_ZL21__internal_half2floatt", "_Z21__internal_half2floatt"))
        return widen_half(operand(call, 0));
    if ((is_call_of(call, "_ZL12__float2halff", "_Z12__float2halff")
         || is_call_of(call, "_ZL15__float2half_rnf", "_Z15__float2half_rnf"))
        && returns_bits(call))
        return narrow_to_half(operand(call, 0));
    if (options->has_fast_maths && is_call_of(call, "powf", "llvm.pow.f32")
        && !is_emulators(call)) {
        Value logarithm = call_intrinsic("llvm.log2", VALUES(operand(call, 0)));
        Value exponent = LLVMBuildFMul(builder, operand(call, 1), logarithm, "");
        return call_intrinsic("llvm.exp2", VALUES(exponent));
    }
    return NULL;
}

void lower_library(const struct options *options)
{
    EACH_FUNCTION (function) {
        EACH_INSTRUCTION (it, function) {
            if (!callee_of(it))
                continue;
            build_before(it);
            Value value = replacement_of(it, options);
            if (value)
                replace(it, value);
        }
    }
}
