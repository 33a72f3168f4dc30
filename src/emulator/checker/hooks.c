// Connects the checker to the runtime when the program is loaded.

#include "checker.h"

static void use_thrust(void)
{
    host_may_touch_device = true;
}

static void begin_block(void *const *arguments, size_t dynamic_shared)
{
    block_arguments = arguments;
    block_dynamic_shared = dynamic_shared;
    access_begin_block();
    races_begin_block();
    barriers_begin_block();
}

static void end_block(void)
{
    races_settle();
    access_end_block();
}

// A failed assertion leaves its block without ending it.
static void end_operation(void)
{
    access_end_block();
    ordering_end_operation();
}

static void open_barrier(void)
{
    barriers_check();
    races_pass_barrier();
}

static void meet(unsigned warp, unsigned mask, unsigned members)
{
    barriers_check_collective(warp, mask, members);
    races_pass_collective(warp, members);
}

static void open_named_barrier(unsigned warps)
{
    (void)warps;
    races_pass_barrier();
}

static size_t free_on_heap(void *memory)
{
    regions_kernel_free(memory);
    access_begin_block();
    return regions_find(memory).region->size;
}

// The runtime has said why. A read of uninitialised memory may be behind it.
static void fail(void)
{
    races_settle();
    finding_begin();
    finding_end();
}

__attribute__((constructor)) static void connect(void)
{
    static const struct cuemu_hooks hooks = {
        .allocate = regions_allocate,
        .allocate_shared = races_allocate_shared,
        .allocate_on_heap = regions_kernel_allocate,
        .free_on_heap = free_on_heap,
        .named_barrier_opens = open_named_barrier,
        .added = regions_add,
        .removed = regions_remove,
        .copies = copies_check,
        .covers = copies_check_range,
        .submitted = ordering_submit,
        .stream_waits = ordering_stream_waits,
        .host_waited = ordering_host_waited,
        .uses_thrust = use_thrust,
        .operation_begins = ordering_begin_operation,
        .operation_ends = end_operation,
        .calls_host = ordering_call_host,
        .device_writes = ordering_copy_writes,
        .grid_begins = ordering_begin_grid,
        .block_begins = begin_block,
        .block_ends = end_block,
        .barrier_opens = open_barrier,
        .warp_syncs = meet,
        .kernel_failed = fail,
    };
    cuemu_hooks = &hooks;
}

// A kernel that nobody waited for is checked all the same.
__attribute__((destructor)) static void finish(void)
{
    ordering_let_device_finish();
}
