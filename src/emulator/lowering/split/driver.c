// Writes the function that runs a split kernel's block. It calls each region's function, and goes
// on to the next by itself while all threads are one group and meet at nothing but barriers.

#include "copies.h"
#include "lines.h"

// Beyond this many, LLVM's time would grow faster than the code.
enum { MOST_INLINED_REGIONS = 12 };

struct driver
{
    struct frame frame;
    Block dispatch;
    Value next_region; // a phi there
};

static Value stop_of(const struct region *region)
{
    const enum cuemu_meeting meeting = meeting_of(region->meeting);
    const struct offer offer = offer_of(region->meeting);
    const struct site site =
            site_of(region->meeting ? region->meeting : terminator_of(head_of(region)));
    Value fields[] = { site.file,
                       site.line,
                       LLVMConstInt(byte_type, meeting, false),
                       LLVMConstInt(byte_type, (unsigned)words_of(offer), false),
                       LLVMConstInt(byte_type, meeting >= CUEMU_MEET_WARP && !offer.mask, false),
                       LLVMConstInt(byte_type, (unsigned)region->state.count, false) };
    return LLVMConstStructInContext(context, fields, sizeof fields / sizeof(Value), false);
}

static Value table_of_stops(const struct plan *plan)
{
    Value *stops = new_array(plan->regions.count, sizeof(Value));
    for (int i = 0; i < plan->regions.count; ++i)
        stops[i] = stop_of(plan->regions.items[i]);
    return add_constant(LLVMConstArray2(LLVMTypeOf(*stops), stops, (uint64_t)plan->regions.count));
}

// Copies that were made in another block may not be there in this one.
static void continue_in(struct driver *driver, Block block)
{
    driver->frame.for_group = block;
    driver->frame.copies = (struct map){ 0 };
    build_at_end(block);
}

// Goes on in a new block if a condition holds. Returns the one for when it does not.
static Block branch(struct driver *driver, Value condition)
{
    Block then = new_block(driver->frame.function);
    Block otherwise = new_block(driver->frame.function);
    LLVMBuildCondBr(builder, condition, then, otherwise);
    continue_in(driver, then);
    return otherwise;
}

static void dispatch(struct driver *driver, Value region)
{
    add_incoming(driver->next_region, region, LLVMGetInsertBlock(builder));
    LLVMBuildBr(builder, driver->dispatch);
}

static Value number_of(const struct region *region)
{
    return int_constant(region ? region->number : CUEMU_SPLIT_END);
}

// An exit that was parked before may have changed any of the state.
static void set_state(struct driver *driver, const struct exit *exit, bool sets_all)
{
    struct frame *frame = &driver->frame;
    for (int i = 0; exit->to && i < exit->to->state.count; ++i) {
        Value phi = exit->to->state.items[i];
        if (node_of(&frame->plan->flow, phi) == head_of(exit->to))
            store_state(frame, i, copy_of(frame, incoming_from(phi, exit->from)));
        else if (sets_all)
            store_state(frame, i, frame->state[i]);
    }
}

static void take_exit(struct driver *driver, const struct exit *exit)
{
    const enum cuemu_meeting meeting = meeting_of(exit->to ? exit->to->meeting : NULL);
    set_state(driver, exit, false);
    if (meeting == CUEMU_MEET_NOBODY || meeting == CUEMU_MEET_BLOCK) {
        Value parked = LLVMBuildLoad2(builder, int_type, BLOCK_FIELD(&driver->frame, parked), "");
        Block has_company = branch(driver, LLVMBuildIsNull(builder, parked, ""));
        if (exit->to)
            LLVMBuildBr(builder, exit->to->in_driver);
        else
            LLVMBuildRetVoid(builder);
        continue_in(driver, has_company);
    }
    dispatch(driver, call_external("cuemu_steer_to", int_type, VALUES(number_of(exit->to))));
}

// written has the block of each fork that is there already.
static Block write_fork(struct driver *driver, const struct region *region, const struct fork *fork,
                        struct map *written)
{
    if (map_get(written, fork))
        return map_get(written, fork);
    Block block = new_block(driver->frame.function);
    map_set(written, fork, block);
    continue_in(driver, block);
    if (!fork->node) {
        take_exit(driver, region->exits.items[fork->exit]);
        return block;
    }
    Value copy = copy_instruction(&driver->frame, terminator_of(fork->node));
    // No thread comes back from a way that leads to no exit, so any other can stand for it.
    const struct fork *const *any = fork->ways;
    while (!*any)
        ++any;
    for (unsigned way = 0; way < LLVMGetNumSuccessors(copy); ++way) {
        const struct fork *next = fork->ways[way] ? fork->ways[way] : *any;
        LLVMSetSuccessor(copy, way, write_fork(driver, region, next, written));
    }
    return block;
}

static void write_parting(struct driver *driver, const struct region *region, Value taken)
{
    for (int i = 0; i < region->exits.count; ++i) {
        Block other =
                branch(driver,
                       LLVMBuildICmp(builder, LLVMIntEQ, taken, int_constant((int64_t)1 << i), ""));
        take_exit(driver, region->exits.items[i]);
        continue_in(driver, other);
    }
    for (int i = 0; i < region->exits.count; ++i) {
        const struct exit *exit = region->exits.items[i];
        Value bit = int_constant((int64_t)1 << i);
        Block rest = branch(driver,
                            LLVMBuildIsNotNull(builder, LLVMBuildAnd(builder, taken, bit, ""), ""));
        set_state(driver, exit, true);
        call_external("cuemu_steer_part", void_type, VALUES(bit, number_of(exit->to)));
        LLVMBuildBr(builder, rest);
        continue_in(driver, rest);
    }
    dispatch(driver, call_external("cuemu_steer_on", int_type, NULL, 0));
}

static void write_call(struct driver *driver, const struct region *region)
{
    struct frame *frame = &driver->frame;
    Value taken = NULL;
    continue_in(driver, region->in_driver);
    if (region->function) {
        const bool is_apart =
                region->is_repeatable || frame->plan->regions.count > MOST_INLINED_REGIONS;
        add_attribute(region->function, is_apart ? "noinline" : "alwaysinline");
        if (region->is_repeatable)
            LLVMBuildStore(builder, region->function, BLOCK_FIELD(frame, repeatable));
        taken = build_call(region->function, VALUES(frame->block, frame->arguments));
        if (region->is_repeatable)
            LLVMBuildStore(builder, LLVMConstNull(pointer_type), BLOCK_FIELD(frame, repeatable));
    }
    load_state(frame, region);
    if (!region->fork) {
        write_parting(driver, region, taken);
        return;
    }
    struct map written = { 0 };
    Block first = write_fork(driver, region, region->fork, &written);
    build_at_end(region->in_driver);
    LLVMBuildBr(builder, first);
}

static Value misaligned_bits(struct frame *frame, Value check)
{
    Value address = LLVMBuildPtrToInt(builder, copy_of(frame, operand(check, 0)), long_type, "");
    return LLVMBuildAnd(builder, address, LLVMConstSub(operand(check, 1), long_constant(1)), "");
}

static Value leads_to_host(struct frame *frame, Value check, struct map *asked)
{
    const struct list origins = unknown_origins_of(operand(check, 0));
    Value any = long_constant(0);
    for (int i = 0; i < origins.count; ++i) {
        if (!fact_of(frame->plan, origins.items[i]) || !map_add(asked, origins.items[i]))
            continue;
        Value pointer = copy_of(frame, origins.items[i]);
        any = LLVMBuildOr(builder, any, call_helper("cuemu_leads_to_host", VALUES(pointer)), "");
    }
    return any;
}

// An argument that is misaligned or the host's is left to the fallback, which checks each access as
// it comes.
static void check_arguments(struct driver *driver)
{
    struct frame *frame = &driver->frame;
    struct map asked = { 0 };
    Value doubts = long_constant(0);
    EACH_INSTRUCTION (it, frame->plan->kernel->thread) {
        if (!is_checked_ahead(frame->plan, it) || !fact_of(frame->plan, it))
            continue;
        Value doubt = calls(it, "cuemu_check_address") ? leads_to_host(frame, it, &asked)
                                                       : misaligned_bits(frame, it);
        doubts = LLVMBuildOr(builder, doubts, doubt, "");
    }
    if (LLVMIsAConstant(doubts))
        return;
    Block sound = branch(driver, LLVMBuildIsNotNull(builder, doubts, ""));
    build_call(frame->plan->kernel->fallback, VALUES(frame->arguments));
    LLVMBuildRetVoid(builder);
    continue_in(driver, sound);
}

static void bind_shared_variables(Value thread)
{
    struct map bound = { 0 };
    EACH_INSTRUCTION (it, thread) {
        if (shared_variable_of(it) && map_add(&bound, callee_of(it)))
            build_call(callee_of(it), NULL, 0);
    }
}

void write_driver(const struct plan *plan)
{
    Value function = plan->kernel->block;
    struct driver driver = {
        .frame = { .plan = plan, .function = function, .arguments = LLVMGetParam(function, 0) }
    };
    struct region **regions = (struct region **)plan->regions.items;
    // The old body is left unreachable.
    continue_in(&driver,
                LLVMInsertBasicBlockInContext(context, LLVMGetEntryBasicBlock(function), ""));
    check_arguments(&driver);
    bind_shared_variables(plan->kernel->thread);
    driver.frame.block =
            call_external("cuemu_steer_begin", pointer_type,
                          VALUES(table_of_stops(plan), long_constant((int64_t)plan->scratch_size)));
    for (int i = 0; i < plan->regions.count; ++i)
        regions[i]->in_driver = new_block(function);
    LLVMBuildBr(builder, regions[0]->in_driver);

    Block end = new_block(function);
    build_at_end(end);
    LLVMBuildRetVoid(builder);
    build_at_end(driver.dispatch = new_block(function));
    driver.next_region = LLVMBuildPhi(builder, int_type, "");
    Value choice = LLVMBuildSwitch(builder, driver.next_region, end, (unsigned)plan->regions.count);
    for (int i = 0; i < plan->regions.count; ++i) {
        // No thread comes back to the start.
        if (i)
            LLVMAddCase(choice, number_of(regions[i]), regions[i]->in_driver);
        write_call(&driver, regions[i]);
    }
}
