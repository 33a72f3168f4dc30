#include "api/enqueue.h"

#include "base/status.h"
#include "exec/children.h"
#include "graph/capture.h"
#include "memory/allocation.h"

#include <stdlib.h>

// CUDA stages an upload from pageable memory of up to this size, and returns without waiting.
enum { STAGING_LIMIT = 64 * 1024 };

cudaError_t cuemu_hand_over(cudaStream_t stream, enum cudaGraphNodeType type,
                            struct cuemu_operation *operation, enum cuemu_waiting waiting)
{
    if (cuemu_thread.on_device) {
        cuemu_add_child(stream, operation);
        return cudaSuccess;
    }
    const cudaError_t status = cuemu_stream_resolve(&stream);
    if (status != cudaSuccess) {
        free(operation);
        return cuemu_result(status);
    }
    if (cuemu_is_captured(stream))
        return cuemu_capture_task(stream,
                                  (struct cuemu_task){ .type = type, .operation = operation });
    const struct cuemu_mark end = cuemu_stream_submit(stream, operation);
    return waiting == CUEMU_SYNCHRONOUS ? cuemu_host_wait(end) : cudaSuccess;
}

cudaError_t cuemu_enqueue(cudaStream_t stream, enum cudaGraphNodeType type,
                          const struct cuemu_operation *operation, enum cuemu_waiting waiting)
{
    return cuemu_hand_over(stream, type, cuemu_operation_copy(operation), waiting);
}

// The host may reuse pageable memory as soon as the call returns, and is not held up by a copy that
// stays on the device.
cudaError_t cuemu_copy_submit(const struct cuemu_copy *copy, cudaStream_t stream,
                              enum cuemu_waiting waiting)
{
    const enum cudaMemoryType to = cuemu_allocation_find(copy->to.start).type;
    const enum cudaMemoryType from = cuemu_allocation_find(copy->from.start).type;
    if (waiting == CUEMU_ASYNCHRONOUS && from == cudaMemoryTypeUnregistered
        && to == cudaMemoryTypeDevice && cuemu_copy_size(copy) <= STAGING_LIMIT
        && !cuemu_thread.on_device) {
        CUEMU_TRY(cuemu_stream_resolve(&stream));
        if (!cuemu_is_captured(stream))
            return cuemu_hand_over(stream, cudaGraphNodeTypeMemcpy, cuemu_copy_stage(copy),
                                   waiting);
    }
    if (to == cudaMemoryTypeUnregistered || from == cudaMemoryTypeUnregistered)
        waiting = CUEMU_SYNCHRONOUS;
    else if (to == cudaMemoryTypeDevice && from == cudaMemoryTypeDevice)
        waiting = CUEMU_ASYNCHRONOUS;
    return cuemu_enqueue(stream, cudaGraphNodeTypeMemcpy, &copy->operation, waiting);
}
