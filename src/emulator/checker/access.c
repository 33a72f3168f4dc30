// Decides whether the host or a kernel may touch an address. A kernel may touch live regions, its
// stack, its thread's variables and the program's static data. The host may touch anything but
// device memory, margins and freed memory.

#include "access.h"

#include <link.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    RECENT_COUNT = 16, // memos after the others, for instructions that switch between intervales
    SYMBOL_REACH = 256,
    REGION_REACH = 1 << 20
};

bool host_may_touch_device;
CUEMU_THREAD_LOCAL struct memo *kernel_memos;

struct memos
{
    struct memo of_host[MEMO_COUNT + RECENT_COUNT], of_kernels[MEMO_COUNT + RECENT_COUNT];
    uint64_t kernels_version;
    unsigned next_recent;
};

static CUEMU_THREAD_LOCAL struct memos *memos;
static pthread_key_t memos_key;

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

static _Noreturn void report_overrun(const struct region *region, const struct access *access)
{
    finding_begin();
    cuemu_report(access_site(access), "error", "out-of-bounds %s of %zu bytes at offset %td of %s",
                 access_verb(access->kind), access->size, access->address - region->start,
                 region_text(region));
    finding_end_with_history(region);
}

static _Noreturn void report_use(const char *what, const struct region *region,
                                 const struct access *access)
{
    finding_begin();
    cuemu_report(access_site(access), "error", "%s: %s at offset %td of %s", what,
                 access_verb(access->kind), access->address - region->start, region_text(region));
    finding_end_with_history(region);
}

static bool is_inside(const struct region *region, const struct access *access)
{
    const size_t offset = (size_t)(access->address - region->start);
    return offset < region->size && access->size <= region->size - offset;
}

void access_look_closer(const void *address, size_t size, unsigned kind, const void *instruction,
                        struct region *region)
{
    const struct access access = { address, size, instruction, kind };
    if (!is_inside(region, &access)) // dynamic shared memory changes its size
        report_overrun(region, &access);
    if (region->kind == REGION_SHARED)
        races_check(region, &access);
    else if (cuemu_thread.on_device)
        ordering_kernel_writes(region, &access);
    else
        ordering_check_host(region, &access);
}

static struct memo judge_region(struct region *region, const struct access *access)
{
    const bool on_device = cuemu_thread.on_device;
    if (region->is_freed)
        report_use("use after free", region, access);
    if (!is_inside(region, access))
        report_overrun(region, access);
    struct memo memo = { .start = (uintptr_t)region->start,
                         .size = region->size,
                         .region = region,
                         .settled = region->settled };
    if (!on_device && region->kind != REGION_VISIBLE
        && (!host_may_touch_device || region->kind == REGION_SHARED))
        report_use("host code touches device memory", region, access);
    memo.needs_closer_look[ACCESS_WRITE] = region->kind != REGION_DEVICE;
    memo.needs_closer_look[ACCESS_READ] =
            region->kind == (on_device ? REGION_SHARED : REGION_VISIBLE);
    return memo;
}

struct segment
{
    uintptr_t address, start, size;
    bool is_writable;
};

static int find_segment(struct dl_phdr_info *image, size_t info_size, void *data)
{
    (void)info_size;
    struct segment *segment = data;
    for (const ElfW(Phdr) *it = image->dlpi_phdr; it < image->dlpi_phdr + image->dlpi_phnum; ++it) {
        const bool is_tls = it->p_type == PT_TLS;
        const uintptr_t start =
                is_tls ? (uintptr_t)image->dlpi_tls_data : image->dlpi_addr + it->p_vaddr;
        if ((it->p_type == PT_LOAD || (is_tls && start))
            && segment->address - start < it->p_memsz) {
            *segment = (struct segment){ segment->address, start, it->p_memsz,
                                         !is_tls && it->p_flags & PF_W };
            return true;
        }
    }
    return false;
}

// The number, from 1, of the kernel's pointer parameter that is closest below an address in a
// interval; or 0.
static int parameter_leading_to(const char *address, uintptr_t interval_start)
{
    const struct cuemu_parameter *parameters = cuemu_reported_kernel->parameters;
    int found = 0;
    for (int i = 0; parameters[i].size; ++i) {
        const uintptr_t pointer = parameters[i].is_pointer ? *(uintptr_t *)block_arguments[i] : 0;
        if (pointer > interval_start && pointer <= (uintptr_t)address) {
            interval_start = pointer;
            found = i + 1;
        }
    }
    return found;
}

static bool is_near(const struct region *region, const char *address, size_t reach)
{
    return region && (size_t)(address - region->start) + reach < region->size + 2 * reach;
}

// last is the region that the same instruction touched before, if any.
static struct memo judge_gap(struct interval gap, const struct region *last,
                             const struct access *access)
{
    const struct cuemu_range own = cuemu_block_memory_at(access->address);
    if (own.size)
        return (struct memo){ .start = own.start, .size = own.size };

    struct segment segment = { .address = (uintptr_t)access->address };
    const bool is_static = dl_iterate_phdr(find_segment, &segment);
    // Variables have no margins, so an overrun shows only in an instruction that walks off one.
    if (is_near(last, access->address, is_static ? SYMBOL_REACH : REGION_REACH)
        && (!is_static || last->name))
        report_overrun(last, access);
    const uintptr_t start = MAX(gap.start, segment.start);
    const int parameter = parameter_leading_to(access->address, start);
    if (is_static && !(segment.is_writable && parameter)) {
        const uintptr_t end = MIN(gap.start + gap.size, segment.start + segment.size);
        return (struct memo){ .start = start, .size = end - start };
    }

    finding_begin();
    if (parameter) {
        cuemu_report(access_site(access), "error",
                     "%s through a plain host pointer, given as parameter %d",
                     access_verb(access->kind), parameter);
    } else {
        cuemu_report(access_site(access), "error",
                     "%s at %p, which the device cannot reach: a plain host pointer, or a wild one",
                     access_verb(access->kind), (const void *)access->address);
    }
    finding_end();
}

static struct memo judge(struct memo *table, const struct access *access)
{
    const uint64_t version = regions_version;
    const struct memo *before = access_memo(table, access->instruction);
    const bool knows_last =
            before->instruction == access->instruction && before->version == version;
    const struct region *last = knows_last ? before->region : NULL;
    struct memo *recent = table + MEMO_COUNT;
    for (int i = 0; i < RECENT_COUNT; ++i) {
        if (recent[i].version == version
            && access_is_within(&recent[i], access->address, access->size)
            && !(last && last->name && !recent[i].region))
            return recent[i];
    }

    const struct interval interval = regions_find(access->address);
    struct memo memo = { .start = interval.start, .size = interval.size };
    if (interval.region)
        memo = judge_region(interval.region, access);
    else if (cuemu_thread.on_device)
        memo = judge_gap(interval, last, access);
    memo.version = version;
    return recent[memos->next_recent++ % RECENT_COUNT] = memo;
}

void access_check_slowly(const void *address, size_t size, unsigned kind, const void *instruction)
{
    if (size == 0)
        return;
    if (!memos)
        create_memos();
    struct memo *table = kernel_memos ? kernel_memos : memos->of_host;
    struct memo *memo = access_memo(table, instruction);
    *memo = judge(table, &(struct access){ address, size, instruction, kind });
    memo->instruction = instruction;
    if (memo->needs_closer_look[kind & ACCESS_WRITE])
        access_look_closer(address, size, kind, instruction, memo->region);
}

void access_check_host(const void *address, size_t size, unsigned kind, const void *instruction)
{
    const struct memo *memo = memos ? access_memo(memos->of_host, instruction) : NULL;
    if (!memo || memo->version != regions_version || !access_is_within(memo, address, size))
        access_check_slowly(address, size, kind, instruction);
    else if (memo->needs_closer_look[kind & ACCESS_WRITE])
        access_look_closer(address, size, kind, instruction, memo->region);
}

// A kernel's memos are not checked for age at each access: while a block runs, only what it frees
// itself goes away.
void access_begin_block(void)
{
    if (!memos)
        create_memos();
    kernel_memos = memos->of_kernels;
    const uint64_t version = regions_version;
    for (int i = 0; memos->kernels_version != version && i < MEMO_COUNT; ++i)
        kernel_memos[i].size = 0;
    memos->kernels_version = version;
}

void access_end_block(void)
{
    kernel_memos = NULL;
}
