// Results that the host uses before it has waited for them.
//
// Each word of memory that both sides can reach remembers the operation that last wrote it. For
// each stream, the host is known to have waited for some count of operations, directly or by way of
// streams that waited for it. Before the host touches such memory the device is left to finish, so
// that the verdict does not depend on which was faster.

#include "checker.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

enum { WORD = 4, BYTE_BITS = (1 << WORD) - 1, NAP_MICROSECONDS = 20, PATIENCE_IN_NAPS = 1000 };

// A word's shadow is the address of one of these, with a bit for each byte that it wrote.
struct origin
{
    _Alignas(BYTE_BITS + 1) struct cuemu_mark end;
    struct trace trace;
    struct cuemu_site launch_site;
    atomic_bool has_written; // and so is never freed
    struct origin *next;
};

// The operations after a position waited for a mark.
struct dependency
{
    uint64_t position;
    struct cuemu_mark mark;
    struct dependency *next;
};

struct cuemu_stream_history
{
    cudaStream_t stream;
    struct cuemu_stream_history *next;
    _Atomic uint64_t known;
    struct origin *first_origin, *last_origin;
    struct dependency *first_dependency, *last_dependency;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static CUEMU_THREAD_LOCAL struct origin *running; // on a stream's thread
static CUEMU_THREAD_LOCAL bool is_in_host_function;
static struct origin *running_grid;
static _Atomic uint64_t submitted, finished;
static atomic_uint host_functions;
static atomic_bool kernel_polls, is_stuck;

static struct cuemu_stream_history *history_of(cudaStream_t stream)
{
    static struct cuemu_stream_history *_Atomic newest;
    struct cuemu_stream_history *it = newest;
    while (it && it->stream != stream)
        it = it->next;
    if (it)
        return it;
    it = cuemu_allocated(calloc(1, sizeof *it));
    it->stream = stream;
    it->next = newest;
    newest = it;
    return it;
}

void ordering_submit(struct cuemu_mark end)
{
    struct origin *origin = cuemu_allocated(calloc(1, sizeof *origin));
    origin->end = end;
    if (cuemu_thread.pending_launch && cuemu_thread.pending_launch->is_taken)
        origin->launch_site = cuemu_thread.pending_launch->site;
    else
        trace_take(&origin->trace);
    ++submitted;
    pthread_mutex_lock(&lock);
    struct cuemu_stream_history *history = history_of(end.stream);
    *(history->first_origin ? &history->last_origin->next : &history->first_origin) = origin;
    history->last_origin = origin;
    pthread_mutex_unlock(&lock);
}

void ordering_begin_operation(struct cuemu_mark end)
{
    pthread_mutex_lock(&lock);
    struct cuemu_stream_history *history = history_of(end.stream);
    running = history->first_origin;
    if (running && running->end.count == end.count)
        history->first_origin = running->next;
    else
        running = NULL; // queued before a plugin loaded the checker
    pthread_mutex_unlock(&lock);
}

void ordering_end_operation(void)
{
    if (!running)
        return;
    host_functions -= is_in_host_function;
    is_in_host_function = false;
    if (!running->has_written)
        free(running);
    running = NULL;
    is_stuck = kernel_polls = false;
    ++finished;
}

void ordering_stream_waits(struct cuemu_mark waiter, struct cuemu_mark mark)
{
    pthread_mutex_lock(&lock);
    if (mark.stream && history_of(mark.stream)->known < mark.count) {
        struct cuemu_stream_history *history = history_of(waiter.stream);
        struct dependency *added = cuemu_allocated(malloc(sizeof *added));
        *added = (struct dependency){ waiter.count, mark, NULL };
        *(history->first_dependency ? &history->last_dependency->next
                                    : &history->first_dependency) = added;
        history->last_dependency = added;
    }
    pthread_mutex_unlock(&lock);
}

void ordering_host_waited(struct cuemu_mark mark)
{
    struct dependency *implied = NULL;
    pthread_mutex_lock(&lock);
    while (mark.stream) {
        struct cuemu_stream_history *history = history_of(mark.stream);
        history->known = MAX(history->known, mark.count);
        while (history->first_dependency && history->first_dependency->position <= mark.count) {
            struct dependency *passed = history->first_dependency;
            history->first_dependency = passed->next;
            passed->next = implied;
            implied = passed;
        }
        struct dependency *taken = implied;
        mark = taken ? taken->mark : (struct cuemu_mark){ NULL, 0 };
        implied = taken ? taken->next : NULL;
        free(taken);
    }
    pthread_mutex_unlock(&lock);
}

// A host function can tell the rest of the host that its stream has come this far.
void ordering_call_host(void)
{
    if (!running)
        return;
    ordering_host_waited(running->end);
    host_functions += !is_in_host_function;
    is_in_host_function = true;
}

void ordering_begin_grid(void)
{
    running_grid = running;
}

void ordering_kernel_polls(void)
{
    if (!kernel_polls)
        kernel_polls = true;
}

void ordering_let_device_finish(void)
{
    const uint64_t goal = submitted; // other threads may never stop adding more
    for (int naps = 0; finished < goal && !is_stuck && !running; usleep(NAP_MICROSECONDS)) {
        naps = host_functions || kernel_polls ? naps + 1 : 0;
        if (naps > PATIENCE_IN_NAPS)
            is_stuck = true;
    }
}

// The bits of a word's bytes that lie from one offset up to another.
static uintptr_t bytes_of(size_t word, size_t from, size_t to)
{
    const size_t start = word * WORD;
    return (BYTE_BITS << (MAX(from, start) - start) & BYTE_BITS)
            & BYTE_BITS >> (start + WORD - MIN(to, start + WORD));
}

static void note_write(struct region *region, const char *address, size_t size,
                       struct origin *origin)
{
    if (!region->shadow) {
        void *none = NULL;
        void *shadow = cuemu_allocated(calloc(region->size / WORD + 1, sizeof(uintptr_t)));
        if (!atomic_compare_exchange_strong(&region->shadow, &none, shadow))
            free(shadow);
    }
    if (!origin->has_written)
        origin->has_written = true;
    uintptr_t *shadow = region->shadow;
    const size_t from = (size_t)(address - region->start);
    for (size_t word = from / WORD; word * WORD < from + size; ++word) {
        const bool is_same_origin = (shadow[word] & ~(uintptr_t)BYTE_BITS) == (uintptr_t)origin;
        shadow[word] = (is_same_origin ? shadow[word] : (uintptr_t)origin)
                | bytes_of(word, from, from + size);
    }
}

void ordering_copy_writes(const void *start, size_t size)
{
    struct region *region = regions_find(start).region;
    if (running && region && region->kind == REGION_VISIBLE)
        note_write(region, start, size, running);
}

void ordering_kernel_writes(struct region *region, const struct access *access)
{
    if (running_grid)
        note_write(region, access->address, access->size, running_grid);
}

static _Noreturn void report_early_use(const struct region *region, const struct access *access,
                                       const struct origin *origin)
{
    finding_begin();
    cuemu_report(access_site(access), "error",
                 "%s at offset %td of %s, before the stream that writes it was synchronised",
                 access_verb(access->kind), access->address - region->start, region_text(region));
    cuemu_report(origin->launch_site.file ? origin->launch_site : trace_site(&origin->trace),
                 "note", "the work that writes it was queued here");
    finding_end();
}

void ordering_check_host(struct region *region, const struct access *access)
{
    // Polling a flag that the device sets is a way to wait for it.
    const bool is_poll = access->kind & (ACCESS_ATOMIC | ACCESS_VOLATILE);
    if (!is_poll)
        ordering_let_device_finish();
    const uintptr_t *shadow = region->shadow;
    const size_t from = (size_t)(access->address - region->start);
    for (size_t word = from / WORD; shadow && word * WORD < from + access->size; ++word) {
        const uintptr_t stamp = shadow[word];
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        const struct origin *origin = (const struct origin *)(stamp & ~(uintptr_t)BYTE_BITS);
        if (!(stamp & bytes_of(word, from, from + access->size))
            || origin->end.count <= history_of(origin->end.stream)->known)
            continue;
        if (!is_poll)
            report_early_use(region, access, origin);
        ordering_host_waited(origin->end);
    }
}
