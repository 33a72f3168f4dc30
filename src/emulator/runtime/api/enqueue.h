// Where the work that a call asks for goes: to its stream, a capture, or a kernel's children.

#ifndef CUEMU_ENQUEUE_H
#define CUEMU_ENQUEUE_H

#include "memory/copy.h"
#include "queue/stream.h"

enum cuemu_waiting { CUEMU_ASYNCHRONOUS, CUEMU_SYNCHRONOUS };

// The end of most API calls: resolves a handle and queues a copy of the operation. In a capture
// that becomes a node of the type, and in a kernel a child.
cudaError_t cuemu_enqueue(cudaStream_t stream, enum cudaGraphNodeType type,
                          const struct cuemu_operation *operation, enum cuemu_waiting waiting);
// Like cuemu_enqueue, but takes ownership of an allocated operation, even on an error.
cudaError_t cuemu_hand_over(cudaStream_t stream, enum cudaGraphNodeType type,
                            struct cuemu_operation *operation, enum cuemu_waiting waiting);

// Queues a copy, and waits for it where CUDA would.
cudaError_t cuemu_copy_submit(const struct cuemu_copy *copy, cudaStream_t stream,
                              enum cuemu_waiting waiting);

#endif
