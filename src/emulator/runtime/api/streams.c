// The calls that wait for streams, and host functions in them.

#include "api/enqueue.h"
#include "base/status.h"
#include "graph/capture.h"
#include "queue/callback.h"

cudaError_t cudaDeviceSynchronize(void)
{
    cuemu_note_context_use();
    CUEMU_TRY(cuemu_check_caller());
    CUEMU_TRY(cuemu_forbid_capture(NULL));
    return cuemu_wait_for_device();
}

static cudaError_t end_with_implicit_waits(cudaStream_t stream, struct cuemu_mark *end)
{
    CUEMU_TRY(cuemu_stream_resolve(&stream));
    CUEMU_TRY(cuemu_forbid_capture(stream));
    CUEMU_TRY(cuemu_check_unsafe_call());
    *end = cuemu_stream_end(stream);
    return cudaSuccess;
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream)
{
    struct cuemu_mark end;
    CUEMU_TRY(end_with_implicit_waits(stream, &end));
    return cuemu_host_wait(end);
}

cudaError_t cudaStreamQuery(cudaStream_t stream)
{
    struct cuemu_mark end;
    CUEMU_TRY(end_with_implicit_waits(stream, &end));
    return cuemu_host_query(end);
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data)
{
    CUEMU_REQUIRE(function, cudaErrorInvalidValue);
    const struct cuemu_host_call call = cuemu_host_call(function, data);
    return cuemu_enqueue(stream, cudaGraphNodeTypeHost, &call.operation, CUEMU_ASYNCHRONOUS);
}

// A callback of cudaStreamAddCallback is called after a fault too, and is given the error.
struct callback
{
    struct cuemu_operation operation;
    cudaStreamCallback_t function;
    cudaStream_t stream;
    void *data;
};

static void call_back(void *argument)
{
    const struct callback *callback = argument;
    callback->function(callback->stream, cuemu_notice_fault(), callback->data);
}

static void run_callback(const struct cuemu_operation *operation)
{
    cuemu_call_host(call_back, (void *)operation);
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t function, void *data,
                                  unsigned flags)
{
    CUEMU_REQUIRE(function && flags == 0, cudaErrorInvalidValue);
    const struct callback callback = {
        { run_callback, sizeof callback, NULL }, function, stream, data
    };
    CUEMU_TRY(cuemu_stream_resolve(&stream));
    CUEMU_TRY(cuemu_forbid_capture(stream));
    return cuemu_enqueue(stream, cudaGraphNodeTypeHost, &callback.operation, CUEMU_ASYNCHRONOUS);
}
