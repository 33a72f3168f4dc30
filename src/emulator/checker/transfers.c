// Copies, fills and the work of libraries, and the host's own use of memory that the device shares.
//
// None of these leaves touches. A region lists its recent transfers, which later work is checked
// against, and each is itself checked against the touches of the kernels before it. So that the
// verdict does not depend on which was faster, the other side is first left to finish.

#include "checker.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/param.h>

enum { MOST_TRANSFERS = 256 }; // for each region

// The other side of a race.
struct rival
{
    struct origin *origin; // held
    const char *address;
    unsigned kind;
    touch touch; // of a kernel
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

// Gives the first address of an access that a transfer covers. With none, cuts a range down to the
// gap that the access is in.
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
static struct rival find_transfer(const struct region *region, const struct access *access,
                                  const struct origin *origin, struct cuemu_range *range)
{
    struct rival rival = { 0 };
    if (!region->transfers)
        return rival;
    pthread_mutex_lock(&lock);
    for (const struct transfer *it = region->transfers; it && !rival.origin; it = it->next) {
        if (!((it->kind | access->kind) & ACCESS_WRITE) || (it->is_loose && origin)
            || (origin && origin_precedes(it->origin, origin)))
            continue;
        const char *address = overlap(it, access, range);
        if (address && (origin || !origin_precedes(it->origin, NULL)))
            rival = (struct rival){ origin_hold(it->origin), address, it->kind, 0 };
    }
    pthread_mutex_unlock(&lock);
    return rival;
}

// A kernel's volatile or atomic access may be meant to meet a copy, or a write of the host's.
static struct rival find_touch(const struct region *region, const struct access *access,
                               const struct origin *origin)
{
    const struct shadow *shadow = region->shadow;
    const touch horizon = shadow ? ordering_horizon(origin) : 0;
    const uintptr_t from = (uintptr_t)access->address;
    touch ordered = 0;
    for (uintptr_t word = from / WORD;
         shadow && horizon < next_time && word * WORD < from + access->size; ++word) {
        const struct cell cell = shadow->cells[word - shadow->first_word];
        const struct cell spare = (cell.write | cell.read) & NOTE_BITS
                ? shadow->spares[word - shadow->first_word]
                : (struct cell){ 0 };
        const touch touches[] = { cell.write, cell.read, spare.write, spare.read };
        for (size_t i = 0; i < sizeof touches / sizeof *touches; ++i) {
            if (touches[i] < horizon || touches[i] >> TIME_SHIFT == ordered)
                continue;
            const struct entry entry = entry_of(touches[i]);
            if (!((entry.kind | access->kind) & ACCESS_WRITE)
                || !(entry.bytes & bytes_of(word, from, from + access->size))
                || (entry.kind & ACCESS_CAREFUL && (origin || !(entry.kind & ACCESS_WRITE))))
                continue;
            const struct grid grid = ordering_grid_of(touches[i]);
            if (grid.origin && !origin_precedes(grid.origin, origin))
                return (struct rival){ origin_hold(grid.origin),
                                       access->address + (MAX(word * WORD, from) - from),
                                       entry.kind, touches[i] };
            ordered = touches[i] >> TIME_SHIFT;
        }
    }
    return (struct rival){ 0 };
}

static struct rival find_rival(const struct region *region, const struct access *access,
                               const struct origin *origin)
{
    struct cuemu_range range = { (uintptr_t)region->start, region->size };
    const struct rival rival = find_transfer(region, access, origin, &range);
    return rival.origin ? rival : find_touch(region, access, origin);
}

static void report_race(const struct region *region, const struct access *access,
                        struct rival rival)
{
    const struct grid grid = rival.touch ? ordering_grid_of(rival.touch) : (struct grid){ 0 };
    const struct cuemu_site site =
            access->instruction ? access_site(access->instruction) : site_of_call();
    const struct cuemu_site other =
            rival.touch ? touch_site(rival.touch, &grid) : origin_site(rival.origin);
    origin_release(rival.origin);
    if (!finding_begin(FINDING_STREAM_RACE, site, other))
        return;
    cuemu_report(site, "error", "race on global memory: %s at offset %td of %s",
                 access_verb(access->kind), rival.address - region->start, region_text(region));
    speaker_become(clocks_speaker(rival.touch, &grid));
    cuemu_report(other, "note", "no event or wait orders it and, in another stream, this %s",
                 access_verb(rival.kind));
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
            && it->kind <= later->kind && !later->is_loose;
    return origin_precedes(it->origin, later->origin)
            && (is_covered || origin_precedes(it->origin, NULL));
}

static void list(struct region *region, const struct access *access, bool is_loose)
{
    struct transfer row = { running_origin,
                            (uintptr_t)access->address,
                            access->size,
                            access->size,
                            1,
                            access->kind,
                            is_loose,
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
    const struct rival rival = suppressions_have_kind(FINDING_STREAM_RACE)
            ? (struct rival){ 0 }
            : find_rival(region, access, running_origin);
    if (rival.origin)
        report_race(region, access, rival);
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
    if (access->kind & ACCESS_CAREFUL || !running_grid.origin
        || suppressions_have_kind(FINDING_STREAM_RACE))
        return;
    const struct rival rival = find_transfer(region, access, running_grid.origin, range);
    if (rival.origin)
        report_race(region, access, rival);
}

// A volatile or atomic read that sees the device's write is a way to wait for it.
static void learn_from_poll(const struct access *poll)
{
    const struct region *region = region_holding(poll->address, poll->size);
    const struct rival rival = region ? find_rival(region, poll, NULL) : (struct rival){ 0 };
    if (rival.origin)
        ordering_host_saw(rival.origin);
    origin_release(rival.origin);
}

void transfers_check_host(struct region *region, const struct access *access)
{
    // Its load came after the look that was taken at it, and may have seen more.
    static CUEMU_THREAD_LOCAL struct access last_poll;
    // Where the host has joined a kernel in atomic updates, a plain read may be its first guess.
    static CUEMU_THREAD_LOCAL const struct region *shared_with_device;
    if (host_knows_all || suppressions_have_kind(FINDING_EARLY_USE))
        return;
    if (last_poll.address)
        learn_from_poll(&last_poll);
    last_poll.address = NULL;
    if (access->kind & ACCESS_CAREFUL) {
        if (access->kind & ACCESS_UPDATE)
            shared_with_device = region;
        last_poll = (struct access){ access->address, access->size, NULL, ACCESS_READ };
        learn_from_poll(&last_poll);
        return;
    }
    ordering_let_device_finish();
    const struct rival rival = find_rival(region, access, NULL);
    if (!rival.origin)
        return;
    if (region == shared_with_device && access->kind == ACCESS_READ && rival.kind & ACCESS_ATOMIC) {
        origin_release(rival.origin);
        return;
    }
    const struct cuemu_site site = access_site(access->instruction);
    const struct cuemu_site other = origin_site(rival.origin);
    origin_release(rival.origin);
    if (!finding_begin(FINDING_EARLY_USE, site, other))
        return;
    cuemu_report(site, "error",
                 "%s at offset %td of %s, before the stream that %ss it was synchronised",
                 access_verb(access->kind), rival.address - region->start, region_text(region),
                 access_verb(rival.kind));
    cuemu_report(other, "note", "the work that %ss it was queued here", access_verb(rival.kind));
    finding_end();
}
