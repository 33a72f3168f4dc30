// Connects the checker to the runtime when the program is loaded.

#include "checker.h"

static size_t free_on_heap(void *memory)
{
    races_settle_write();
    const size_t size = regions_kernel_free(memory);
    access_forget();
    return size;
}

// What a test function has queued is checked before it can return.
static void finish_for_test(void)
{
    if (findings_fail_tests())
        ordering_let_device_finish();
}

static void begin_grid(const struct cuemu_kernel *kernel,
                       const struct cuemu_configuration *configuration, void *const *arguments,
                       const void *barrier)
{
    releases_begin_grid(barrier, configuration->grid);
    ordering_begin_grid(kernel, configuration);
    addresses_begin_grid(arguments);
}

// A kernel that is stopped leaves its block without ending it.
static void end_grid(void)
{
    access_end_block();
    races_settle_reads(true);
    ordering_end_grid();
}

static void begin_block(size_t dynamic_shared)
{
    access_begin_block(dynamic_shared);
    clocks_begin_block();
    barriers_begin_block();
    taint_begin_block();
    races_begin_block();
}

static void end_block(void)
{
    races_settle_write();
    access_end_block();
}

static void open_barrier(void)
{
    barriers_check();
    races_settle_write();
    taint_pass_barrier();
    clocks_pass_barrier();
}

static void open_named_barrier(unsigned warps)
{
    races_settle_write();
    clocks_pass_named_barrier(warps);
}

static void sync_warp(unsigned warp, unsigned mask, unsigned members)
{
    barriers_check_collective(warp, mask, members);
    races_settle_write();
    taint_pass_collective(warp, members);
    clocks_pass_collective(warp, members);
}

// The runtime has said why. A read of uninitialised memory may be behind it.
static void fail(void)
{
    if (!findings_fail_tests())
        races_settle_reads(false);
    finding_adopt();
}

__attribute__((constructor)) static void connect(void)
{
    static const struct cuemu_hooks hooks = {
        .allocate = regions_allocate,
        .allocate_shared = access_allocate_shared,
        .allocate_on_heap = regions_kernel_allocate,
        .free_on_heap = free_on_heap,
        .added = regions_add,
        .added_host_copy = regions_add_host_copy,
        .removed = regions_remove,
        .defines = transfers_define,
        .copies = transfers_check_direction,
        .covers = transfers_check_range,
        .submitted = ordering_submit,
        .stream_waits = ordering_stream_waits,
        .queued = finish_for_test,
        .host_waited = ordering_host_waited,
        .operation_begins = ordering_begin_operation,
        .operation_ends = ordering_end_operation,
        .calls_host = ordering_call_host,
        .transfers = transfers_copy,
        .library_reads = transfers_library_reads,
        .grid_begins = begin_grid,
        .grid_ends = end_grid,
        .block_begins = begin_block,
        .block_ends = end_block,
        .barrier_opens = open_barrier,
        .named_barrier_opens = open_named_barrier,
        .warp_syncs = sync_warp,
        .prints = races_hold_taint,
        .spares_device = findings_fail_tests,
        .kernel_failed = fail,
    };
    cuemu_hooks = &hooks;
}

// A kernel that nobody waited for is checked all the same.
__attribute__((destructor)) static void finish(void)
{
    if (!cuemu_is_forked())
        ordering_let_device_finish();
    findings_end_program();
}
