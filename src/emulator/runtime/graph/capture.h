#ifndef CUEMU_CAPTURE_H
#define CUEMU_CAPTURE_H

#include "graph/graph.h"

// All streams here are resolved. An error invalidates the capture, as it does in CUDA.

// Whether work for a stream must go to cuemu_capture_task and cannot be queued.
bool cuemu_is_captured(cudaStream_t stream);
// Takes ownership of the task.
cudaError_t cuemu_capture_task(cudaStream_t stream, struct cuemu_task task);

// Whether an event was last recorded in a capture that is still open.
bool cuemu_is_captured_event(cudaEvent_t event);
void cuemu_capture_forget(cudaEvent_t event);
cudaError_t cuemu_capture_record(cudaStream_t stream, cudaEvent_t event);
cudaError_t cuemu_capture_wait(cudaStream_t stream, cudaEvent_t event);
cudaError_t cuemu_check_event_wait(cudaEvent_t event);

// For calls that cannot be captured. The stream is null for a call that concerns all streams.
cudaError_t cuemu_forbid_capture(cudaStream_t stream);
// For calls like cudaMalloc, which the mode of a capture may allow.
cudaError_t cuemu_check_unsafe_call(void);

#endif
