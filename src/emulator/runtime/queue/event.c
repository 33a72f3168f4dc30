// An event is a mark in a stream, and the time at which the stream got there.

#include "queue/event.h"

#include "base/report.h"
#include "base/status.h"

#include <pthread.h>
#include <stdlib.h>
#include <time.h>

struct recording
{
    struct cuemu_operation operation;
    cudaEvent_t event;
    uint64_t number;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static cudaEvent_t unused;

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *created, unsigned flags)
{
    CUEMU_ENTER();
    if (flags & cudaEventInterprocess)
        return cuemu_refuse("cudaEventInterprocess");
    CUEMU_REQUIRE(created && flags <= (cudaEventBlockingSync | cudaEventDisableTiming),
                  cudaErrorInvalidValue);
    pthread_mutex_lock(&lock);
    cudaEvent_t event = unused ? unused : cuemu_allocated(calloc(1, sizeof *event));
    unused = event->next_unused;
    *event = (struct CUevent_st){ .recordings = event->recordings,
                                  .flags = flags,
                                  .reset_count = cuemu_reset_count(),
                                  .is_alive = true };
    pthread_mutex_unlock(&lock);
    *created = event;
    return cudaSuccess;
}

cudaError_t cudaEventCreate(cudaEvent_t *created)
{
    return cudaEventCreateWithFlags(created, cudaEventDefault);
}

cudaError_t cuemu_event_read(cudaEvent_t event, struct CUevent_st *state)
{
    CUEMU_TRY(cuemu_check_loaded());
    CUEMU_TRY(cuemu_sticky_error());
    CUEMU_REQUIRE(event, cudaErrorInvalidResourceHandle);
    pthread_mutex_lock(&lock);
    *state = *event;
    pthread_mutex_unlock(&lock);
    CUEMU_REQUIRE(state->is_alive, cudaErrorInvalidResourceHandle);
    CUEMU_REQUIRE(state->reset_count == cuemu_reset_count(), cudaErrorContextIsDestroyed);
    return cudaSuccess;
}

static void run_recording(const struct cuemu_operation *operation)
{
    const struct recording *recording = (const struct recording *)operation;
    pthread_mutex_lock(&lock);
    if (recording->number == recording->event->recordings)
        clock_gettime(CLOCK_MONOTONIC, &recording->event->time);
    pthread_mutex_unlock(&lock);
}

void cuemu_event_record(cudaEvent_t event, cudaStream_t stream)
{
    pthread_mutex_lock(&lock);
    const struct recording recording = { { run_recording, sizeof recording, NULL },
                                         event,
                                         ++event->recordings };
    pthread_mutex_unlock(&lock);

    const struct cuemu_mark mark =
            cuemu_stream_submit(stream, cuemu_operation_copy(&recording.operation));
    pthread_mutex_lock(&lock);
    if (recording.number == event->recordings)
        event->mark = mark;
    pthread_mutex_unlock(&lock);
}

void cuemu_event_destroy(cudaEvent_t event)
{
    pthread_mutex_lock(&lock);
    event->is_alive = false;
    event->next_unused = unused;
    unused = event;
    pthread_mutex_unlock(&lock);
}

static cudaError_t read_time(cudaEvent_t event, struct timespec *time)
{
    struct CUevent_st state;
    CUEMU_TRY(cuemu_event_read(event, &state));
    CUEMU_REQUIRE(state.mark.stream && !(state.flags & cudaEventDisableTiming),
                  cudaErrorInvalidResourceHandle);
    CUEMU_TRY(cuemu_host_query(state.mark));
    CUEMU_TRY(cuemu_event_read(event, &state));
    *time = state.time;
    return cudaSuccess;
}

cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end)
{
    struct timespec from;
    struct timespec to;
    CUEMU_REQUIRE(milliseconds, cudaErrorInvalidValue);
    CUEMU_TRY(read_time(start, &from));
    CUEMU_TRY(read_time(end, &to));
    *milliseconds = (float)((double)(to.tv_sec - from.tv_sec) * 1e3
                            + (double)(to.tv_nsec - from.tv_nsec) / 1e6);
    return cudaSuccess;
}
