// Finds data races among the threads of kernels, and their reads of uninitialised memory.
//
// Each word has records of its last write and its last read. Its spare cell has two more that those
// do not subsume: the read whose thread is farthest from the last reader, and a write of other
// bytes or of another kind. Two accesses race if one writes and neither happens before the other,
// whichever of them ran first.

#include "checker.h"

#include <pthread.h>
#include <string.h>
#include <sys/param.h>

enum { WIDEST_REPEAT = 256, MOST_HELD = 64 };

struct suspicion
{
    const struct region *region;
    const char *address;
    access_record now, earlier; // earlier is 0 for a read of uninitialised memory
    enum distance distance;
};

// An access that is being checked, a word at a time.
struct visit
{
    struct suspicion suspicion;
    const struct access *access;
    struct entry entry;
    access_record ordered_below;
};

// Threads may all store the same value, so a write that races with a write is judged only after it
// has been made, by whether it changed the memory.
struct overwrite
{
    struct suspicion suspicion;
    size_t size;
    char before[WIDEST_REPEAT];
};

static __thread struct overwrite overwrite;
static CUEMU_THREAD_LOCAL bool has_overwrite;

// Pending findings. Until the grid ends, an uninitialised read may turn out to be a race, and a
// plain read among atomics may turn out to be the initial guess of an atomicCAS loop.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct held
{
    struct suspicion suspicion;
    struct cuemu_site site;
    struct reported_thread reported;
} held[MOST_HELD];
static atomic_uint held_count;
static atomic_bool is_held[2][ENTRY_COUNT], is_guess[ENTRY_COUNT];
static CUEMU_THREAD_LOCAL struct suspicion last_suspected_guess;

static unsigned number_of(access_record it)
{
    return (it >> ENTRY_SHIFT) % ENTRY_COUNT;
}

static enum finding kind_of(const struct suspicion *it)
{
    if (it->region->kind == REGION_SHARED)
        return it->earlier ? FINDING_SHARED_RACE : FINDING_UNINITIALISED_SHARED;
    return !it->earlier                       ? FINDING_UNINITIALISED_GLOBAL
            : it->distance == DISTANCE_STREAM ? FINDING_STREAM_RACE
                                              : FINDING_GLOBAL_RACE;
}

static void report(const struct suspicion *it, struct cuemu_site site,
                   struct reported_thread reported)
{
    static const char *const lacks[] = {
        [DISTANCE_LANE] = "no __syncthreads() or __syncwarp() separates it from",
        [DISTANCE_WARP] = "no __syncthreads() separates it from",
        [DISTANCE_BLOCK] = "nothing orders it and, in another block,",
        [DISTANCE_STREAM] = "no event or wait orders it and, in another stream,"
    };
    const char *space = it->region->kind == REGION_SHARED ? "shared" : "global";
    const ptrdiff_t offset = it->address - it->region->start;
    const struct grid grid = it->earlier ? ordering_grid_of(it->earlier) : (struct grid){ 0 };
    const struct cuemu_site other = it->earlier ? record_site(it->earlier, &grid) : CUEMU_NO_SITE;
    if (!finding_begin(kind_of(it), site, other))
        return;
    reported_thread_set(reported);
    if (!it->earlier) {
        cuemu_report(site, "error", "read of uninitialised %s memory at offset %td of %s", space,
                     offset, region_text(it->region));
    } else {
        cuemu_report(site, "error", "race on %s memory: %s at offset %td of %s", space,
                     access_verb(entry_of(it->now).kind), offset, region_text(it->region));
        reported_thread_set(clocks_reported_thread(it->earlier, &grid));
        cuemu_report(other, "note", "%s this %s", lacks[it->distance],
                     access_verb(entry_of(it->earlier).kind));
    }
    region_end_finding(it->region);
}

static void report_now(const struct suspicion *it)
{
    if (!suppressions_have_kind(kind_of(it)))
        report(it, access_site(entry_of(it->now).instruction), reported_thread_now());
}

// Adds a pending finding, for the running access or else for the earlier read that left a taint.
static void hold(const struct suspicion *it, access_record read, bool is_running)
{
    atomic_bool *is_known = &is_held[it->earlier != 0][number_of(read)];
    if (*is_known || suppressions_have_kind(kind_of(it)) || atomic_exchange(is_known, true))
        return;
    const void *instruction = entry_of(it->now).instruction;
    // CUB moves whole tiles through shared memory, including the slots past the end of the data.
    if (kind_of(it) == FINDING_UNINITIALISED_SHARED && cuemu_is_in_cub(instruction))
        return;
    // Most suspected atomicCAS guesses are harmless, so their line, which is slow to find, is left
    // until one is reported.
    const struct cuemu_site site = it->earlier ? CUEMU_NO_SITE
            : is_running                       ? access_site(instruction)
                                               : record_site(it->now, &running_grid);
    const struct reported_thread reported =
            is_running ? reported_thread_now() : clocks_reported_thread(it->now, &running_grid);
    pthread_mutex_lock(&lock);
    if (held_count < MOST_HELD)
        held[held_count++] = (struct held){ *it, site, reported };
    else
        *is_known = false;
    pthread_mutex_unlock(&lock);
}

void races_hold_taint(void)
{
    const struct undefined_read read = taint_take();
    if (read.region)
        hold(&(struct suspicion){ .region = read.region, .address = read.address, .now = read.now },
             read.now, false);
}

void cuemu_checker_votes(void)
{
    races_hold_taint();
}

static bool take_held(struct held *taken, bool has_grid_ended)
{
    pthread_mutex_lock(&lock);
    unsigned i = 0;
    while (i < held_count && held[i].suspicion.earlier && !has_grid_ended)
        ++i;
    const bool is_found = i < held_count;
    if (is_found) {
        *taken = held[i];
        memmove(held + i, held + i + 1, (--held_count - i) * sizeof *held);
    }
    pthread_mutex_unlock(&lock);
    return is_found;
}

void races_settle_reads(bool has_grid_ended)
{
    if (!has_grid_ended)
        races_hold_taint();
    for (struct held it; held_count && take_held(&it, has_grid_ended);) {
        const struct suspicion *suspicion = &it.suspicion;
        const unsigned read =
                number_of(entry_of(suspicion->now).kind && suspicion->earlier ? suspicion->earlier
                                                                              : suspicion->now);
        is_held[suspicion->earlier != 0][read] = false;
        if (!suspicion->earlier)
            report(suspicion, it.site, it.reported);
        else if (!is_guess[read])
            report(suspicion, record_site(suspicion->now, &running_grid), it.reported);
    }
}

// For a struct copy, the compiler may instrument the write, then the read, and only then store. So
// an unchanged value proves nothing until a later write or synchronisation.
static void settle_write(bool is_surely_done)
{
    const struct suspicion *it = &overwrite.suspicion;
    const bool differs = memcmp(it->address, overwrite.before, overwrite.size) != 0;
    has_overwrite = !differs && !is_surely_done;
    if (!differs || suppressions_have_kind(kind_of(it)))
        return;
    races_settle_reads(false); // values that were never written may be why they differ
    report(it, record_site(it->now, &running_grid), clocks_reported_thread(it->now, &running_grid));
}

// A kernel that was stopped may have left a pending write.
void races_begin_block(void)
{
    has_overwrite = false;
}

void races_settle_write(void)
{
    if (has_overwrite)
        settle_write(true);
}

static void suspect_overwrite(struct visit *visit, struct entry earlier)
{
    const struct access *access = visit->access;
    visit->entry.kind |= ACCESS_REPEAT;
    if (!(earlier.kind & ACCESS_REPEAT))
        clocks_await_write(visit->suspicion.earlier, access->address);
    if (has_overwrite)
        return;
    has_overwrite = true;
    overwrite.suspicion = visit->suspicion;
    overwrite.size = access->size;
    memcpy(overwrite.before, access->address, access->size);
}

static bool may_race(struct entry a, struct entry b)
{
    const bool are_atomic =
            (a.kind | b.kind) & ACCESS_ATOMIC && a.kind & ACCESS_STRONG && b.kind & ACCESS_STRONG;
    return a.bytes & b.bytes && (a.kind | b.kind) & ACCESS_WRITE && !are_atomic;
}

static void compare_with_thread(struct visit *visit, access_record it, struct entry earlier)
{
    const unsigned kind = visit->entry.kind;
    struct suspicion *suspicion = &visit->suspicion;
    if (!may_race(earlier, visit->entry))
        return;
    const enum distance distance = clocks_distance(it);
    if (distance == DISTANCE_ORDERED) {
        if (kind & ACCESS_COMPARE && earlier.kind == ACCESS_READ
            && record_thread(it) == cuemu_thread_number() && it >= worker.of_shared.ordered_below)
            is_guess[number_of(it)] = true;
        return;
    }
    suspicion->earlier = it;
    suspicion->distance = distance;
    if (kind == ACCESS_READ && earlier.kind & ACCESS_ATOMIC) {
        last_suspected_guess = *suspicion;
        if (!is_guess[number_of(suspicion->now)])
            hold(suspicion, suspicion->now, true);
    } else if (kind & ACCESS_ATOMIC && earlier.kind == ACCESS_READ) {
        if (!is_guess[number_of(it)])
            hold(suspicion, it, true);
    } else if (kind & earlier.kind & ACCESS_WRITE && !((kind | earlier.kind) & ACCESS_UPDATE)
               && !(visit->access->kind & ACCESS_ATOMIC) && visit->access->size <= WIDEST_REPEAT) {
        suspect_overwrite(visit, earlier);
    } else if (!(earlier.kind & ACCESS_REPEAT && !(kind & ACCESS_WRITE)
                 && distance >= DISTANCE_BLOCK)) {
        // The condition lets a thread read back a value that it and other blocks have all stored.
        report_now(suspicion);
    }
}

static unsigned highest_bytes(unsigned bytes, unsigned count)
{
    return bytes & ~(bytes >> count);
}

static void compare(struct visit *visit, access_record it)
{
    if (it < visit->ordered_below)
        return;
    struct entry earlier = entry_of(it);
    for (unsigned rest = earlier.bytes; rest; it -= 1 << THREAD_SHIFT) {
        earlier.bytes = earlier.width ? highest_bytes(rest, earlier.width) : rest;
        rest &= ~earlier.bytes;
        compare_with_thread(visit, it, earlier);
    }
}

// Merges an instruction's accesses of adjacent bytes, by one thread or by consecutive threads, into
// one record.
static bool extend(const struct visit *visit, access_record *last)
{
    struct entry entry = visit->entry;
    const access_record it = *last;
    if (entry.bytes == WHOLE_WORD || (it ^ worker.now) >> TIME_SHIFT)
        return false;
    const struct entry earlier = entry_of(it);
    const unsigned step = cuemu_thread_number() - record_thread(it);
    const unsigned width = (unsigned)__builtin_popcount(entry.bytes);
    const unsigned below = entry.bytes >> width;
    const bool is_row = step == 1 && below << width == entry.bytes
            && (earlier.width
                        ? earlier.width == width && highest_bytes(earlier.bytes, width) == below
                        : earlier.bytes == below);
    if (earlier.instruction != entry.instruction || earlier.kind != entry.kind
        || !(is_row || (step == 0 && !earlier.width)))
        return false;
    entry.bytes |= earlier.bytes;
    entry.width = is_row ? width : 0;
    *last = record_now() | entry_add(entry) | NOTE_COMPLEX;
    return true;
}

// Whether a later access, if it is ordered after an earlier one, races with everything that the
// earlier one does.
static bool subsumes(struct entry later, struct entry earlier)
{
    return !(earlier.bytes & ~later.bytes)
            && (!(later.kind & ACCESS_STRONG) || earlier.kind & ACCESS_STRONG);
}

static bool is_simple(struct entry entry)
{
    return entry.bytes == WHOLE_WORD && entry.kind <= ACCESS_WRITE && !entry.width;
}

static void remember_write(const struct visit *visit, struct cell *cell, struct cell *spare)
{
    const access_record last = cell->write;
    if (last >= visit->ordered_below && !subsumes(visit->entry, entry_of(last)))
        *(spare->write >= visit->ordered_below && spare->read < visit->ordered_below
                  ? &spare->read
                  : &spare->write) = last;
    access_record now = record_now() | entry_add(visit->entry)
            | (is_simple(visit->entry) ? NOTE_SIMPLE : NOTE_COMPLEX);
    // Backdates the flag's own write to the fence, so that a thread that acquires the flag is
    // ordered after that write too.
    if (visit->entry.kind & ACCESS_ATOMIC && clocks_fenced()
        && visit->suspicion.region->kind != REGION_SHARED)
        now = now - worker.now + clocks_fenced();
    cell->write = now;
}

static void remember_read(const struct visit *visit, struct cell *cell, struct cell *spare)
{
    const access_record last = cell->read;
    enum note note = is_simple(visit->entry) ? NOTE_SIMPLE : NOTE_COMPLEX;
    if (last >= visit->ordered_below) {
        access_record other =
                last & NOTE_BITS && spare->read >= visit->ordered_below ? spare->read : 0;
        enum distance distance = other ? clocks_distance(other) : DISTANCE_ORDERED;
        const enum distance to_last = clocks_distance(last);
        if (to_last >= distance
            && (to_last != DISTANCE_ORDERED || !subsumes(visit->entry, entry_of(last)))) {
            if (other && entry_of(other).kind & ACCESS_WRITE && spare->write < visit->ordered_below)
                spare->write = other;
            spare->read = other = last;
            distance = to_last;
        }
        const access_record write = cell->write;
        const bool is_settled = distance != DISTANCE_ORDERED && note == NOTE_SIMPLE
                && is_simple(entry_of(other))
                && (write < visit->ordered_below
                    || (!(write & NOTE_BITS) && clocks_precedes_block(write)));
        note = is_settled ? (distance == DISTANCE_LANE ? NOTE_WARP_READ : NOTE_BLOCK_READ)
                : other   ? NOTE_COMPLEX
                          : note;
    }
    cell->read = visit->suspicion.now | note;
}

// The usual cases of remember_read: the last read was made at this time, or by another block.
bool races_read_again(const struct shadow *shadow, const struct view *view, size_t first,
                      size_t count)
{
    const access_record now = record_now() | view->entry;
    for (struct cell *cell = view->cells + first; cell < view->cells + first + count; ++cell) {
        const access_record last = cell->read;
        const bool is_of_now = (last ^ now) >> TIME_SHIFT == 0;
        if (cell->write >= view->epoch->ordered_below || last < view->epoch->ordered_below
            || (last & NOTE_BITS) == NOTE_COMPLEX
            || (is_of_now ? record_thread(last) == record_thread(now)
                                || (last & NOTE_BITS) == NOTE_BLOCK_READ
                          : clocks_distance(last) < DISTANCE_BLOCK))
            return false;
        shadow->spares[cell - shadow->cells].read = last;
        cell->read = now | ((last ^ now) >> WARP_SHIFT ? NOTE_BLOCK_READ : NOTE_WARP_READ);
    }
    return true;
}

static void check_word(struct visit *visit, struct cell *cell, struct cell *spare)
{
    const struct cell seen = *cell;
    visit->suspicion.now = record_now() | entry_add(visit->entry);
    compare(visit, seen.write);
    const bool is_write = visit->entry.kind & ACCESS_WRITE;
    if (is_write)
        compare(visit, seen.read);
    if ((seen.write & NOTE_BITS && seen.write >= visit->ordered_below)
        || (is_write && seen.read & NOTE_BITS && seen.read >= visit->ordered_below)) {
        compare(visit, spare->write);
        compare(visit, spare->read);
    }
    if (!extend(visit, is_write ? &cell->write : &cell->read))
        (is_write ? remember_write : remember_read)(visit, cell, spare);
}

static void report_in_flight(const struct region *region, const struct access *access,
                             access_record copy)
{
    if (suppressions_have_kind(FINDING_SHARED_RACE))
        return;
    const struct cuemu_site site = access_site(access->instruction);
    const struct cuemu_site other = record_site(copy, &running_grid);
    if (!finding_begin(FINDING_SHARED_RACE, site, other))
        return;
    cuemu_report(site, "error", "race on shared memory: read at offset %td of %s",
                 access->address - region->start, region_text(region));
    reported_thread_set(clocks_reported_thread(copy, &running_grid));
    cuemu_report(other, "note", "this asynchronous copy has not been waited for");
    region_end_finding(region);
}

// Taint is not needed for an atomic read, or for one that is pending already or suppressed.
static void suspect_undefined(struct visit *visit)
{
    struct suspicion *it = &visit->suspicion;
    it->earlier = 0;
    if (it->region->kind != REGION_SHARED || visit->entry.kind & (ACCESS_ATOMIC | ACCESS_WRITE))
        hold(it, it->now, true);
    else if (!is_held[false][number_of(it->now)] && !suppressions_have_kind(kind_of(it))
             && !suppressions_have_line(call_site(visit->access->instruction)))
        taint_thread((struct undefined_read){ it->region, it->address, it->now },
                     visit->access->size);
}

void races_check(struct region *region, const struct access *access)
{
    if (has_overwrite)
        settle_write(access->kind != ACCESS_READ);
    const struct shadow *shadow = shadow_of(region);
    const struct epoch *epoch =
            region->kind == REGION_SHARED ? &worker.of_shared : &worker.of_global;
    const uintptr_t from = (uintptr_t)access->address;
    const uintptr_t to = from + access->size;
    const unsigned kind =
            flags_classify(region, access, shadow->cells[from / WORD - shadow->first_word].write);
    if (kind & ACCESS_COMPARE && last_suspected_guess.address == access->address
        && record_thread(last_suspected_guess.now) == cuemu_thread_number())
        is_guess[number_of(last_suspected_guess.now)] = true;

    struct visit visit = { { .region = region, .address = access->address },
                           access,
                           { .instruction = access->instruction, .kind = kind },
                           epoch->ordered_below };
    const bool needs_bits = to > (uintptr_t)region->start + region->defined;
    bool is_defined =
            from < (uintptr_t)region->start + region->defined; // in any part: a struct has padding
    for (uintptr_t word = from / WORD; word * WORD < to; ++word) {
        const size_t index = word - shadow->first_word;
        visit.entry.bytes = bytes_of(word, from, to);
        if (needs_bits) {
            uint8_t *bits = &shadow->written[index];
            if (shadow->cells[index].write < epoch->block_start)
                *bits = 0;
            if (*bits & IN_FLIGHT && !(kind & ACCESS_WRITE))
                report_in_flight(region, access, shadow->cells[index].write);
            is_defined |= *bits & visit.entry.bytes;
            if (kind & ACCESS_WRITE && ~*bits & visit.entry.bytes)
                __atomic_fetch_or(bits, (uint8_t)visit.entry.bytes, __ATOMIC_RELAXED);
        }
        check_word(&visit, &shadow->cells[index], &shadow->spares[index]);
    }
    if (!is_defined && (!(kind & ACCESS_WRITE) || kind & ACCESS_UPDATE))
        suspect_undefined(&visit);
    if (block_has_taint && taint_follow(region, access))
        races_hold_taint();
    flags_publish(region, access, kind);
}
