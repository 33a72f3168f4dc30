// Streams. Each runs its operations in order on a thread of its own, and waits for another stream
// by running an operation that blocks. The legacy default stream's rules are such waits.

#include "queue/stream.h"

#include "base/output.h"
#include "base/report.h"
#include "base/status.h"
#include "base/threads.h"
#include "memory/isolation.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    // The host waits when it is this far ahead, as it does for a GPU, so that memory is bounded.
    QUEUE_LIMIT = 4096,
    LARGEST_KEPT = 512,
    LEAST_PRIORITY = 0,
    GREATEST_PRIORITY = -5
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct CUstream_st legacy = { .is_alive = true, .id = 1 }; // heads the list of streams
static bool launches_block;
CUEMU_THREAD_LOCAL bool cuemu_default_is_per_thread;

__attribute__((constructor)) static void read_environment(void)
{
    const char *blocking = getenv("CUDA_LAUNCH_BLOCKING");
    launches_block = blocking && strcmp(blocking, "1") == 0;
}

static bool is_reached(struct cuemu_mark mark)
{
    return !mark.stream || mark.stream->completed >= mark.count;
}

static void wait_for(struct cuemu_mark mark)
{
    if (mark.stream)
        CUEMU_WAIT_UNTIL(&mark.stream->has_progress, is_reached(mark));
}

static struct cuemu_mark end_of(cudaStream_t stream)
{
    return (struct cuemu_mark){ stream, stream->submitted };
}

// The next thread that submits frees the operation, since freeing it on the stream's thread would
// contend for the heap and double the cost of a launch.
static void retire(cudaStream_t stream, struct cuemu_operation *operation)
{
    if (operation->size > LARGEST_KEPT) {
        free(operation);
        return;
    }
    operation->next = stream->spent;
    while (!atomic_compare_exchange_weak(&stream->spent, &operation->next, operation)) { }
}

static void free_spent(cudaStream_t stream)
{
    for (struct cuemu_operation *it = atomic_exchange(&stream->spent, NULL), *next; it; it = next) {
        next = it->next;
        free(it);
    }
}

static void *run_stream(void *argument)
{
    cudaStream_t stream = argument;
    cuemu_thread_role = CUEMU_STREAM_THREAD;
    for (;;) {
        CUEMU_WAIT_UNTIL(&stream->has_work, stream->completed < stream->submitted);
        pthread_mutex_lock(&lock);
        struct cuemu_operation *next = stream->first;
        stream->first = NULL;
        pthread_mutex_unlock(&lock);

        for (struct cuemu_operation *operation = next; operation; operation = next) {
            next = operation->next;
            CUEMU_HOOK(operation_begins((struct cuemu_mark){ stream, stream->completed + 1 }));
            cuemu_isolation_enter_device();
            operation->run(operation);
            cuemu_isolation_idle_device();
            CUEMU_HOOK(operation_ends());
            retire(stream, operation);
            ++stream->completed;
            cuemu_notify(&stream->has_progress);
        }
    }
    return NULL;
}

static void append(cudaStream_t stream, struct cuemu_operation *operation)
{
    CUEMU_HOOK(submitted((struct cuemu_mark){ stream, stream->submitted + 1 }));
    operation->next = NULL;
    *(stream->first ? &stream->last->next : &stream->first) = operation;
    stream->last = operation;
    if (!stream->has_thread)
        cuemu_start_thread(run_stream, stream);
    stream->has_thread = true;
    ++stream->submitted;
    cuemu_notify(&stream->has_work);
}

struct wait
{
    struct cuemu_operation operation;
    struct cuemu_mark mark;
};

static void run_wait(const struct cuemu_operation *operation)
{
    wait_for(((const struct wait *)operation)->mark);
}

static void append_wait(cudaStream_t stream, struct cuemu_mark mark)
{
    const struct wait wait = { { run_wait, sizeof wait, NULL }, mark };
    CUEMU_HOOK(stream_waits(end_of(stream), mark));
    if (!is_reached(mark))
        append(stream, cuemu_operation_copy(&wait.operation));
}

static void append_implicit_waits(cudaStream_t stream)
{
    if (stream == &legacy) {
        for (cudaStream_t other = legacy.next; other; other = other->next) {
            if (!(other->flags & cudaStreamNonBlocking))
                append_wait(stream, end_of(other));
        }
    } else if (!(stream->flags & cudaStreamNonBlocking)) {
        append_wait(stream, end_of(&legacy));
    }
}

void cuemu_stream_await(cudaStream_t stream, struct cuemu_mark mark)
{
    pthread_mutex_lock(&lock);
    append_wait(stream, mark);
    pthread_mutex_unlock(&lock);
}

struct cuemu_mark cuemu_stream_submit(cudaStream_t stream, struct cuemu_operation *operation)
{
    pthread_mutex_lock(&lock);
    append_implicit_waits(stream);
    append(stream, operation);
    const struct cuemu_mark end = end_of(stream);
    pthread_mutex_unlock(&lock);
    free_spent(stream);

    if (cuemu_thread_role != CUEMU_HOST_THREAD || cuemu_thread.on_device)
        return end;
    CUEMU_HOOK(queued());
    if (launches_block) {
        wait_for(end);
        CUEMU_HOOK(host_waited(end));
    } else if (end.count - stream->completed > QUEUE_LIMIT) {
        wait_for((struct cuemu_mark){ stream, end.count - QUEUE_LIMIT / 2 });
    }
    return end;
}

struct cuemu_mark cuemu_stream_end(cudaStream_t stream)
{
    pthread_mutex_lock(&lock);
    if (stream == &legacy)
        append_implicit_waits(stream);
    const struct cuemu_mark end = end_of(stream);
    pthread_mutex_unlock(&lock);
    return end;
}

cudaError_t cuemu_host_wait(struct cuemu_mark mark)
{
    // A kernel or a host function might be waiting for itself, and a forked child has no streams.
    CUEMU_REQUIRE(!cuemu_thread.on_device, cudaErrorNotPermitted);
    if (!is_reached(mark) && (cuemu_thread_role != CUEMU_HOST_THREAD || cuemu_is_forked()))
        return cuemu_result(cuemu_is_forked() ? cudaErrorInitializationError
                                              : cudaErrorNotPermitted);
    wait_for(mark);
    cuemu_isolation_restore();
    CUEMU_HOOK(host_waited(mark));
    cuemu_output_flush();
    return cuemu_result(cuemu_notice_fault());
}

cudaError_t cuemu_host_query(struct cuemu_mark mark)
{
    return is_reached(mark) ? cuemu_host_wait(mark) : cudaErrorNotReady;
}

cudaError_t cuemu_wait_for_device(void)
{
    // Streams are only ever added to the list, and right after its head.
    pthread_mutex_lock(&lock);
    cudaStream_t others = legacy.next;
    pthread_mutex_unlock(&lock);
    for (; others; others = others->next)
        cuemu_host_wait(end_of(others));
    return cuemu_host_wait(end_of(&legacy));
}

// At the program's exit nothing is unmapped, so this does not wait for a kernel that may never end.
void cuemu_wait_before_unloading(void)
{
    if (!cuemu_is_started() || cuemu_check_caller() != cudaSuccess)
        return;
    const cudaError_t last_error = cudaPeekAtLastError();
    cuemu_wait_for_device();
    cuemu_keep_error(last_error);
}

cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest)
{
    CUEMU_ENTER();
    if (least)
        *least = LEAST_PRIORITY;
    if (greatest)
        *greatest = GREATEST_PRIORITY;
    return cudaSuccess;
}

void cuemu_stream_set_priority(cudaStream_t resolved, int priority)
{
    resolved->priority = MIN(MAX(priority, GREATEST_PRIORITY), LEAST_PRIORITY);
}

// A reset ends all streams but the default ones.
static unsigned resets_since_creation(cudaStream_t stream)
{
    return stream == &legacy || stream->is_per_thread ? 0
                                                      : cuemu_reset_count() - stream->reset_count;
}

// Streams that the last reset destroyed are not reused, so that a use of their handles is noticed.
static bool is_reusable(cudaStream_t stream)
{
    return (!stream->is_alive || resets_since_creation(stream) > 1) && is_reached(end_of(stream));
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *created, unsigned flags, int priority)
{
    static unsigned long long last_id = 1;
    CUEMU_ENTER();
    CUEMU_REQUIRE(created && flags <= cudaStreamNonBlocking, cudaErrorInvalidValue);
    pthread_mutex_lock(&lock);
    cudaStream_t stream = legacy.next;
    while (stream && !is_reusable(stream))
        stream = stream->next;
    if (!stream) {
        stream = cuemu_allocated(calloc(1, sizeof *stream));
        stream->next = legacy.next;
        legacy.next = stream;
    }
    stream->is_alive = true;
    stream->is_per_thread = false;
    stream->flags = flags;
    stream->reset_count = cuemu_reset_count();
    cuemu_stream_set_priority(stream, priority);
    stream->id = ++last_id;
    pthread_mutex_unlock(&lock);
    *created = stream;
    return cudaSuccess;
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *created, unsigned flags)
{
    return cudaStreamCreateWithPriority(created, flags, LEAST_PRIORITY);
}

cudaError_t cudaStreamCreate(cudaStream_t *created)
{
    return cudaStreamCreateWithFlags(created, cudaStreamDefault);
}

static bool is_default(cudaStream_t stream)
{
    return !stream || stream == cudaStreamLegacy || stream == cudaStreamPerThread;
}

static pthread_key_t own_stream_key;

static void destroy_own_stream(void *stream)
{
    cudaStreamDestroy(stream);
}

__attribute__((constructor)) static void create_own_stream_key(void)
{
    pthread_key_create(&own_stream_key, destroy_own_stream);
}

cudaError_t cuemu_stream_resolve(cudaStream_t *stream)
{
    CUEMU_ENTER();
    if (*stream == cudaStreamPerThread || (!*stream && cuemu_default_is_per_thread)) {
        *stream = pthread_getspecific(own_stream_key);
        if (!*stream) {
            CUEMU_TRY(cudaStreamCreate(stream));
            (*stream)->is_per_thread = true;
            pthread_setspecific(own_stream_key, *stream);
        }
    } else if (is_default(*stream)) {
        *stream = &legacy;
    }
    CUEMU_REQUIRE((*stream)->is_alive, cudaErrorInvalidResourceHandle);
    CUEMU_REQUIRE(!resets_since_creation(*stream), cudaErrorDeviceUninitialized);
    return cudaSuccess;
}

bool cuemu_is_legacy(cudaStream_t resolved)
{
    return resolved == &legacy;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream)
{
    CUEMU_ENTER();
    CUEMU_REQUIRE(!is_default(stream), cudaErrorInvalidResourceHandle);
    CUEMU_TRY(cuemu_stream_resolve(&stream));
    pthread_mutex_lock(&lock);
    stream->is_alive = false;
    pthread_mutex_unlock(&lock);
    return cudaSuccess;
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned *flags)
{
    CUEMU_TRY(cuemu_stream_resolve(&stream));
    CUEMU_REQUIRE(flags, cudaErrorInvalidValue);
    *flags = stream->flags;
    return cudaSuccess;
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int *priority)
{
    CUEMU_TRY(cuemu_stream_resolve(&stream));
    CUEMU_REQUIRE(priority, cudaErrorInvalidValue);
    *priority = stream->priority;
    return cudaSuccess;
}

cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long *id)
{
    CUEMU_TRY(cuemu_stream_resolve(&stream));
    CUEMU_REQUIRE(id, cudaErrorInvalidValue);
    *id = stream->id;
    return cudaSuccess;
}
