// The calls on events that a capture takes part in.

#include "base/status.h"
#include "graph/capture.h"
#include "queue/event.h"

cudaError_t cudaEventDestroy(cudaEvent_t event)
{
    CUEMU_ENTER();
    struct CUevent_st state;
    CUEMU_TRY(cuemu_event_read(event, &state));
    cuemu_capture_forget(event);
    cuemu_event_destroy(event);
    return cudaSuccess;
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned flags)
{
    CUEMU_ENTER();
    struct CUevent_st state;
    CUEMU_TRY(cuemu_event_read(event, &state));
    // A kernel's children run in the order of their calls.
    if (cuemu_thread.on_device)
        return cudaSuccess;
    CUEMU_TRY(cuemu_stream_resolve(&stream));
    CUEMU_REQUIRE(flags <= cudaEventRecordExternal, cudaErrorInvalidValue);
    if (cuemu_is_captured(stream)) {
        const struct cuemu_task task = { .type = cudaGraphNodeTypeEventRecord, .event = event };
        return flags ? cuemu_capture_task(stream, task) : cuemu_capture_record(stream, event);
    }
    CUEMU_REQUIRE(!flags, cudaErrorIllegalState);
    cuemu_capture_forget(event);
    cuemu_event_record(event, stream);
    return cudaSuccess;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream)
{
    return cudaEventRecordWithFlags(event, stream, cudaEventRecordDefault);
}

cudaError_t cudaEventQuery(cudaEvent_t event)
{
    struct CUevent_st state;
    CUEMU_TRY(cuemu_event_read(event, &state));
    CUEMU_TRY(cuemu_check_event_wait(event));
    return cuemu_host_query(state.mark);
}

cudaError_t cudaEventSynchronize(cudaEvent_t event)
{
    struct CUevent_st state;
    CUEMU_TRY(cuemu_event_read(event, &state));
    CUEMU_TRY(cuemu_check_event_wait(event));
    return cuemu_host_wait(state.mark);
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags)
{
    struct CUevent_st state;
    if (!cuemu_thread.on_device)
        CUEMU_TRY(cuemu_stream_resolve(&stream));
    CUEMU_TRY(cuemu_event_read(event, &state));
    if (cuemu_thread.on_device)
        return cudaSuccess;
    CUEMU_REQUIRE(flags <= cudaEventWaitExternal, cudaErrorInvalidValue);
    const bool is_captured = cuemu_is_captured(stream);
    if (flags && is_captured)
        return cuemu_capture_task(
                stream, (struct cuemu_task){ .type = cudaGraphNodeTypeWaitEvent, .event = event });
    CUEMU_REQUIRE(!flags, cudaErrorIllegalState);
    if (cuemu_is_captured_event(event) || (is_captured && state.mark.stream))
        return cuemu_capture_wait(stream, event);
    cuemu_stream_await(stream, state.mark);
    return cudaSuccess;
}
