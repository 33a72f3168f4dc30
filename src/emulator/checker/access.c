// Checks that the host or a kernel may access an address, and passes the access on to the race
// checks. The host may access anything but device memory, margins and freed memory.

#include "access.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    RECENT_COUNT = 16, // intervals, for instructions that switch between them
    REGION_REACH = 1 << 20,
    POLLS_BEFORE_VERDICT = 1 << 22
};

struct memos
{
    struct memo of_kernels[MEMO_COUNT];
    struct interval intervals[MEMO_COUNT]; // of the same instructions, to the byte
    uint16_t used[MEMO_COUNT];
    size_t used_count;
    access_record grid; // the start of the grid for which the memos are valid
    uint64_t kernels_version;
    struct region *dynamic_shared;
    size_t dynamic_size;
    unsigned polls;

    struct recent
    {
        struct interval interval;
        uint64_t version; // of the regions
    } of_host[MEMO_COUNT], recent[2][RECENT_COUNT];
    unsigned next_recent;
};

static CUEMU_THREAD_LOCAL struct memos *memos;
static pthread_key_t memos_key;
static struct memo slow_memos[MEMO_COUNT]; // always empty, so that a block takes the slow path

static void free_memos(void *freed)
{
    memos = NULL;
    free(freed);
}

static void create_memos(void)
{
    memos = memset(cuemu_allocated(aligned_alloc(_Alignof(struct memos), sizeof *memos)), 0,
                   sizeof *memos);
    pthread_setspecific(memos_key, memos);
}

__attribute__((constructor)) static void create_key(void)
{
    pthread_key_create(&memos_key, free_memos);
}

static bool is_in_block(void)
{
    return worker.memos != no_memos;
}

static bool is_within(uintptr_t start, size_t length, const void *address, size_t size)
{
    const uintptr_t offset = (uintptr_t)address - start;
    return offset < length && offset + size <= length;
}

// An uninitialised value may have caused the wrong address, so pending reads are reported first.
static bool begin(enum finding kind, struct cuemu_site site)
{
    if (cuemu_thread.on_device)
        races_settle_reads(false);
    return finding_begin(kind, site, CUEMU_NO_SITE);
}

static void report_overrun(const struct region *region, const struct access *access)
{
    const struct cuemu_site site = access_site(access->instruction);
    if (!begin(FINDING_OUT_OF_BOUNDS, site))
        return;
    cuemu_report(site, "error", "out-of-bounds %s of %zu bytes at offset %td of %s",
                 access_verb(access->kind), access->size, access->address - region->start,
                 region_text(region));
    region_end_finding(region);
}

static void report_use(enum finding kind, const char *what, const struct region *region,
                       const struct access *access)
{
    const struct cuemu_site site = access_site(access->instruction);
    if (!begin(kind, site))
        return;
    cuemu_report(site, "error", "%s: %s at offset %td of %s", what, access_verb(access->kind),
                 access->address - region->start, region_text(region));
    region_end_finding(region);
}

static void report_host_copy(const struct region *region, const struct access *access)
{
    const struct cuemu_site site = access_site(access->instruction);
    const struct cuemu_site launch =
            is_in_block() && running_grid.origin ? origin_site(running_grid.origin) : CUEMU_NO_SITE;
    if (!finding_begin(is_in_block() ? FINDING_HOST_ADDRESS : FINDING_DEVICE_ADDRESS, site, launch))
        return;
    cuemu_report(site, "error",
                 is_in_block() ? "%s of '%s', whose address on the host was handed to the device; "
                                 "use cudaGetSymbolAddress"
                               : "host code touches device memory: %s of '%s' reaches only the "
                                 "host's copy; use "
                                 "cudaMemcpyToSymbol or cudaMemcpyFromSymbol",
                 access_verb(access->kind), region->name);
    cuemu_reported_kernel = NULL;
    if (launch.file)
        cuemu_report(launch, "note", "launched here");
    finding_end();
}

// judge_region and judge_gap return an empty interval for an access that is wrong.
static struct interval judge_region(struct region *region, const struct access *access)
{
    if (region->kind == REGION_HOST_COPY)
        report_host_copy(region, access);
    else if (region->is_freed)
        report_use(FINDING_USE_AFTER_FREE, "use after free", region, access);
    else if (!is_within((uintptr_t)region->start, region->size, access->address, access->size))
        report_overrun(region, access);
    else if (!is_in_block() && region->kind != REGION_VISIBLE)
        report_use(FINDING_DEVICE_ADDRESS, "host code touches device memory", region, access);
    else
        return (struct interval){ (uintptr_t)region->start, region->size, region };
    return (struct interval){ 0 };
}

// last is the region that the same instruction accessed before, if any.
static struct interval judge_gap(struct interval gap, const struct region *last,
                                 const struct access *access)
{
    const struct cuemu_range range = addresses_judge(gap, access);
    if (range.size)
        return (struct interval){ range.start, range.size, NULL };
    if (last
        && (size_t)(access->address - last->start) + REGION_REACH
                < last->size + 2 * (size_t)REGION_REACH) {
        report_overrun(last, access);
    } else {
        races_settle_reads(false);
        addresses_report(gap, access);
    }
    // An access outside all margins might overwrite anything, or crash.
    finding_stop_kernel();
    return (struct interval){ 0 };
}

static struct interval judge(const struct region *last, const struct access *access)
{
    const uint64_t version = regions_version;
    struct recent *recent = memos->recent[is_in_block()];
    for (int i = 0; i < RECENT_COUNT; ++i) {
        const struct interval *it = &recent[i].interval;
        if (recent[i].version == version
            && is_within(it->start, it->size, access->address, access->size))
            return *it;
    }
    struct interval interval = regions_find(access->address);
    if (interval.region)
        interval = judge_region(interval.region, access);
    else if (is_in_block())
        interval = judge_gap(interval, last, access);
    recent[memos->next_recent++ % RECENT_COUNT] = (struct recent){ interval, version };
    return interval;
}

static struct view view_of(struct region *region, uintptr_t start, const struct access *access)
{
    const struct shadow *shadow = shadow_of(region);
    const size_t first = start / WORD - shadow->first_word;
    const size_t defined = ((uintptr_t)region->start + region->defined) / WORD - shadow->first_word;
    return (struct view){ shadow->cells + first, shadow->written + first,
                          region->kind == REGION_SHARED ? &worker.of_shared : &worker.of_global,
                          entry_add((struct entry){ access->instruction,
                                                    access->kind & ACCESS_WRITE, WHOLE_WORD, 0 }),
                          defined - MIN(defined, first) };
}

static void fill(size_t slot, const struct access *access)
{
    struct memo *memo = &memos->of_kernels[slot];
    const struct interval interval =
            judge(memo->instruction == access->instruction ? memos->intervals[slot].region : NULL,
                  access);
    struct cuemu_range range = { interval.start, interval.size };
    if (interval.region)
        transfers_check_kernel(interval.region, access, &range);
    if (!memo->instruction)
        memos->used[memos->used_count++] = (uint16_t)slot;
    const uintptr_t start = (range.start + WORD - 1) / WORD * WORD;
    const uintptr_t end = MAX(start, range.start + range.size);
    *memo = (struct memo){ access->instruction, start, (end - start) / WORD,
                           interval.region ? view_of(interval.region, start, access)
                                           : (struct view){ 0 } };
    memos->intervals[slot] = (struct interval){ range.start, range.size, interval.region };
}

static void check_kernel(const void *address, size_t size, unsigned kind, const void *instruction)
{
    const struct access access = { address, size, instruction, kind };
    const size_t slot = access_slot(instruction);
    const struct memo *memo = &memos->of_kernels[slot];
    const struct interval *interval = &memos->intervals[slot];
    if (memo->instruction != instruction
        || !is_within(interval->start, interval->size, address, size)) {
        fill(slot, &access);
        if (!block_has_taint && access_is_settled(memo, address, size, kind))
            return;
    }
    if (!interval->region
        || (kind == ACCESS_READ && !block_has_taint && access_fills_words(memo, address, size)
            && races_read_again(interval->region->shadow, &memo->view, access_word(memo, address),
                                size / WORD)))
        return;
    if (kind & ACCESS_WRITE)
        worker.last_write = address;
    races_check(interval->region, &access);
    if (block_has_taint)
        worker.memos = slow_memos;
}

static void check_host(const void *address, size_t size, unsigned kind, const void *instruction)
{
    if (!memos)
        create_memos();
    struct recent *memo = &memos->of_host[access_slot(instruction)];
    const struct access access = { address, size, instruction, kind };
    if (memo->version != regions_version
        || !is_within(memo->interval.start, memo->interval.size, address, size)) {
        memo->version = regions_version;
        memo->interval = judge(NULL, &access);
    }
    if (memo->interval.region)
        transfers_check_host(memo->interval.region, &access);
}

void access_check_slowly(const void *address, size_t size, unsigned kind, const void *instruction)
{
    if (size)
        (is_in_block() ? check_kernel : check_host)(address, size, kind, instruction);
}

void access_fence(void)
{
    if (!is_in_block())
        return;
    races_settle_write();
    clocks_fence();
}

void access_release(const void *address, int order, bool may_change)
{
    if (!is_in_block())
        return;
    if (order >= __ATOMIC_RELEASE && (may_change || releases_is_grid_barrier(address)))
        clocks_fence();
    clocks_release(address);
}

void access_acquire(const void *address)
{
    if (is_in_block())
        clocks_acquire(address);
}

void cuemu_checker_polls(void)
{
    if (!is_in_block())
        return;
    flags_note_loop();
    ordering_kernel_polls();
    // A loop that waits for a flag which nothing has set would never end.
    if (++memos->polls % POLLS_BEFORE_VERDICT == 0)
        races_settle_reads(false);
}

void *access_allocate_shared(size_t size, size_t alignment, const char *name)
{
    struct region *region = regions_add_shared(size, alignment, name);
    shadow_of(region);
    if (!name) {
        region->size = memos->dynamic_size;
        memos->dynamic_shared = region;
    }
    return region->start;
}

void access_forget(void)
{
    while (memos->used_count)
        memos->of_kernels[memos->used[--memos->used_count]].instruction = NULL;
    memset(memos->recent[true], 0, sizeof memos->recent[true]);
}

// Memos are validated here and not at each access: while a block runs, only the memory that it
// frees itself goes away.
void access_begin_block(size_t dynamic_shared)
{
    if (!memos)
        create_memos();
    worker.memos = memos->of_kernels;
    const uint64_t version = regions_version;
    if (memos->kernels_version == version && memos->grid == running_grid.first)
        return;
    access_forget();
    memos->kernels_version = version;
    memos->grid = running_grid.first;
    memos->dynamic_size = dynamic_shared;
    if (memos->dynamic_shared)
        memos->dynamic_shared->size = dynamic_shared;
}

void access_end_block(void)
{
    worker.memos = no_memos;
    worker.last_write = NULL;
}
