// The happens-before order among streams and the host, as vector clocks. A clock counts, for each
// stream, the operations that are known to have finished. An operation gets its clock when it is
// queued, so that no verdict depends on which stream was faster.
//
// Grids run one at a time, so each grid's access records have later times than the previous grid's.

#include "checker.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

enum {
    REMEMBERED_WAITS = 256,
    REMEMBERED_GRIDS = 16384,
    NAP_MICROSECONDS = 20,
    PATIENCE_IN_NAPS = 1000
};

// A stream's wait for an event. Its operations from this position on happen after all those that
// the clock counts.
struct wait
{
    uint64_t position;
    struct vector_clock after;
};

struct stream
{
    cudaStream_t name;
    uint64_t submitted;
    struct wait waits[REMEMBERED_WAITS];
    uint64_t wait_count;
    uint64_t ordered_grids; // the first this many grids happen before its running operation
    struct origin *first, *last;
};

CUEMU_THREAD_LOCAL struct origin *running_origin;
struct grid running_grid;
_Atomic access_record next_time = (access_record)1 << TIME_SHIFT;
atomic_bool host_knows_all = true;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct stream **streams;
static size_t stream_count;
static struct vector_clock of_host;
static struct grid grids[REMEMBERED_GRIDS];
static uint64_t grids_known_to_host;
static _Atomic uint64_t grids_begun, grids_ended, submitted, finished;
static CUEMU_THREAD_LOCAL bool is_in_host_function;
static atomic_uint host_functions;
static atomic_bool kernel_polls, is_stuck;

static uint64_t count_of(const struct vector_clock *clock, size_t stream)
{
    return stream < clock->size ? clock->counts[stream] : 0;
}

static void advance(struct vector_clock *clock, size_t stream, uint64_t count)
{
    if (stream >= clock->size) {
        clock->counts = cuemu_allocated(realloc(clock->counts, (stream + 1) * sizeof count));
        memset(clock->counts + clock->size, 0, (stream + 1 - clock->size) * sizeof count);
        clock->size = stream + 1;
    }
    clock->counts[stream] = MAX(clock->counts[stream], count);
}

static void join(struct vector_clock *into, const struct vector_clock *other)
{
    for (size_t stream = other->size; stream-- > 0;)
        advance(into, stream, other->counts[stream]);
}

static size_t number_of(cudaStream_t name)
{
    for (size_t i = 0; i < stream_count; ++i) {
        if (streams[i]->name == name)
            return i;
    }
    streams = cuemu_allocated(reallocarray(streams, stream_count + 1, sizeof(void *)));
    streams[stream_count] = cuemu_allocated(calloc(1, sizeof(struct stream)));
    streams[stream_count]->name = name;
    return stream_count++;
}

// Returns the clock of all that a stream has waited for up to a position. If the position is too
// old to be remembered, the clock is a later one, which can hide a race but never invents one.
static const struct vector_clock *waits_before(const struct stream *stream, uint64_t position)
{
    static const struct vector_clock nothing;
    for (uint64_t i = stream->wait_count; i-- > 0;) {
        const struct wait *wait = &stream->waits[i % REMEMBERED_WAITS];
        if (wait->position <= position || stream->wait_count - i == REMEMBERED_WAITS)
            return &wait->after;
    }
    return &nothing;
}

static void learn(struct vector_clock *clock, size_t stream, uint64_t count)
{
    join(clock, waits_before(streams[stream], count));
    advance(clock, stream, count);
}

struct origin *origin_hold(struct origin *origin)
{
    ++origin->holders;
    return origin;
}

void origin_release(struct origin *origin)
{
    if (origin && --origin->holders == 0) {
        free(origin->after.counts);
        free(origin);
    }
}

struct cuemu_site origin_site(const struct origin *origin)
{
    const struct cuemu_site site = trace_site(&origin->trace);
    return site.file ? site : origin->launch_site;
}

bool origin_precedes(const struct origin *earlier, const struct origin *later)
{
    if (later)
        return earlier->count <= count_of(&later->after, earlier->stream);
    pthread_mutex_lock(&lock);
    const bool is_known = earlier->count <= count_of(&of_host, earlier->stream);
    pthread_mutex_unlock(&lock);
    return is_known;
}

void ordering_submit(struct cuemu_mark end)
{
    struct origin *origin = cuemu_allocated(calloc(1, sizeof *origin));
    const struct cuemu_pending_launch *launch = cuemu_thread.pending_launch;
    if (launch && launch->is_taken)
        origin->launch_site = launch->site;
    // A backtrace is slow, and is needed only if the launch is in a header, which may be a
    // library's.
    const char *extension =
            origin->launch_site.file ? strrchr(origin->launch_site.file, '.') : NULL;
    if (!extension || strcmp(extension, ".cu") != 0)
        trace_take(&origin->trace);

    pthread_mutex_lock(&lock);
    origin->holders = 1;
    origin->stream = number_of(end.stream);
    origin->count = end.count;
    join(&origin->after, &of_host);
    learn(&origin->after, origin->stream, end.count);
    struct stream *stream = streams[origin->stream];
    *(stream->first ? &stream->last->next : &stream->first) = origin;
    stream->last = origin;
    stream->submitted = end.count;
    host_knows_all = false;
    ++submitted;
    pthread_mutex_unlock(&lock);
}

void ordering_stream_waits(struct cuemu_mark waiter, struct cuemu_mark awaited)
{
    if (!awaited.stream)
        return;
    pthread_mutex_lock(&lock);
    const size_t other = number_of(awaited.stream);
    const size_t own = number_of(waiter.stream);
    struct stream *stream = streams[own];
    const struct vector_clock *before = waits_before(stream, waiter.count);
    if (awaited.count > MAX(count_of(before, other), count_of(&of_host, other))) {
        struct vector_clock after = { 0 };
        join(&after, before);
        learn(&after, other, awaited.count);
        struct wait *wait = &stream->waits[stream->wait_count++ % REMEMBERED_WAITS];
        free(wait->after.counts);
        *wait = (struct wait){ waiter.count, after };
    }
    pthread_mutex_unlock(&lock);
}

static void host_learns(size_t stream, uint64_t count)
{
    learn(&of_host, stream, count);
    size_t known = 0;
    while (known < stream_count && streams[known]->submitted <= count_of(&of_host, known))
        ++known;
    host_knows_all = known == stream_count;
}

void ordering_host_waited(struct cuemu_mark mark)
{
    pthread_mutex_lock(&lock);
    if (mark.stream)
        host_learns(number_of(mark.stream), mark.count);
    pthread_mutex_unlock(&lock);
}

void ordering_host_saw(const struct origin *origin)
{
    pthread_mutex_lock(&lock);
    host_learns(origin->stream, origin->count);
    pthread_mutex_unlock(&lock);
}

void ordering_begin_operation(struct cuemu_mark end)
{
    pthread_mutex_lock(&lock);
    const size_t number = number_of(end.stream);
    struct stream *stream = streams[number];
    // It has no origin if it was queued before a plugin loaded the checker.
    if (stream->first && stream->first->count == end.count) {
        running_origin = stream->first;
        stream->first = running_origin->next;
    }
    pthread_mutex_unlock(&lock);
}

void ordering_end_operation(void)
{
    if (!running_origin)
        return;
    if (is_in_host_function) {
        --host_functions;
        is_stuck = false;
    }
    is_in_host_function = false;
    origin_release(running_origin);
    running_origin = NULL;
    ++finished;
}

// A host function can tell the rest of the host that its stream has come this far.
void ordering_call_host(void)
{
    if (!running_origin)
        return;
    ordering_host_saw(running_origin);
    host_functions += !is_in_host_function;
    is_in_host_function = true;
}

void ordering_begin_grid(const struct cuemu_kernel *kernel,
                         const struct cuemu_configuration *configuration)
{
    running_grid = (struct grid){ next_time, running_origin, kernel, configuration->grid,
                                  configuration->block };
    pthread_mutex_lock(&lock);
    struct grid *grid = &grids[grids_begun % REMEMBERED_GRIDS];
    origin_release(grid->origin);
    *grid = running_grid;
    if (running_origin)
        origin_hold(running_origin);
    ++grids_begun;
    pthread_mutex_unlock(&lock);
}

void ordering_end_grid(void)
{
    is_stuck = kernel_polls = false;
    ++grids_ended;
}

static uint64_t oldest_grid(void)
{
    return grids_begun - MIN(grids_begun, REMEMBERED_GRIDS);
}

access_record ordering_horizon(const struct origin *origin)
{
    pthread_mutex_lock(&lock);
    const struct vector_clock *clock = origin ? &origin->after : &of_host;
    uint64_t *ordered = origin ? &streams[origin->stream]->ordered_grids : &grids_known_to_host;
    access_record horizon = next_time;
    for (*ordered = MAX(*ordered, oldest_grid()); *ordered < grids_begun; ++*ordered) {
        const struct grid *grid = &grids[*ordered % REMEMBERED_GRIDS];
        if (grid->origin && grid->origin->count > count_of(clock, grid->origin->stream)) {
            horizon = grid->first;
            break;
        }
    }
    pthread_mutex_unlock(&lock);
    return horizon;
}

struct grid ordering_grid_of(access_record it)
{
    pthread_mutex_lock(&lock);
    uint64_t low = oldest_grid();
    for (uint64_t high = grids_begun; low < high;) {
        const uint64_t middle = (low + high) / 2;
        if (grids[middle % REMEMBERED_GRIDS].first <= it)
            low = middle + 1;
        else
            high = middle;
    }
    const struct grid found =
            low > oldest_grid() ? grids[(low - 1) % REMEMBERED_GRIDS] : (struct grid){ 0 };
    pthread_mutex_unlock(&lock);
    return found;
}

void ordering_kernel_polls(void)
{
    if (!kernel_polls)
        kernel_polls = true;
}

static void await(const _Atomic uint64_t *count, uint64_t goal)
{
    for (int naps = 0; *count < goal && !is_stuck; usleep(NAP_MICROSECONDS)) {
        naps = host_functions || kernel_polls ? naps + 1 : 0;
        if (naps > PATIENCE_IN_NAPS)
            is_stuck = true;
    }
}

void ordering_let_device_finish(void)
{
    if (!running_origin && !cuemu_thread.on_device)
        await(&finished, submitted);
}

void ordering_let_grid_finish(void)
{
    await(&grids_ended, grids_begun);
}

struct cuemu_site record_site(access_record it, const struct grid *grid)
{
    const struct cuemu_site site = call_site(entry_of(it).instruction);
    if (site.file || !grid->kernel)
        return site;
    return grid->origin && cuemu_is_library_file(grid->kernel->site.file)
            ? origin_site(grid->origin)
            : grid->kernel->site;
}

// An access in a library's header is attributed to its caller, or else to the launch.
struct cuemu_site access_site(const void *instruction)
{
    struct cuemu_site site = call_site(instruction);
    if (!site.file) {
        struct trace trace;
        trace_take(&trace);
        site = trace_site(&trace);
    }
    return site.file || !cuemu_thread.on_device ? site : record_site(0, &running_grid);
}
