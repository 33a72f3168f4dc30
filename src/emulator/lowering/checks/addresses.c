// A GPU faults when a kernel follows a pointer to the host's memory or functions. Each access and
// each indirect call gets a check, unless the address is seen to be the device's.

#include "lines.h"
#include "passes.h"
#include "reach.h"

enum { MOST_STEPS = 32 };

static bool is_devices(Value base)
{
    return LLVMIsAAllocaInst(base) || LLVMIsAGlobalValue(base) || LLVMIsNull(base)
            || LLVMIsUndef(base) || shared_variable_of(base) || calls(base, "cuemu_shared_address")
            || calls(base, "cuemu_dynamic_shared");
}

static void add_origins(struct list *origins, struct map *seen, Value address)
{
    Value base = base_of(address);
    if (is_devices(base) || !map_add(seen, base))
        return;
    const bool may_go_on = seen->count < MOST_STEPS;
    if (may_go_on && (LLVMIsAPHINode(base) || LLVMIsASelectInst(base))) {
        for (int i = LLVMIsASelectInst(base) ? 1 : 0; i < LLVMGetNumOperands(base); ++i)
            add_origins(origins, seen, operand(base, i));
    } else if (may_go_on && opcode_of(base) == LLVMIntToPtr
               && opcode_of(operand(base, 0)) == LLVMPtrToInt) {
        add_origins(origins, seen, operand(operand(base, 0), 0));
    } else {
        list_add(origins, base);
    }
}

struct list unknown_origins_of(Value address)
{
    struct list origins = { 0 };
    add_origins(&origins, &(struct map){ 0 }, address);
    return origins;
}

// checked has the pointers that accesses in this block have started from.
static void check(Value access, Value address, struct map *checked)
{
    if (!map_add(checked, base_of(address)) || !unknown_origins_of(address).count)
        return;
    const struct site site = site_of(access);
    build_before(access);
    call_helper("cuemu_check_address", VALUES(address, site.file, site.line));
}

// A copy of no bytes may be given any pointer.
static void check_copy(Value copy, struct map *checked)
{
    Value size = operand(copy, 2);
    for (int i = 0; i < (LLVMIsAMemSetInst(copy) ? 1 : 2); ++i) {
        Value address = operand(copy, i);
        if (!LLVMIsAConstantInt(size) && unknown_origins_of(address).count) {
            build_before(copy);
            address = LLVMBuildSelect(builder, LLVMBuildIsNull(builder, size, ""),
                                      LLVMConstNull(pointer_type), address, "");
        }
        check(copy, address, checked);
    }
}

static void check_call(Value call)
{
    Value target = LLVMGetCalledValue(call);
    if (LLVMIsAConstant(target) || LLVMIsAInlineAsm(target))
        return;
    const struct site site = site_of(call);
    build_before(call);
    call_helper("cuemu_check_function", VALUES(target, site.file, site.line));
}

static void check_instruction(Value it, struct map *checked)
{
    if (address_of(it))
        check(it, address_of(it), checked);
    else if (LLVMIsAMemIntrinsic(it))
        check_copy(it, checked);
    else if (LLVMIsACallInst(it))
        check_call(it);
}

// Fills in the table that cuemu/lowered.h hands to the runtime.
static void list_pointed_functions(void)
{
    struct list functions = { 0 };
    EACH_FUNCTION (function) {
        if (is_address_taken(function))
            list_add(&functions, function);
    }
    list_add(&functions, LLVMConstNull(pointer_type));
    Value table = add_constant(
            LLVMConstArray2(pointer_type, (Value *)functions.items, (uint64_t)functions.count));
    Value declaration = LLVMGetNamedGlobal(module, "cuemu_pointed_functions");
    LLVMReplaceAllUsesWith(declaration, table);
    LLVMDeleteGlobal(declaration);
}

void check_addresses(void)
{
    // The sanitizer has its own checks.
    if (!LLVMGetNamedFunction(module, "cuemu_check_address"))
        return;
    visit_program(check_instruction);
    list_pointed_functions();
}
