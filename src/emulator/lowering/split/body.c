// Writes the function for one region: a copy of its blocks, in a loop over the threads.

#include "allocate.h"
#include "atomics.h"
#include "lines.h"
#include "thread_loop.h"

#include <stdio.h>
#include <string.h>

// A kernel may well try a pointer's alignment before a wider access, but hardly before these.
enum { WIDEST_SCALAR = 8 };

struct body
{
    struct frame frame;
    struct thread_loop loop;
    struct region *region;
    struct map blocks; // the copy of each
    Value known_value; // of the head's condition, in the threads that the loop is kept to
};

bool is_checked_ahead(const struct plan *plan, Value it)
{
    if (!plan->kernel->fallback)
        return false;
    if (!calls(it, "cuemu_check_address")) {
        return calls(it, "cuemu_check_alignment") && is_argument(operand(it, 0))
                && LLVMConstIntGetZExtValue(operand(it, 1)) <= WIDEST_SCALAR;
    }
    const struct list origins = unknown_origins_of(operand(it, 0));
    int arguments = 0;
    while (arguments < origins.count && is_argument(origins.items[arguments]))
        ++arguments;
    return arguments == origins.count;
}

static bool is_left_out(const struct plan *plan, Value it)
{
    return is_checked_ahead(plan, it) || calls(it, "llvm.lifetime") || calls(it, "llvm.dbg")
            || calls(it, "llvm.experimental.noalias") || calls(it, "llvm.assume");
}

static bool edge_has_work(const struct plan *plan, const struct node *to)
{
    const struct region *target = plan->region_at[to->position];
    const struct offer offer = offer_of(target ? target->meeting : NULL);
    bool has_work = offer.mask || offer.value;
    EACH_PHI (phi, to->block)
        has_work |= variance_of(plan, phi) == VARYING;
    return has_work;
}

static bool block_has_work(const struct plan *plan, const struct node *node)
{
    EACH_IN_BLOCK (it, node->block) {
        if (variance_of(plan, it) != VARYING || is_left_out(plan, it) || is_set_on_entry(plan, it))
            continue;
        const bool only_yields_value = is_meeting(it) || LLVMIsAPHINode(it);
        if (only_yields_value ? fact_of(plan, it)->has_slot
                              : !LLVMIsATerminatorInst(it) || LLVMIsAUnreachableInst(it))
            return true;
    }
    return false;
}

// Whether a thread that takes an edge has anything left to do in the region.
static bool leads_to_work(const struct plan *plan, const struct node *from, const struct node *to,
                          struct map *seen)
{
    if (is_exit(plan, from, to))
        return edge_has_work(plan, to);
    if (!map_add(seen, to->block))
        return false;
    bool has_work = block_has_work(plan, to);
    for (int i = 0; !has_work && i < to->successors.count; ++i)
        has_work = leads_to_work(plan, to, to->successors.items[i], seen);
    return has_work;
}

static bool way_has_work(const struct plan *plan, const struct node *from, unsigned way)
{
    struct map seen = { 0 };
    Block to = LLVMGetSuccessor(terminator_of(from), way);
    return leads_to_work(plan, from, map_get(&plan->flow.by_block, to), &seen);
}

static bool has_work(const struct plan *plan, const struct region *region)
{
    const struct node *head = head_of(region);
    bool found = !region->fork || block_has_work(plan, head);
    for (unsigned way = 0; way < LLVMGetNumSuccessors(terminator_of(head)); ++way)
        found |= way_has_work(plan, head, way);
    return found;
}

// Where all the work is under "if (threadIdx.x < n)" or "== n", the loop is kept to those threads.
static void narrow(struct body *body)
{
    const struct plan *plan = body->frame.plan;
    const struct node *head = head_of(body->region);
    Value condition = condition_of(head);
    if (!body->region->fork || !LLVMIsAICmpInst(condition)
        || !LLVMIsABranchInst(terminator_of(head)) || block_has_work(plan, head))
        return;
    const bool is_left = thread_axis_of(operand(condition, 0)) == 0;
    Value limit = operand(condition, is_left);
    const bool holds = !way_has_work(plan, head, 1);
    if (thread_axis_of(operand(condition, !is_left)) != 0 || variance_of(plan, limit) != UNIFORM
        || (!holds && way_has_work(plan, head, 0)))
        return;
    // By whether the condition holds, and then whether threadIdx.x is on the left.
    static const LLVMIntPredicate below[2][2] = { { LLVMIntULE, LLVMIntUGE },
                                                  { LLVMIntUGT, LLVMIntULT } };
    static const LLVMIntPredicate signed_below[2][2] = { { LLVMIntSLE, LLVMIntSGE },
                                                         { LLVMIntSGT, LLVMIntSLT } };
    const LLVMIntPredicate predicate = LLVMGetICmpPredicate(condition);
    limit = copy_of(&body->frame, limit);
    if (predicate == below[holds][is_left]) {
        body->loop.bound = limit;
    } else if (predicate == signed_below[holds][is_left]) {
        body->loop.bound = call_intrinsic("llvm.smax", VALUES(limit, int_constant(0)));
    } else if (predicate == (holds ? LLVMIntEQ : LLVMIntNE)) {
        body->loop.first = limit;
        body->loop.bound = LLVMBuildAdd(builder, limit, int_constant(1), "");
    } else {
        return;
    }
    body->known_value = LLVMConstInt(bool_type, holds, false);
}

static bool is_atomic(Value it)
{
    if (LLVMIsALoadInst(it) || LLVMIsAStoreInst(it))
        return LLVMGetOrdering(it) != LLVMAtomicOrderingNotAtomic;
    return address_of(it);
}

// An access that would fault in the same thread if the region ran again. Others are seldom
// consecutive, so little is lost by setting threadIdx for them.
static bool can_be_repeated(const struct plan *plan, Value it)
{
    Value address = address_of(it);
    return address && !is_atomic(it) && variance_of(plan, address) != VARYING
            && !LLVMIsAGlobalVariable(base_of(address));
}

static void choose_loop(struct body *body)
{
    const struct plan *plan = body->frame.plan;
    struct thread_loop *loop = &body->loop;
    loop->is_parallel = true;
    loop->records_exits = !body->region->fork;
    for (int i = 0; i < body->region->nodes.count; ++i) {
        EACH_IN_BLOCK (it, ((struct node *)body->region->nodes.items[i])->block) {
            if (needs_thread_index(plan, it))
                *(can_be_repeated(plan, it) ? &body->region->is_repeatable
                                            : &loop->publishes_index) = true;
            loop->is_parallel &=
                    !is_atomic(it) && !(LLVMIsAAllocaInst(it) && !fact_of(plan, it)->has_slot);
        }
    }
    loop->is_parallel &= !loop->publishes_index;
    body->region->is_repeatable &= !loop->publishes_index;
    loop->publishes_run = body->region->is_repeatable;
    narrow(body);
}

static Value word_in(const struct frame *frame, Value arrays, int word)
{
    Value array = build_offset(arrays, long_constant(word * CUEMU_ROW * (int)sizeof(uint32_t)));
    return element_in(frame, array, sizeof(uint32_t));
}

static void make_offer(struct frame *frame, Value meeting)
{
    const struct offer offer = offer_of(meeting);
    if (offer.mask) {
        Value mask = copy_of(frame, offer.mask);
        LLVMBuildStore(builder, mask, word_in(frame, BLOCK_FIELD(frame, masks), 0));
    }
    if (offer.source) {
        Value source = copy_of(frame, offer.source);
        LLVMBuildStore(builder, source, word_in(frame, BLOCK_FIELD(frame, sources), 0));
    }
    if (!offer.value)
        return;
    Type type = LLVMTypeOf(offer.value);
    Value bits = LLVMBuildBitCast(
            builder, copy_of(frame, offer.value),
            LLVMIntTypeInContext(context, (unsigned)LLVMSizeOfTypeInBits(layout, type)), "");
    for (int word = 0; word < words_of(offer); ++word) {
        Value part = word ? LLVMBuildLShr(builder, bits, long_constant(32), "") : bits;
        LLVMBuildStore(builder, LLVMBuildIntCast2(builder, part, int_type, false, ""),
                       word_in(frame, BLOCK_FIELD(frame, offers), word));
    }
}

static Value take_answer(const struct frame *frame, Value meeting)
{
    Value low =
            LLVMBuildLoad2(builder, int_type, word_in(frame, BLOCK_FIELD(frame, answers), 0), "");
    if (LLVMTypeOf(meeting) == int_type)
        return low;
    Value high =
            LLVMBuildLoad2(builder, int_type, word_in(frame, BLOCK_FIELD(frame, answers), 1), "");
    return join_words(low, high);
}

static void leave(struct body *body, const struct node *from, const struct node *to)
{
    Value bit = int_constant((int64_t)1 << exit_number(body->frame.plan, from, to));
    add_incoming(body->loop.exit, bit, LLVMGetInsertBlock(builder));
    LLVMBuildBr(builder, body->loop.next_thread);
}

// Slots are all read when a thread starts the region, so these stores spoil none.
static Block write_exit(struct body *body, const struct node *from, const struct node *to)
{
    struct frame *frame = &body->frame;
    const struct region *target = frame->plan->region_at[to->position];
    Block block = new_block(frame->function);
    build_at_end(block);
    EACH_PHI (phi, to->block) {
        if (variance_of(frame->plan, phi) == VARYING)
            store_slot(frame, phi, copy_of(frame, incoming_from(phi, from)));
    }
    if (target && target->meeting)
        make_offer(frame, target->meeting);
    leave(body, from, to);
    return block;
}

static void write_terminator(struct body *body, const struct node *node)
{
    const struct plan *plan = body->frame.plan;
    Value original = terminator_of(node);
    if (LLVMIsAReturnInst(original)) {
        leave(body, node, NULL);
        return;
    }
    Value copy = copy_instruction(&body->frame, original);
    if (body->known_value && node == head_of(body->region))
        LLVMSetCondition(copy, body->known_value);
    for (unsigned way = 0; way < LLVMGetNumSuccessors(original); ++way) {
        const struct node *to = map_get(&plan->flow.by_block, LLVMGetSuccessor(original, way));
        LLVMSetSuccessor(copy, way,
                         is_exit(plan, node, to) ? write_exit(body, node, to)
                                                 : map_get(&body->blocks, to->block));
    }
}

// The others are made when they are first needed, and outside the loop if they can be.
static bool is_copied_in_place(const struct plan *plan, Value it)
{
    if (variance_of(plan, it) != VARYING)
        return fact_of(plan, it)->may_trap;
    return !LLVMIsATerminatorInst(it) && !is_left_out(plan, it) && !is_set_on_entry(plan, it);
}

static Value copy_in_place(struct frame *frame, Value it)
{
    if (LLVMIsAPHINode(it))
        return LLVMBuildPhi(builder, LLVMTypeOf(it), "");
    if (is_meeting(it))
        return LLVMGetFirstUse(it) ? take_answer(frame, it) : NULL;
    Value copy = copy_instruction(frame, it);
    return address_of(it) && shared_variable_of(base_of(address_of(it))) ? make_plain(copy) : copy;
}

static void write_block(struct body *body, const struct node *node)
{
    struct frame *frame = &body->frame;
    struct list kept = { 0 };
    build_at_end(map_get(&body->blocks, node->block));
    EACH_IN_BLOCK (it, node->block) {
        if (!is_copied_in_place(frame->plan, it))
            continue;
        map_set(&frame->copies, it, copy_in_place(frame, it));
        if (fact_of(frame->plan, it)->has_slot)
            list_add(&kept, it);
    }
    for (int i = 0; i < kept.count; ++i)
        store_slot(frame, kept.items[i], copy_of(frame, kept.items[i]));
    write_terminator(body, node);
}

static void fill_phis(struct body *body, const struct node *node)
{
    EACH_PHI (phi, node->block) {
        for (unsigned i = 0; i < LLVMCountIncoming(phi); ++i) {
            Block from = map_get(&body->blocks, LLVMGetIncomingBlock(phi, i));
            if (from) {
                Value value = copy_of(&body->frame, LLVMGetIncomingValue(phi, i));
                add_incoming(copy_of(&body->frame, phi), value, from);
            }
        }
    }
}

static Value new_function(const struct kernel *kernel)
{
    static const char *const inherited[] = { "target-cpu",  "target-features", "tune-cpu",
                                             "probe-stack", "frame-pointer",   "no-trapping-math" };
    const LLVMAttributeIndex whole = (LLVMAttributeIndex)LLVMAttributeFunctionIndex;
    Type parameters[] = { pointer_type, pointer_type };
    char *name = NULL;
    if (asprintf(&name, "%s.region", kernel->name) < 0)
        allocated(NULL);
    Value function =
            LLVMAddFunction(module, name, LLVMFunctionType(int_type, parameters, 2, false));
    LLVMSetLinkage(function, LLVMInternalLinkage);
    add_attribute(function, "nounwind");
    add_attribute(function, "null_pointer_is_valid");
    for (size_t i = 0; i < sizeof inherited / sizeof *inherited; ++i) {
        LLVMAttributeRef attribute = LLVMGetStringAttributeAtIndex(
                kernel->block, whole, inherited[i], (unsigned)strlen(inherited[i]));
        if (attribute)
            LLVMAddAttributeAtIndex(function, whole, attribute);
    }
    describe_like(function, kernel->thread);
    return function;
}

void write_region(const struct plan *plan, struct region *region)
{
    if (!has_work(plan, region))
        return;
    Value function = region->function = new_function(plan->kernel);
    struct body body = { .frame = { .plan = plan,
                                    .function = function,
                                    .block = LLVMGetParam(function, 0),
                                    .arguments = LLVMGetParam(function, 1),
                                    .for_group = new_block(function) },
                         .region = region };
    struct node **nodes = (struct node **)region->nodes.items;
    build_at_end(body.frame.for_group);
    load_state(&body.frame, region);
    choose_loop(&body);
    begin_thread_loop(&body.frame, &body.loop);
    for (int i = 0; i < region->nodes.count; ++i)
        map_set(&body.blocks, nodes[i]->block, new_block(function));
    for (int i = 0; i < region->nodes.count; ++i)
        write_block(&body, nodes[i]);
    for (int i = 1; i < region->nodes.count; ++i)
        fill_phis(&body, nodes[i]);
    end_thread_loop(&body.frame, &body.loop, map_get(&body.blocks, nodes[0]->block));
}
