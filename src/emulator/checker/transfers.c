// Checks transfers (copies, fills and library calls), and host accesses of managed and pinned
// memory.
//
// None of these leaves access records. A region lists its recent transfers, which later work is
// checked against, and each transfer is checked against the records of earlier kernels. The other
// party is first left to finish, so that the verdict does not depend on which was faster.

#include "checker.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/param.h>

enum { MOST_TRANSFERS = 256 }; // for each region

// The other access of a race.
struct conflict
{
    struct origin *origin; // a counted reference
    const char *address;
    unsigned kind;
    access_record record; // 0 unless a kernel made the access
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static struct cuemu_site site_of_call(void)
{
    struct trace trace;
    trace_take(&trace);
    return running_origin ? origin_site(running_origin) : trace_site(&trace);
}

// To CUDA's calls, the host's copy of a variable is plain host memory.
static struct region *region_at(const void *address)
{
    struct region *region = regions_find(address).region;
    return region && region->kind != REGION_HOST_COPY ? region : NULL;
}

static bool holds(const struct region *region, const void *start, size_t size)
{
    const size_t offset = (size_t)((const char *)start - region->start);
    return !region->is_freed && offset < region->size && size <= region->size - offset;
}

void transfers_check_range(const void *start, size_t size, bool must_be_known)
{
    const struct region *region = region_at(start);
    if (size == 0 || (region ? holds(region, start, size) : !must_be_known))
        return;
    const struct cuemu_site site = site_of_call();
    if (!finding_begin(!region                    ? FINDING_HOST_ADDRESS
                               : region->is_freed ? FINDING_USE_AFTER_FREE
                                                  : FINDING_BAD_COPY,
                       site, CUEMU_NO_SITE))
        return;
    if (!region) {
        cuemu_report(site, "error",
                     "this call needs device memory, and is given plain host memory");
        finding_end();
    } else {
        cuemu_report(site, "error", "%s: this call covers %zu bytes from offset %td of %s",
                     region->is_freed ? "use after free" : "wrong size", size,
                     (const char *)start - region->start, region_text(region));
        region_end_finding(region);
    }
    // A copy is refused, but a library would go ahead.
    if (must_be_known && !findings_fail_tests())
        findings_end_program();
}

static void check_side(const char *side, const void *start, enum cudaMemcpyKind kind,
                       bool should_be_device)
{
    static const char *const kinds[] = { "cudaMemcpyHostToHost", "cudaMemcpyHostToDevice",
                                         "cudaMemcpyDeviceToHost", "cudaMemcpyDeviceToDevice" };
    const struct region *region = region_at(start);
    if (should_be_device ? region != NULL : !region || region->kind == REGION_VISIBLE)
        return;
    const struct cuemu_site site = site_of_call();
    if (!finding_begin(FINDING_BAD_COPY, site, CUEMU_NO_SITE))
        return;
    cuemu_report(site, "error", "wrong direction: %s, but the %s is %s memory", kinds[kind], side,
                 region ? "device" : "plain host");
    finding_end();
}

// CUDA answers some of these with an error code that programs ignore, and carries out others.
void transfers_check_direction(const void *to, const void *from, enum cudaMemcpyKind kind)
{
    if (kind == cudaMemcpyDefault)
        return;
    const bool is_within_device = kind == cudaMemcpyDeviceToDevice;
    check_side("destination", to, kind, is_within_device || kind == cudaMemcpyHostToDevice);
    check_side("source", from, kind, is_within_device || kind == cudaMemcpyDeviceToHost);
}

// Returns the first address of an access that a transfer covers. If there is none, narrows the
// range to the gap between the transfer's rows that holds the access.
static const char *overlap(const struct transfer *it, const struct access *access,
                           struct cuemu_range *range)
{
    const uintptr_t from = (uintptr_t)access->address;
    const uintptr_t passed = from < it->start + it->width
            ? 0
            : MIN(it->rows, (from - it->start - it->width) / it->pitch + 1);
    const uintptr_t next = passed < it->rows ? it->start + passed * it->pitch : UINTPTR_MAX;
    if (next < from + access->size)
        return access->address + (MAX(next, from) - from);
    const uintptr_t start =
            MAX(range->start, passed ? it->start + (passed - 1) * it->pitch + it->width : 0);
    *range = (struct cuemu_range){ start, MIN(next, range->start + range->size) - start };
    return NULL;
}

// With no origin, the access is the host's.
static struct conflict find_transfer(const struct region *region, const struct access *access,
                                     const struct origin *origin, struct cuemu_range *range)
{
    struct conflict conflict = { 0 };
    if (!region->transfers)
        return conflict;
    pthread_mutex_lock(&lock);
    for (const struct transfer *it = region->transfers; it && !conflict.origin; it = it->next) {
        if (!((it->kind | access->kind) & ACCESS_WRITE) || (it->may_have_gaps && origin)
            || (origin && origin_precedes(it->origin, origin)))
            continue;
        const char *address = overlap(it, access, range);
        if (address && (origin || !origin_precedes(it->origin, NULL)))
            conflict = (struct conflict){ origin_hold(it->origin), address, it->kind, 0 };
    }
    pthread_mutex_unlock(&lock);
    return conflict;
}

// A kernel's volatile or atomic access may be meant to synchronise with a copy or a host write.
static struct conflict find_kernel_access(const struct region *region, const struct access *access,
                                          const struct origin *origin)
{
    const struct shadow *shadow = region->shadow;
    const access_record horizon = shadow ? ordering_horizon(origin) : 0;
    const uintptr_t from = (uintptr_t)access->address;
    access_record ordered = 0;
    for (uintptr_t word = from / WORD;
         shadow && horizon < next_time && word * WORD < from + access->size; ++word) {
        const struct cell cell = shadow->cells[word - shadow->first_word];
        const struct cell spare = (cell.write | cell.read) & NOTE_BITS
                ? shadow->spares[word - shadow->first_word]
                : (struct cell){ 0 };
        const access_record records[] = { cell.write, cell.read, spare.write, spare.read };
        for (size_t i = 0; i < sizeof records / sizeof *records; ++i) {
            if (records[i] < horizon || records[i] >> TIME_SHIFT == ordered)
                continue;
            const struct entry entry = entry_of(records[i]);
            if (!((entry.kind | access->kind) & ACCESS_WRITE)
                || !(entry.bytes & bytes_of(word, from, from + access->size))
                || (entry.kind & ACCESS_STRONG && (origin || !(entry.kind & ACCESS_WRITE))))
                continue;
            const struct grid grid = ordering_grid_of(records[i]);
            if (grid.origin && !origin_precedes(grid.origin, origin))
                return (struct conflict){ origin_hold(grid.origin),
                                          access->address + (MAX(word * WORD, from) - from),
                                          entry.kind, records[i] };
            ordered = records[i] >> TIME_SHIFT;
        }
    }
    return (struct conflict){ 0 };
}

static struct conflict find_conflict(const struct region *region, const struct access *access,
                                     const struct origin *origin)
{
    struct cuemu_range range = { (uintptr_t)region->start, region->size };
    const struct conflict conflict = find_transfer(region, access, origin, &range);
    return conflict.origin ? conflict : find_kernel_access(region, access, origin);
}

static void report_race(const struct region *region, const struct access *access,
                        struct conflict conflict)
{
    const struct grid grid =
            conflict.record ? ordering_grid_of(conflict.record) : (struct grid){ 0 };
    const struct cuemu_site site =
            access->instruction ? access_site(access->instruction) : site_of_call();
    const struct cuemu_site other =
            conflict.record ? record_site(conflict.record, &grid) : origin_site(conflict.origin);
    origin_release(conflict.origin);
    if (!finding_begin(FINDING_STREAM_RACE, site, other))
        return;
    cuemu_report(site, "error", "race on global memory: %s at offset %td of %s",
                 access_verb(access->kind), conflict.address - region->start, region_text(region));
    reported_thread_set(clocks_reported_thread(conflict.record, &grid));
    cuemu_report(other, "note", "no event or wait orders it and, in another stream, this %s",
                 access_verb(conflict.kind));
    region_end_finding(region);
}

static bool continues(const struct transfer *it, const struct transfer *row)
{
    return it && it->origin == row->origin && it->kind == row->kind && it->width == row->width
            && row->start >= it->start + it->width
            && (it->rows == 1 || row->start == it->start + it->rows * it->pitch);
}

static bool is_superseded(const struct transfer *it, const struct transfer *later)
{
    const bool is_covered = it->start == later->start && it->rows == 1 && it->width <= later->width
            && it->kind <= later->kind && !later->may_have_gaps;
    return origin_precedes(it->origin, later->origin)
            && (is_covered || origin_precedes(it->origin, NULL));
}

static void list(struct region *region, const struct access *access, bool may_have_gaps)
{
    struct transfer row = { running_origin,
                            (uintptr_t)access->address,
                            access->size,
                            access->size,
                            1,
                            access->kind,
                            may_have_gaps,
                            NULL };
    pthread_mutex_lock(&lock);
    struct transfer *newest = region->transfers;
    if (continues(newest, &row)) {
        newest->pitch = (row.start - newest->start) / newest->rows++;
    } else {
        struct transfer *added = cuemu_allocated(malloc(sizeof *added));
        row.next = newest;
        *added = row;
        origin_hold(running_origin);
        size_t count = 0;
        for (struct transfer **link = &added->next; *link;) {
            struct transfer *it = *link;
            if (!is_superseded(it, added) && ++count < MOST_TRANSFERS) {
                link = &it->next;
                continue;
            }
            *link = it->next;
            origin_release(it->origin);
            free(it);
        }
        region->transfers = added;
    }
    pthread_mutex_unlock(&lock);
}

static struct region *region_holding(const void *start, size_t size)
{
    struct region *region = start ? region_at(start) : NULL;
    return region && holds(region, start, size) ? region : NULL;
}

static void check_transfer(struct region *region, const struct access *access)
{
    list(region, access, false);
    ordering_let_grid_finish();
    const struct conflict conflict = suppressions_have_kind(FINDING_STREAM_RACE)
            ? (struct conflict){ 0 }
            : find_conflict(region, access, running_origin);
    if (conflict.origin)
        report_race(region, access, conflict);
}

void transfers_copy(void *to, const void *from, size_t size)
{
    struct region *target = region_holding(to, size);
    struct region *source = region_holding(from, size);
    if (source && running_origin)
        check_transfer(source, &(struct access){ from, size, NULL, ACCESS_READ });
    if (target && running_origin)
        check_transfer(target, &(struct access){ to, size, NULL, ACCESS_WRITE });
    if (target)
        shadow_copy(target, to, source, from, size);
}

void transfers_library_reads(const void *start, size_t size)
{
    const struct region *region = region_holding(start, size);
    const char *undefined = region ? shadow_first_undefined(region, start, size) : NULL;
    if (!undefined || !finding_begin(FINDING_UNINITIALISED_GLOBAL, site_of_call(), CUEMU_NO_SITE))
        return;
    cuemu_report(site_of_call(), "error", "read of uninitialised global memory at offset %td of %s",
                 undefined - region->start, region_text(region));
    region_end_finding(region);
}

void transfers_define(const void *start, size_t size)
{
    struct region *region = region_holding(start, size);
    if (!region || size == 0)
        return;
    shadow_define(region, start, size);
    if (running_origin && region->kind == REGION_VISIBLE)
        list(region, &(struct access){ start, size, NULL, ACCESS_WRITE }, true);
}

void transfers_check_kernel(struct region *region, const struct access *access,
                            struct cuemu_range *range)
{
    if (access->kind & ACCESS_STRONG || !running_grid.origin
        || suppressions_have_kind(FINDING_STREAM_RACE))
        return;
    const struct conflict conflict = find_transfer(region, access, running_grid.origin, range);
    if (conflict.origin)
        report_race(region, access, conflict);
}

// A volatile or atomic read that sees the device's write is a way to wait for it.
static void learn_from_poll(const struct access *poll)
{
    const struct region *region = region_holding(poll->address, poll->size);
    const struct conflict conflict =
            region ? find_conflict(region, poll, NULL) : (struct conflict){ 0 };
    if (conflict.origin)
        ordering_host_saw(conflict.origin);
    origin_release(conflict.origin);
}

void transfers_check_host(struct region *region, const struct access *access)
{
    // A poll is checked before its load, which may have seen a later write, so it is checked again.
    static CUEMU_THREAD_LOCAL struct access last_poll;
    // Where host and kernel both update a region atomically, a plain read may be the initial guess
    // of a compare-and-swap loop.
    static CUEMU_THREAD_LOCAL const struct region *shared_with_device;
    if (host_knows_all || suppressions_have_kind(FINDING_EARLY_USE))
        return;
    if (last_poll.address)
        learn_from_poll(&last_poll);
    last_poll.address = NULL;
    if (access->kind & ACCESS_STRONG) {
        if (access->kind & ACCESS_UPDATE)
            shared_with_device = region;
        last_poll = (struct access){ access->address, access->size, NULL, ACCESS_READ };
        learn_from_poll(&last_poll);
        return;
    }
    ordering_let_device_finish();
    const struct conflict conflict = find_conflict(region, access, NULL);
    if (!conflict.origin)
        return;
    if (region == shared_with_device && access->kind == ACCESS_READ
        && conflict.kind & ACCESS_ATOMIC) {
        origin_release(conflict.origin);
        return;
    }
    const struct cuemu_site site = access_site(access->instruction);
    const struct cuemu_site other = origin_site(conflict.origin);
    origin_release(conflict.origin);
    if (!finding_begin(FINDING_EARLY_USE, site, other))
        return;
    cuemu_report(site, "error",
                 "%s at offset %td of %s, before the stream that %ss it was synchronised",
                 access_verb(access->kind), conflict.address - region->start, region_text(region),
                 access_verb(conflict.kind));
    cuemu_report(other, "note", "the work that %ss it was queued here", access_verb(conflict.kind));
    finding_end();
}
