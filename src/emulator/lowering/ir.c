#include "ir.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/DebugInfo.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/Transforms/PassBuilder.h>

#include <err.h>
#include <stdlib.h>
#include <string.h>

LLVMContextRef context;
LLVMModuleRef module;
LLVMBuilderRef builder;
LLVMTargetDataRef layout;
Type void_type, bool_type, byte_type, int_type, long_type, pointer_type;

void read_module(const char *path)
{
    LLVMMemoryBufferRef buffer = NULL;
    char *message = NULL;
    context = LLVMContextCreate();
    if (LLVMCreateMemoryBufferWithContentsOfFile(path, &buffer, &message)
        || LLVMParseIRInContext(context, buffer, &module, &message))
        errx(EXIT_FAILURE, "cannot read %s: %s", path, message);
    builder = LLVMCreateBuilderInContext(context);
    layout = LLVMGetModuleDataLayout(module);
    void_type = LLVMVoidTypeInContext(context);
    bool_type = LLVMInt1TypeInContext(context);
    byte_type = LLVMInt8TypeInContext(context);
    int_type = LLVMInt32TypeInContext(context);
    long_type = LLVMInt64TypeInContext(context);
    pointer_type = LLVMPointerTypeInContext(context, 0);
}

void write_module(const char *path)
{
    char *message = NULL;
    if (LLVMVerifyModule(module, LLVMReturnStatusAction, &message))
        errx(EXIT_FAILURE, "internal error: the emulator made invalid code:\n%s", message);
    if (LLVMWriteBitcodeToFile(module, path) != 0)
        err(EXIT_FAILURE, "cannot write %s", path);
}

void run_passes(const char *pipeline)
{
    LLVMErrorRef error = LLVMRunPasses(module, pipeline, NULL, LLVMCreatePassBuilderOptions());
    if (error)
        errx(EXIT_FAILURE, "this release of LLVM is not supported: %s", LLVMGetErrorMessage(error));
}

const char *name_of(Value value)
{
    size_t length = 0;
    const char *name = value ? LLVMGetValueName2(value, &length) : NULL;
    return length ? name : "";
}

bool name_starts(Value value, const char *prefix)
{
    return strncmp(name_of(value), prefix, strlen(prefix)) == 0;
}

LLVMOpcode opcode_of(Value value)
{
    return LLVMIsAConstantExpr(value) ? LLVMGetConstOpcode(value) : LLVMGetInstructionOpcode(value);
}

Value operand(Value user, int number)
{
    return LLVMGetOperand(user, (unsigned)number);
}

Value function_of(Value instruction)
{
    return LLVMGetBasicBlockParent(LLVMGetInstructionParent(instruction));
}

Value callee_of(Value value)
{
    if (!LLVMIsACallInst(value))
        return NULL;
    Value callee = LLVMGetCalledValue(value);
    return LLVMIsAFunction(LLVMIsAGlobalAlias(callee) ? LLVMAliasGetAliasee(callee) : callee);
}

bool calls(Value value, const char *prefix)
{
    return name_starts(callee_of(value), prefix);
}

struct list users_of(Value value)
{
    struct list users = { 0 };
    EACH_USE (use, value)
        list_add(&users, LLVMGetUser(use));
    return users;
}

uint64_t size_of(Type type)
{
    return LLVMABISizeOfType(layout, type);
}

Value address_of(Value instruction)
{
    if (LLVMIsALoadInst(instruction) || LLVMIsAAtomicRMWInst(instruction)
        || LLVMIsAAtomicCmpXchgInst(instruction))
        return operand(instruction, 0);
    return LLVMIsAStoreInst(instruction) ? operand(instruction, 1) : NULL;
}

Value base_of(Value address)
{
    while (opcode_of(address) == LLVMGetElementPtr || calls(address, "llvm.threadlocal.address"))
        address = operand(address, 0);
    return address;
}

int64_t offset_of(Value element, uint64_t *strides)
{
    Type type = LLVMGetGEPSourceElementType(element);
    int64_t offset = 0;
    for (int i = 1; i < LLVMGetNumOperands(element); ++i) {
        Value index = operand(element, i);
        if (i > 1 && LLVMGetTypeKind(type) == LLVMStructTypeKind) {
            const unsigned member = (unsigned)LLVMConstIntGetZExtValue(index);
            offset += (int64_t)LLVMOffsetOfElement(layout, type, member);
            type = LLVMStructGetTypeAtIndex(type, member);
            continue;
        }
        type = i > 1 ? LLVMGetElementType(type) : type;
        if (LLVMIsAConstantInt(index))
            offset += (int64_t)((uint64_t)LLVMConstIntGetSExtValue(index) * size_of(type));
        else
            *strides |= size_of(type);
    }
    return offset;
}

static unsigned attribute_kind(const char *name)
{
    return LLVMGetEnumAttributeKindForName(name, strlen(name));
}

static const LLVMAttributeIndex whole_function = (LLVMAttributeIndex)LLVMAttributeFunctionIndex;

bool has_attribute(Value function, const char *name)
{
    return LLVMGetEnumAttributeAtIndex(function, whole_function, attribute_kind(name));
}

void add_attribute(Value owner, const char *name)
{
    LLVMAttributeRef attribute = LLVMCreateEnumAttribute(context, attribute_kind(name), 0);
    if (LLVMIsAFunction(owner))
        LLVMAddAttributeAtIndex(owner, whole_function, attribute);
    else
        LLVMAddCallSiteAttribute(owner, whole_function, attribute);
}

void remove_attribute(Value function, const char *name)
{
    LLVMRemoveEnumAttributeAtIndex(function, whole_function, attribute_kind(name));
}

Value int_constant(int64_t number)
{
    return LLVMConstInt(int_type, (uint32_t)number, false);
}

Value long_constant(int64_t number)
{
    return LLVMConstInt(long_type, (uint64_t)number, false);
}

Value add_constant(Value contents)
{
    Value variable = LLVMAddGlobal(module, LLVMTypeOf(contents), "cuemu.constant");
    LLVMSetInitializer(variable, contents);
    LLVMSetGlobalConstant(variable, true);
    LLVMSetLinkage(variable, LLVMPrivateLinkage);
    return variable;
}

// LLVM wants a location on each call that it may inline into a function with debug information.
static LLVMMetadataRef no_line_in(Value function)
{
    LLVMMetadataRef scope = LLVMGetSubprogram(function);
    return scope ? LLVMDIBuilderCreateDebugLocation(context, 0, 0, scope, NULL) : NULL;
}

void build_before(Value instruction)
{
    LLVMMetadataRef location = LLVMInstructionGetDebugLoc(instruction);
    LLVMPositionBuilderBefore(builder, instruction);
    LLVMSetCurrentDebugLocation2(builder,
                                 location ? location : no_line_in(function_of(instruction)));
}

void build_at_end(Block block)
{
    LLVMPositionBuilderAtEnd(builder, block);
    LLVMSetCurrentDebugLocation2(builder, no_line_in(LLVMGetBasicBlockParent(block)));
}

Value first_after_phis(Block block)
{
    Value it = LLVMGetFirstInstruction(block);
    while (LLVMIsAPHINode(it) || LLVMIsAAllocaInst(it))
        it = LLVMGetNextInstruction(it);
    return it;
}

Block new_block(Value function)
{
    return LLVMAppendBasicBlockInContext(context, function, "");
}

Value build_call(Value function, Value *arguments, unsigned count)
{
    return LLVMBuildCall2(builder, LLVMGlobalGetValueType(function), function, arguments, count,
                          "");
}

Value call_helper(const char *name, Value *arguments, unsigned count)
{
    Value function = LLVMGetNamedFunction(module, name);
    if (!function)
        errx(EXIT_FAILURE, "the device pass lacks %s of cuemu/lowered.h", name);
    return build_call(function, arguments, count);
}

Value call_external(const char *name, Type result, Value *arguments, unsigned count)
{
    Type *types = new_array((int)count, sizeof(Type));
    for (unsigned i = 0; i < count; ++i)
        types[i] = LLVMTypeOf(arguments[i]);
    Value function = LLVMGetNamedFunction(module, name);
    if (!function)
        function = LLVMAddFunction(module, name, LLVMFunctionType(result, types, count, false));
    return build_call(function, arguments, count);
}

Value call_intrinsic(const char *name, Value *arguments, unsigned count)
{
    Type type = LLVMTypeOf(*arguments);
    const unsigned id = LLVMLookupIntrinsicID(name, strlen(name));
    return build_call(LLVMGetIntrinsicDeclaration(module, id, &type, 1), arguments, count);
}

Value build_offset(Value address, Value bytes)
{
    return LLVMBuildInBoundsGEP2(builder, byte_type, address, &bytes, 1, "");
}

Value join_words(Value low, Value high)
{
    high = LLVMBuildShl(builder, LLVMBuildZExt(builder, high, long_type, ""), long_constant(32),
                        "");
    return LLVMBuildOr(builder, high, LLVMBuildZExt(builder, low, long_type, ""), "");
}

void add_incoming(Value phi, Value value, Block from)
{
    LLVMAddIncoming(phi, &value, &from, 1);
}

void replace(Value instruction, Value value)
{
    LLVMReplaceAllUsesWith(instruction, value);
    LLVMInstructionEraseFromParent(instruction);
}

void split_block_before(Value instruction)
{
    Block rest = LLVMGetInstructionParent(instruction);
    Block first = LLVMInsertBasicBlockInContext(context, rest, "");
    const struct list jumps = users_of(LLVMBasicBlockAsValue(rest));
    for (int i = 0; i < jumps.count; ++i) {
        for (unsigned way = 0; way < LLVMGetNumSuccessors(jumps.items[i]); ++way) {
            if (LLVMGetSuccessor(jumps.items[i], way) == rest)
                LLVMSetSuccessor(jumps.items[i], way, first);
        }
    }
    LLVMPositionBuilderAtEnd(builder, first);
    LLVMSetCurrentDebugLocation2(builder, NULL);
    for (Value it; (it = LLVMGetFirstInstruction(rest)) != instruction;) {
        LLVMInstructionRemoveFromParent(it);
        LLVMInsertIntoBuilder(builder, it);
    }
    LLVMBuildBr(builder, rest);
}
