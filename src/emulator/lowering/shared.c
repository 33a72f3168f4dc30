// The translator makes a __shared__ variable a thread-local reference, which C++ binds when control
// passes its declaration. Here each use of the reference becomes a call of an accessor, which binds
// it if need be. The call counts as having no effect, so that:
//
// - a variable is there even if a jump skipped its declaration;
// - a kernel is charged for just those that it uses, wherever they are declared;
// - later passes can tell shared memory by where an address comes from.

#include "passes.h"

#include <string.h>

static struct map references; // by accessor

Value shared_variable_of(Value base)
{
    return callee_of(base) ? map_get(&references, callee_of(base)) : NULL;
}

static Value make_accessor(Value reference, Value allocation)
{
    Value accessor =
            LLVMAddFunction(module, "cuemu.shared", LLVMFunctionType(pointer_type, NULL, 0, false));
    LLVMSetLinkage(accessor, LLVMInternalLinkage);
    add_attribute(accessor, "noinline");
    add_attribute(accessor, "nounwind");
    Block entry = new_block(accessor);
    Block unbound = new_block(accessor);
    Block bound = new_block(accessor);
    build_at_end(entry);
    Value place = call_intrinsic("llvm.threadlocal.address", VALUES(reference));
    Value address = LLVMBuildLoad2(builder, pointer_type, place, "");
    LLVMBuildCondBr(builder, LLVMBuildIsNull(builder, address, ""), unbound, bound);
    build_at_end(bound);
    LLVMBuildRet(builder, address);
    build_at_end(unbound);
    Value name = operand(allocation, 0);
    address = build_call(callee_of(allocation), &name, LLVMGetNumArgOperands(allocation));
    LLVMBuildStore(builder, address, place);
    LLVMBuildRet(builder, address);
    map_set(&references, accessor, reference);
    return accessor;
}

static Value call_accessor_before(Value instruction, Value accessor)
{
    build_before(instruction);
    Value call = build_call(accessor, NULL, 0);
    add_attribute(call, "memory"); // memory(none)
    add_attribute(call, "willreturn");
    return call;
}

static void find_loads(Value address, struct list *loads)
{
    EACH_USE (use, address) {
        Value user = LLVMGetUser(use);
        if (LLVMIsALoadInst(user))
            list_add(loads, user);
        else if (calls(user, "llvm.threadlocal.address"))
            find_loads(user, loads);
    }
}

// A variable outside functions is reached through a wrapper, which binds all those of the file.
static void replace_load(Value load, Value accessor)
{
    Value function = function_of(load);
    const struct list users = users_of(function);
    for (int i = 0; name_starts(function, "_ZTW") && i < users.count; ++i) {
        if (LLVMIsACallInst(users.items[i]))
            replace(users.items[i], call_accessor_before(users.items[i], accessor));
    }
    replace(load, call_accessor_before(load, accessor));
}

// The declaration still binds the reference, for a debugger's sake.
static void remove_guard(Value guard, Value accessor)
{
    struct list loads = { 0 };
    find_loads(guard, &loads);
    for (int i = 0; i < loads.count; ++i) {
        call_accessor_before(loads.items[i], accessor);
        replace(loads.items[i], LLVMConstInt(LLVMTypeOf(loads.items[i]), 1, false));
    }
}

static Value guard_set_after(Value store)
{
    for (Value it = store; it; it = LLVMGetNextInstruction(it)) {
        if (LLVMIsAStoreInst(it) && name_starts(base_of(address_of(it)), "_ZGVZ"))
            return base_of(address_of(it));
    }
    return NULL;
}

// A sanitizer's checks may use the address too.
static Value store_of(Value allocation)
{
    LLVMUseRef use = LLVMGetFirstUse(allocation);
    while (!LLVMIsAStoreInst(LLVMGetUser(use)))
        use = LLVMGetNextUse(use);
    return LLVMGetUser(use);
}

static void lower_variable(Value allocation)
{
    Value store = store_of(allocation);
    Value reference = base_of(address_of(store));
    Value guard = guard_set_after(store);
    struct list loads = { 0 };
    find_loads(reference, &loads);
    LLVMInstructionEraseFromParent(store);
    Value accessor = make_accessor(reference, allocation);
    replace(allocation, call_accessor_before(allocation, accessor));
    for (int i = 0; i < loads.count; ++i)
        replace_load(loads.items[i], accessor);
    if (guard)
        remove_guard(guard, accessor);
}

void lower_shared_variables(void)
{
    struct list allocations = { 0 };
    EACH_FUNCTION (function) {
        if (!name_starts(function, "_ZN5cuemu6sharedI")
            && !name_starts(function, "_ZN5cuemu14dynamic_sharedI"))
            continue;
        EACH_USE (use, function)
            list_add(&allocations, LLVMGetUser(use));
    }
    for (int i = 0; i < allocations.count; ++i)
        lower_variable(allocations.items[i]);
}
