#ifndef CUEMU_STREAM_H
#define CUEMU_STREAM_H

#include "base/eventcount.h"
#include "base/hooks.h"
#include "base/operation.h"

#include <cuemu/abi.h>

// A queue, and the thread that works through it. Streams are reused and never freed.
struct CUstream_st
{
    struct cuemu_operation *first, *last;
    struct cuemu_operation *_Atomic spent; // run, and not yet freed
    _Atomic uint64_t submitted, completed;
    struct cuemu_eventcount has_work, has_progress;
    bool has_thread, is_alive, is_per_thread;
    unsigned flags;
    unsigned reset_count; // of the device, when the stream was created
    int priority;
    unsigned long long id;
    struct CUstream_st *next;
};

extern CUEMU_THREAD_LOCAL bool cuemu_default_is_per_thread;

static inline cudaError_t cuemu_end_per_thread_call(cudaError_t result)
{
    cuemu_default_is_per_thread = false;
    return result;
}

// Makes an API call in which stream 0 is the calling thread's own.
#define CUEMU_PER_THREAD(call) (cuemu_default_is_per_thread = true, cuemu_end_per_thread_call(call))

// Turns a user's handle, which may name a default stream, into a stream.
cudaError_t cuemu_stream_resolve(cudaStream_t *stream);
bool cuemu_is_legacy(cudaStream_t resolved);
void cuemu_stream_set_priority(cudaStream_t resolved, int priority);
// Queues an operation on a resolved stream, which frees it when it has run.
struct cuemu_mark cuemu_stream_submit(cudaStream_t stream, struct cuemu_operation *operation);
// Makes what is queued from now on wait for a mark.
void cuemu_stream_await(cudaStream_t stream, struct cuemu_mark mark);

// Returns the mark at which a resolved stream counts as idle.
struct cuemu_mark cuemu_stream_end(cudaStream_t stream);

// The host's ways to synchronise. They return the sticky error, and flush the kernels' printf.
cudaError_t cuemu_host_wait(struct cuemu_mark mark);
cudaError_t cuemu_host_query(struct cuemu_mark mark);
cudaError_t cuemu_wait_for_device(void);
// Queued work may need the code and the variables of a library that is being unloaded.
void cuemu_wait_before_unloading(void);

#endif
