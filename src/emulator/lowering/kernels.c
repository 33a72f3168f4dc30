// Reads the kernel_entry of cuemu/kernel.h that clang has filled in for each kernel.

#include "passes.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

// Of kernel_entry, and of its cuemu_kernel.
enum { ENTRY_DESCRIPTION = 1, DESCRIPTION_NAME = 0, DESCRIPTION_SITE = 2 };

static const char *text_of(Value constant)
{
    size_t length = 0;
    return LLVMGetAsString(LLVMGetInitializer(constant), &length);
}

static Value first_function_in(Value structure)
{
    for (int i = 0; i < LLVMGetNumOperands(structure); ++i) {
        if (LLVMIsAFunction(operand(structure, i)))
            return operand(structure, i);
    }
    return NULL;
}

bool loops_over_threads(Value function)
{
    return name_starts(function, "_ZN5cuemu13lowered_blockI")
            && !strstr(name_of(function), "E10run_threadE");
}

static Value thread_of(Value block)
{
    EACH_INSTRUCTION (it, block) {
        if (calls(it, "_ZN5cuemu13lowered_blockI"))
            return callee_of(it);
    }
    errx(EXIT_FAILURE, "the device pass was not compiled with cuemu/lowered.h");
}

struct list find_kernels(void)
{
    struct list kernels = { 0 };
    for (Value it = LLVMGetFirstGlobal(module); it; it = LLVMGetNextGlobal(it)) {
        if (!name_starts(it, "_ZN5cuemu11device_codeI") || LLVMIsDeclaration(it))
            continue;
        Value entry = LLVMGetInitializer(it);
        Value description = operand(entry, ENTRY_DESCRIPTION);
        Value site = operand(description, DESCRIPTION_SITE);
        struct kernel *kernel = new_array(1, sizeof *kernel);
        kernel->block = first_function_in(description);
        kernel->fallback = first_function_in(entry);
        kernel->thread = thread_of(kernel->block);
        kernel->name = text_of(operand(description, DESCRIPTION_NAME));
        kernel->file = text_of(operand(site, 0));
        kernel->line = (int)LLVMConstIntGetSExtValue(operand(site, 1));
        list_add(&kernels, kernel);
    }
    return kernels;
}
