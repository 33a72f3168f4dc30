// For a debugger, in a build that is not optimised:
//
// - The emulator's own code loses its lines. What is inlined of it takes the line of the call.
// - Each line gets a hook before it, at which runtime/exec/stepping.c keeps a warp in step. A hook
//   has no line of its own, so a breakpoint or a step stops after it.
// - A kernel's body takes the name of the __global__ function, not that of a local class's member.
// - A shared variable is bound at its declaration, and so can be read before its first use.

#include "lines.h"
#include "passes.h"

#include <llvm-c/DebugInfo.h>

#include <string.h>

enum { SUBPROGRAM_LINKAGE_NAME = 3, SUBPROGRAM_DECLARATION = 6 }; // operands of a DISubprogram

static void hide_emulator(Value function)
{
    const bool is_hidden = is_emulators_function(function);
    EACH_INSTRUCTION (it, function) {
        if (!calls(it, "llvm.dbg."))
            LLVMInstructionSetDebugLoc(it, is_hidden ? NULL : location_in_program(it));
    }
    if (is_hidden)
        LLVMSetSubprogram(function, NULL);
}

static void call_hook(void)
{
    Value call = call_external("cuemu_line_begins", void_type, NULL, 0);
    add_attribute(callee_of(call), "nonlazybind");
    add_attribute(callee_of(call), "nounwind");
}

static void hide_from_sanitizers(Value access)
{
    LLVMSetMetadata(access, LLVMGetMDKindIDInContext(context, "nosanitize", strlen("nosanitize")),
                    LLVMMetadataAsValue(context, LLVMMDNodeInContext2(context, NULL, 0)));
}

// The first member of cuemu_lines.
static Value load_watched_lines(void)
{
    static Value variable;
    if (!variable) {
        variable = LLVMAddGlobal(module, long_type, "cuemu_lines");
        LLVMSetThreadLocalMode(variable, LLVMInitialExecTLSModel);
    }
    Value lines = LLVMBuildLoad2(builder, long_type, variable, "");
    hide_from_sanitizers(lines);
    return lines;
}

static void add_hook_if_watched(Value instruction)
{
    LLVMMetadataRef place = LLVMInstructionGetDebugLoc(instruction);
    const unsigned line = LLVMDILocationGetLine(place);
    Block rest = LLVMGetInstructionParent(instruction);
    split_block_before(instruction);
    Block test = LLVMGetPreviousBasicBlock(rest);
    Block hook = LLVMInsertBasicBlockInContext(context, rest, "");
    LLVMInstructionEraseFromParent(LLVMGetBasicBlockTerminator(test));
    LLVMPositionBuilderAtEnd(builder, test);
    LLVMSetCurrentDebugLocation2(
            builder,
            LLVMDIBuilderCreateDebugLocation(context, 0, 0, LLVMDILocationGetScope(place),
                                             LLVMDILocationGetInlinedAt(place)));
    Value bit = LLVMBuildAnd(builder, load_watched_lines(),
                             LLVMConstInt(long_type, UINT64_C(1) << line % 64, false), "");
    LLVMBuildCondBr(builder, LLVMBuildIsNotNull(builder, bit, ""), hook, rest);
    LLVMPositionBuilderAtEnd(builder, hook);
    call_hook();
    LLVMBuildBr(builder, rest);
}

static bool has_code(Value instruction)
{
    Block block = LLVMGetInstructionParent(instruction);
    if (LLVMIsABranchInst(instruction) && !LLVMIsConditional(instruction))
        return instruction == LLVMGetFirstInstruction(block)
                || LLVMGetSuccessor(instruction, 0) != LLVMGetNextBasicBlock(block);
    return !LLVMIsAPHINode(instruction) && !LLVMIsAAllocaInst(instruction)
            && !LLVMIsALandingPadInst(instruction) && !calls(instruction, "llvm.dbg.")
            && !calls(instruction, "llvm.lifetime.");
}

static struct list starts_of_lines(Value function)
{
    struct list starts = { 0 };
    unsigned previous = 0;
    EACH_INSTRUCTION (it, function) {
        LLVMMetadataRef place = LLVMInstructionGetDebugLoc(it);
        const unsigned line = place && has_code(it) ? LLVMDILocationGetLine(place) : 0;
        if (line && line != previous)
            list_add(&starts, it);
        previous = line ? line : previous;
    }
    return starts;
}

// The first hook is to be part of the prologue, which LLVM ends at a branch or a call with a place.
static void add_hooks(Value function)
{
    const struct list starts = starts_of_lines(function);
    for (int i = 1; i < starts.count; ++i)
        add_hook_if_watched(starts.items[i]);
    if (!starts.count)
        return;
    EACH_IN_BLOCK (it, LLVMGetEntryBasicBlock(function)) {
        if (it == starts.items[0])
            break;
        if (address_of(it))
            hide_from_sanitizers(it);
    }
    LLVMPositionBuilderBefore(builder, starts.items[0]);
    LLVMSetCurrentDebugLocation2(builder, NULL);
    call_hook();
}

// _ZZ1kPiEN14__cuemu_kernel1kES_ is local to _Z1kPi, and _ZZ1kEN14__cuemu_kernel1kEPi to a C
// function.
static void name_as_kernel(Value function)
{
    const char *name = name_of(function);
    const char *end = strstr(name, "EN14__cuemu_kernel");
    if (!end || !name_starts(function, "_ZZ") || name_starts(function, "_ZZZ"))
        return;
    char outer[end - name];
    memcpy(outer, name + 1, sizeof outer - 1);
    *outer = '_';
    LLVMMetadataRef text = LLVMMDStringInContext2(context, outer, sizeof outer - 1);
    Value definition = LLVMMetadataAsValue(context, LLVMGetSubprogram(function));
    Value declaration = operand(definition, SUBPROGRAM_DECLARATION);
    if (!operand(definition, SUBPROGRAM_LINKAGE_NAME))
        return;
    LLVMReplaceMDNodeOperandWith(definition, SUBPROGRAM_LINKAGE_NAME, text);
    if (declaration)
        LLVMReplaceMDNodeOperandWith(declaration, SUBPROGRAM_LINKAGE_NAME, text);
}

// A call that counts as having no effect is dropped if nothing uses it.
static void bind_shared_variables(Value function)
{
    const unsigned kind = LLVMGetEnumAttributeKindForName("memory", strlen("memory"));
    EACH_INSTRUCTION (it, function) {
        if (shared_variable_of(it))
            LLVMRemoveCallSiteEnumAttribute(it, (unsigned)LLVMAttributeFunctionIndex, kind);
    }
}

void prepare_for_debugger(void)
{
    run_passes("always-inline"); // the helpers that earlier passes have called
    EACH_FUNCTION (function) {
        if (LLVMIsDeclaration(function) || !LLVMGetSubprogram(function))
            continue;
        if (!is_emulators_function(function))
            name_as_kernel(function);
        hide_emulator(function);
        bind_shared_variables(function);
        add_hooks(function);
    }
}
