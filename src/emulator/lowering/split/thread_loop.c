//   for (run = block->runs; run != block->runs_end; ++run)
//       for (x = run->first; x < run->end; ++x)
//           ...the region, for the thread run->row + x...
//   return the set of the exits that were taken;

#include "thread_loop.h"

#include <llvm-c/DebugInfo.h>
#include <llvm-c/IRReader.h>

#include <err.h>
#include <stdlib.h>
#include <string.h>

// Vectorising a region takes longer than nvcc takes for the same code.
enum { MOST_VECTORISED_REGIONS = 128 };

#define RUN_FIELD(loop, field) run_field(loop, offsetof(struct cuemu_run, field))

// The mask tells LLVM that sums of these cannot overflow.
static Value run_field(const struct thread_loop *loop, size_t offset)
{
    Value address = build_offset(loop->current_run, long_constant((int64_t)offset));
    return LLVMBuildAnd(builder, LLVMBuildLoad2(builder, int_type, address, ""),
                        int_constant(2 * CUEMU_MAX_THREADS - 1), "");
}

static void publish_index(int axis, Value index)
{
    Value variable = LLVMGetNamedGlobal(module, "threadIdx");
    Value address = build_offset(call_intrinsic("llvm.threadlocal.address", VALUES(variable)),
                                 long_constant(axis * (int)sizeof(unsigned)));
    LLVMSetVolatile(LLVMBuildStore(builder, index, address), true);
}

static void begin_run(struct frame *frame, struct thread_loop *loop, Value first_run)
{
    build_at_end(loop->run);
    loop->current_run = LLVMBuildPhi(builder, pointer_type, "");
    loop->exits_before_run = LLVMBuildPhi(builder, int_type, "");
    add_incoming(loop->current_run, first_run, frame->for_group);
    add_incoming(loop->exits_before_run, int_constant(0), frame->for_group);
    frame->index[1] = RUN_FIELD(loop, y);
    frame->index[2] = RUN_FIELD(loop, z);
    for (int axis = 1; (loop->publishes_index || loop->publishes_run) && axis < 3; ++axis)
        publish_index(axis, frame->index[axis]);
    Value row = RUN_FIELD(loop, row);
    Value first = RUN_FIELD(loop, first);
    loop->end = RUN_FIELD(loop, end);
    if (loop->publishes_run) {
        Value length = LLVMBuildSub(builder, loop->end, first, "");
        Value is_single = LLVMBuildICmp(builder, LLVMIntEQ, length, int_constant(1), "");
        publish_index(0, LLVMBuildSelect(builder, is_single, first, int_constant(-1), ""));
    }
    if (loop->first)
        first = call_intrinsic("llvm.umax", VALUES(first, loop->first));
    if (loop->bound)
        loop->end = call_intrinsic("llvm.umin", VALUES(loop->end, loop->bound));
    LLVMBuildCondBr(builder, LLVMBuildICmp(builder, LLVMIntULT, first, loop->end, ""),
                    frame->for_thread, loop->next_run);

    build_at_end(frame->for_thread);
    frame->index[0] = loop->x = LLVMBuildPhi(builder, int_type, "");
    loop->exits_before_thread = LLVMBuildPhi(builder, int_type, "");
    add_incoming(loop->x, first, loop->run);
    add_incoming(loop->exits_before_thread, loop->exits_before_run, loop->run);
    frame->thread = LLVMBuildNUWAdd(builder, LLVMBuildZExt(builder, row, long_type, ""),
                                    LLVMBuildZExt(builder, loop->x, long_type, ""), "");
    if (loop->publishes_index)
        publish_index(0, loop->x);
}

void begin_thread_loop(struct frame *frame, struct thread_loop *loop)
{
    loop->run = new_block(frame->function);
    frame->for_thread = new_block(frame->function);
    loop->next_thread = new_block(frame->function);
    loop->next_run = new_block(frame->function);
    build_at_end(loop->next_thread);
    loop->exit = LLVMBuildPhi(builder, int_type, "");

    build_at_end(frame->for_group);
    // A report then names no thread.
    if (!loop->publishes_index && !loop->publishes_run)
        publish_index(0, int_constant(-1));
    frame->scratch = LLVMBuildLoad2(builder, pointer_type, BLOCK_FIELD(frame, scratch), "");
    begin_run(frame, loop, LLVMBuildLoad2(builder, pointer_type, BLOCK_FIELD(frame, runs), ""));
}

// The C API can make no distinct node that is empty, but the parser can.
static LLVMMetadataRef access_group(void)
{
    static const char text[] = "!group = !{!0}\n!0 = distinct !{}\n";
    static Value group;
    LLVMModuleRef holder = NULL;
    char *message = NULL;
    if (!group
        && LLVMParseIRInContext(context,
                                LLVMCreateMemoryBufferWithMemoryRangeCopy(text, strlen(text), ""),
                                &holder, &message))
        errx(EXIT_FAILURE, "this release of LLVM is not supported: %s", message);
    if (!group)
        LLVMGetNamedMetadataOperands(holder, "group", &group);
    return LLVMValueAsMetadata(group);
}

static void attach(Value instruction, const char *kind, LLVMMetadataRef node)
{
    LLVMSetMetadata(instruction, LLVMGetMDKindIDInContext(context, kind, (unsigned)strlen(kind)),
                    LLVMMetadataAsValue(context, node));
}

static LLVMMetadataRef hint(const char *name, LLVMMetadataRef value)
{
    LLVMMetadataRef parts[] = { LLVMMDStringInContext2(context, name, strlen(name)), value };
    return LLVMMDNodeInContext2(context, parts, value ? 2 : 1);
}

// A row of threads may be as short as two vectors, and unrolling would only cost compile time.
static void give_hints(const struct frame *frame, const struct thread_loop *loop, Value latch)
{
    LLVMMetadataRef self = LLVMTemporaryMDNode(context, NULL, 0);
    const bool is_huge = frame->plan->regions.count > MOST_VECTORISED_REGIONS;
    LLVMMetadataRef hints[] = {
        self, hint("llvm.loop.unroll.disable", NULL),
        hint("llvm.loop.interleave.count", LLVMValueAsMetadata(int_constant(1))),
        is_huge ? hint("llvm.loop.vectorize.width", LLVMValueAsMetadata(int_constant(1)))
                : hint("llvm.loop.parallel_accesses", access_group())
    };
    LLVMMetadataRef node =
            LLVMMDNodeInContext2(context, hints, loop->is_parallel || is_huge ? 4 : 3);
    LLVMMetadataReplaceAllUsesWith(self, node);
    attach(latch, "llvm.loop", node);
    EACH_INSTRUCTION (it, frame->function) {
        if (loop->is_parallel && it_block != frame->for_group && it_block != loop->run
            && address_of(it))
            attach(it, "llvm.access.group", access_group());
    }
}

void end_thread_loop(struct frame *frame, struct thread_loop *loop, Block body)
{
    build_at_end(frame->for_thread);
    LLVMBuildBr(builder, body);

    build_at_end(loop->next_thread);
    Value exit = loop->exit;
    if (!LLVMCountIncoming(exit))
        replace(loop->exit, exit = int_constant(0));
    Value exits = loop->exits_before_thread;
    if (loop->records_exits) {
        LLVMBuildStore(builder, exit,
                       element_in(frame, BLOCK_FIELD(frame, exits), sizeof(uint32_t)));
        exits = LLVMBuildOr(builder, exits, exit, "");
    }
    Value x = LLVMBuildNUWAdd(builder, loop->x, int_constant(1), "");
    add_incoming(loop->x, x, loop->next_thread);
    add_incoming(loop->exits_before_thread, exits, loop->next_thread);
    Value latch = LLVMBuildCondBr(builder, LLVMBuildICmp(builder, LLVMIntULT, x, loop->end, ""),
                                  frame->for_thread, loop->next_run);

    build_at_end(loop->next_run);
    Value exits_after_run = LLVMBuildPhi(builder, int_type, "");
    add_incoming(exits_after_run, loop->exits_before_run, loop->run);
    add_incoming(exits_after_run, exits, loop->next_thread);
    Value run = build_offset(loop->current_run, long_constant(sizeof(struct cuemu_run)));
    add_incoming(loop->current_run, run, loop->next_run);
    add_incoming(loop->exits_before_run, exits_after_run, loop->next_run);

    build_at_end(frame->for_group);
    Value runs_end = LLVMBuildLoad2(builder, pointer_type, BLOCK_FIELD(frame, runs_end), "");
    LLVMBuildBr(builder, loop->run);

    Block done = new_block(frame->function);
    build_at_end(loop->next_run);
    LLVMBuildCondBr(builder, LLVMBuildICmp(builder, LLVMIntNE, run, runs_end, ""), loop->run, done);
    build_at_end(done);
    LLVMBuildRet(builder, exits_after_run);
    give_hints(frame, loop, latch);
}
