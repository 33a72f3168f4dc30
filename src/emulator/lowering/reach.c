#include "reach.h"

#include <dlfcn.h>
#include <gnu/lib-names.h>

static bool is_in_another_file(Value function)
{
    static void *c_library;
    if (!LLVMIsDeclaration(function) || LLVMGetIntrinsicID(function))
        return false;
    c_library = c_library ? c_library : dlopen(LIBM_SO, RTLD_LAZY);
    return !name_starts(function, "cuemu_") && !dlsym(c_library, name_of(function));
}

bool is_address_taken(Value value)
{
    EACH_USE (use, value) {
        Value user = LLVMGetUser(use);
        if (LLVMIsAGlobalVariable(user)) {
            if (!name_starts(user, "llvm.") && !name_starts(user, "_ZN5cuemu11device_codeI"))
                return true;
        } else if (LLVMIsAConstant(user)) {
            if (is_address_taken(user))
                return true;
        } else if (!LLVMIsACallInst(user) || LLVMGetCalledValue(user) != value) {
            return true;
        }
    }
    return false;
}

bool call_reaches(const struct reach *reach, Value instruction)
{
    if (!LLVMIsACallInst(instruction) || LLVMIsAInlineAsm(LLVMGetCalledValue(instruction)))
        return false;
    Value callee = callee_of(instruction);
    return callee ? map_get(&reach->functions, callee) != NULL : reach->through_pointers;
}

bool reaches(const struct reach *reach, Value instruction)
{
    return reach->is_sought(instruction) || call_reaches(reach, instruction);
}

static void add(struct reach *reach, struct list *work, Value function)
{
    if (map_add(&reach->functions, function))
        list_add(work, function);
}

static void scan(struct reach *reach, struct list *work)
{
    EACH_FUNCTION (function) {
        EACH_INSTRUCTION (it, function) {
            if (reaches(reach, it))
                add(reach, work, function);
        }
    }
}

static void add_callers(struct reach *reach, struct list *work, Value callee)
{
    EACH_USE (use, callee) {
        Value user = LLVMGetUser(use);
        if (LLVMIsAGlobalAlias(user))
            add_callers(reach, work, user);
        else if (LLVMIsACallInst(user))
            add(reach, work, function_of(user));
    }
}

struct reach find_reach(bool (*is_sought)(Value instruction), bool is_separable)
{
    struct reach reach = { .is_sought = is_sought, .through_pointers = is_separable };
    struct list work = { 0 };
    EACH_FUNCTION (function) {
        if (is_separable && is_in_another_file(function))
            add(&reach, &work, function);
    }
    scan(&reach, &work);
    while (work.count) {
        Value function = work.items[--work.count];
        add_callers(&reach, &work, function);
        if (!reach.through_pointers && is_address_taken(function)) {
            reach.through_pointers = true;
            scan(&reach, &work);
        }
    }
    return reach;
}
