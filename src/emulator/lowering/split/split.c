// Splits a kernel at its meetings into loops over the threads of a block. The steps:
//
//   meetings.c     finds the barriers and warp functions, and each gets a block of its own
//   loops.c        chooses the loops that threads run in step
//   uniformity.c   sorts the values into uniform, derived and varying
//   regions.c      shares the blocks out among regions
//   slots.c        finds room for what a thread keeps between regions
//   body.c         writes a function for each region
//   driver.c       writes the one that calls them
//
// The thread's own function stays, with the same meaning, as the fallback's.

#include "split.h"

#include "plan.h"
#include "reach.h"

#include <stdio.h>
#include <string.h>

enum { MOST_LOCAL_BYTES = 64 * 1024 };

static bool needs_fiber(Value it)
{
    static const char *const names[] = {
        "cuemu_barrier",    "cuemu_barrier_count", "cuemu_meet",
        "cuemu_converge",   "cuemu_named_barrier", "cuemu_yield",
        "cuemu_end_thread", "cuemu_is_local",      "cuemu_launch"
    };
    for (size_t i = 0; callee_of(it) && i < sizeof names / sizeof *names; ++i) {
        if (strcmp(name_of(callee_of(it)), names[i]) == 0)
            return true;
    }
    return false;
}

static bool meets(Value it)
{
    return is_meeting(it) || needs_lockstep(it);
}

void hold_meetings(const struct options *options)
{
    const struct reach meeting = find_reach(meets, false);
    EACH_FUNCTION (function) {
        if (LLVMIsDeclaration(function) || has_attribute(function, "optnone")
            || name_starts(function, "_ZN5cuemu13lowered_blockI"))
            continue;
        if (meeting_in(function)) {
            remove_attribute(function, "alwaysinline");
            add_attribute(function, "noinline");
            add_attribute(function, "convergent");
        } else if (options->splits && map_get(&meeting.functions, function)) {
            remove_attribute(function, "noinline");
            add_attribute(function, "alwaysinline");
        }
    }
}

void release_meetings(void)
{
    EACH_FUNCTION (function) {
        if (meeting_in(function) && !LLVMIsDeclaration(function)) {
            remove_attribute(function, "noinline");
            add_attribute(function, "alwaysinline");
        }
    }
}

// With all inlined, a thread ends by returning.
static void return_instead_of_ending(Value thread)
{
    EACH_BLOCK (block, thread) {
        Value last = LLVMGetBasicBlockTerminator(block);
        Value call = LLVMIsAUnreachableInst(last) ? LLVMGetPreviousInstruction(last) : NULL;
        if (!calls(call, "cuemu_end_thread") && !calls(call, "__assert_fail"))
            continue;
        build_before(call);
        if (calls(call, "__assert_fail")) {
            call_external(
                    "cuemu_report_assertion", void_type,
                    VALUES(operand(call, 0), operand(call, 1), operand(call, 2), operand(call, 3)));
        }
        LLVMBuildRetVoid(builder);
        LLVMInstructionEraseFromParent(call);
        LLVMInstructionEraseFromParent(last);
    }
}

static const char *obstacle_in(Value it, const struct reach *fibers)
{
    if (LLVMIsAAllocaInst(it)
        && (LLVMGetInstructionParent(it) != LLVMGetEntryBasicBlock(function_of(it))
            || !LLVMIsAConstantInt(operand(it, 0))
            || LLVMGetAlignment(it) > CUEMU_SCRATCH_ALIGNMENT))
        return "it allocates on its stack";
    if (LLVMIsATerminatorInst(it) && !LLVMIsABranchInst(it) && !LLVMIsASwitchInst(it)
        && !LLVMIsAReturnInst(it) && !LLVMIsAUnreachableInst(it))
        return "it jumps to a computed label";
    if (is_meeting(it) || !reaches(fibers, it))
        return NULL;
    if (calls(it, "cuemu_spin") || calls(it, "cuemu_yield"))
        return "it has a loop that may wait for another thread";
    if (needs_fiber(it))
        return "it uses a function that only fibers have";
    return "it calls a function that may wait, and that cannot be inlined";
}

// Returns why it could not, or NULL.
static const char *split(const struct kernel *kernel, const struct reach *fibers)
{
    EACH_INSTRUCTION (it, kernel->thread) {
        if (obstacle_in(it, fibers))
            return obstacle_in(it, fibers);
    }
    if (size_of_locals(kernel->thread) > MOST_LOCAL_BYTES)
        return "its local variables take more than 64 KiB";
    EACH_INSTRUCTION (it, kernel->thread) {
        if (is_meeting(it))
            split_block_before(it);
    }
    separate_axes(kernel->thread);
    struct plan plan = { .kernel = kernel, .flow = read_flow(kernel->thread) };
    if (plan.flow.is_irreducible)
        return "it jumps into a loop";
    choose_stepped_loops(&plan);
    find_variances(&plan);
    if (!form_regions(&plan))
        return "it branches to too many barriers at once";
    assign_slots(&plan);
    for (int i = 0; i < plan.regions.count; ++i)
        write_region(&plan, plan.regions.items[i]);
    write_driver(&plan);
    return NULL;
}

static bool may_wait(Value thread, const struct reach *fibers)
{
    EACH_INSTRUCTION (it, thread) {
        if (reaches(fibers, it))
            return true;
    }
    return false;
}

void split_kernels(const struct options *options, const struct list *kernels)
{
    for (int i = 0; i < kernels->count; ++i)
        return_instead_of_ending(((struct kernel *)kernels->items[i])->thread);
    const struct reach fibers = find_reach(needs_fiber, options->is_separable);
    for (int i = 0; i < kernels->count; ++i) {
        const struct kernel *kernel = kernels->items[i];
        const char *obstacle = split(kernel, &fibers);
        if (options->is_verbose && may_wait(kernel->thread, &fibers)) {
            fprintf(stderr, "%s:%d: note: kernel %s %s%s [cuda_emulation]\n", kernel->file,
                    kernel->line, kernel->name,
                    obstacle ? "stays on fibers: " : "is split into loops over its threads",
                    obstacle ? obstacle : "");
        }
    }
}
