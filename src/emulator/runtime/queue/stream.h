#ifndef CUEMU_STREAM_H
#define CUEMU_STREAM_H

#include "base/eventcount.h"

#include <cuemu/abi.h>

// The first member of everything that a stream can do. An operation is one block of bytes with no
// pointer into itself, so it can be copied, and run any number of times.
struct cuemu_operation
{
    void (*run)(const struct cuemu_operation *operation);
    size_t size; // of the whole
    struct cuemu_operation *next;
};

// A queue, and the thread that works through it. Streams are reused and never freed.
struct CUstream_st
{
    struct cuemu_operation *first, *last;
    _Atomic uint64_t submitted, completed;
    struct cuemu_bell has_work, has_progress;
    bool has_thread, is_alive, is_per_thread;
    unsigned flags;
    int priority;
    unsigned long long id;
    struct cuemu_stream_history *history; // the checker's
    struct CUstream_st *next;
};

// A point in a stream: the end of its first count operations. With no stream, it is long past.
struct cuemu_mark
{
    cudaStream_t stream;
    uint64_t count;
};

struct cuemu_operation *cuemu_operation_allocate(size_t size);
struct cuemu_operation *cuemu_operation_copy(const struct cuemu_operation *operation);

// Turns a user's handle, which may name a default stream, into a stream.
cudaError_t cuemu_stream_resolve(cudaStream_t *stream);
bool cuemu_is_legacy(cudaStream_t resolved);
// Queues an operation on a resolved stream, which frees it when it has run.
struct cuemu_mark cuemu_stream_submit(cudaStream_t stream, struct cuemu_operation *operation);
// Makes what is queued from now on wait for a mark.
void cuemu_stream_await(cudaStream_t stream, struct cuemu_mark mark);

enum cuemu_waiting { CUEMU_ASYNCHRONOUS, CUEMU_SYNCHRONOUS };

// The end of most API calls: resolves a handle and queues a copy of the operation. In a capture
// that becomes a node of the type, and in a kernel a child.
cudaError_t cuemu_enqueue(cudaStream_t stream, enum cudaGraphNodeType type,
                          const struct cuemu_operation *operation, enum cuemu_waiting waiting);
// The same for an operation that is allocated already. It is taken over, even on an error.
cudaError_t cuemu_hand_over(cudaStream_t stream, enum cudaGraphNodeType type,
                            struct cuemu_operation *operation, enum cuemu_waiting waiting);

// The host's ways to learn that work is done. They give the sticky error, and flush printf.
cudaError_t cuemu_host_wait(struct cuemu_mark mark);
cudaError_t cuemu_host_query(struct cuemu_mark mark);
cudaError_t cuemu_wait_for_device(void);

void cuemu_streams_reset(void);

#endif
