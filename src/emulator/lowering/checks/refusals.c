// The emulator's headers refuse a call by an attribute, which is an error only where code is made
// for it. clang would report that without a line, since by then it reads IR.

#include "lines.h"
#include "passes.h"

#include <stdio.h>
#include <string.h>

static const char *refusal_of(Value callee, unsigned *length)
{
    static const char name[] = "dontcall-error";
    LLVMAttributeRef attribute = LLVMGetStringAttributeAtIndex(
            callee, (LLVMAttributeIndex)LLVMAttributeFunctionIndex, name, (unsigned)strlen(name));
    return attribute ? LLVMGetStringAttributeValue(attribute, length) : NULL;
}

// A host function has only a call that never returns. Inlined, it would hide the calls after it.
void keep_host_functions_apart(void)
{
    EACH_FUNCTION (function) {
        if (!name_starts(function, "_ZN5cuemu10wrong_pass"))
            continue;
        EACH_USE (use, function) {
            Value caller = function_of(LLVMGetUser(use));
            if (!has_attribute(caller, "alwaysinline"))
                add_attribute(caller, "noinline");
        }
    }
}

bool report_refused_calls(void)
{
    bool has_refused = false;
    EACH_FUNCTION (function) {
        EACH_INSTRUCTION (it, function) {
            unsigned length = 0;
            const char *refusal = callee_of(it) ? refusal_of(callee_of(it), &length) : NULL;
            if (!refusal)
                continue;
            print_place(it);
            fprintf(stderr, "error: %.*s [cuda_emulation]\n", (int)length, refusal);
            has_refused = true;
        }
    }
    return has_refused;
}

// nvcc lets device code call a few of the library's functions, such as std::move, and none of
// these.
static bool is_constexpr_of_host(Value callee)
{
    static const char *const prefixes[] = { "_ZSt3minI",     "_ZSt3maxI",
                                            "_ZSt5clampI",   "_ZNSt5arrayI",
                                            "_ZNKSt5arrayI", "_ZNSt14numeric_limitsI" };
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; ++i) {
        if (name_starts(callee, prefixes[i]))
            return true;
    }
    return false;
}

bool report_constexpr_host_calls(void)
{
    bool has_refused = false;
    EACH_FUNCTION (function) {
        // The body of a kernel is a member of this local class.
        if (!name_starts(function, "_ZZ") || !strstr(name_of(function), "N14__cuemu_kernel"))
            continue;
        EACH_INSTRUCTION (it, function) {
            if (!is_constexpr_of_host(callee_of(it)))
                continue;
            print_place(it);
            fputs("error: calling a constexpr __host__ function from a __global__ function is not "
                  "allowed; use the one in cuda::std, or add --expt-relaxed-constexpr to NVCCFLAGS "
                  "[cuda_emulation]\n",
                  stderr);
            has_refused = true;
        }
    }
    return has_refused;
}
