// Host functions in a stream.

#include "queue/callback.h"

#include "graph/capture.h"
#include "base/hooks.h"
#include "base/output.h"
#include "base/status.h"

static void run_host_call(const struct cuemu_operation *operation)
{
    const struct cuemu_host_call *call = (const struct cuemu_host_call *)operation;
    cuemu_output_flush();
    CUEMU_HOOK(calls_host());
    if (!cuemu_has_fault())
        call->function(call->data);
}

struct cuemu_host_call cuemu_host_call(cudaHostFn_t function, void *data)
{
    return (struct cuemu_host_call){ { run_host_call, sizeof(struct cuemu_host_call), NULL },
                                     function,
                                     data };
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data)
{
    CUEMU_REQUIRE(function, cudaErrorInvalidValue);
    const struct cuemu_host_call call = cuemu_host_call(function, data);
    return cuemu_enqueue(stream, cudaGraphNodeTypeHost, &call.operation, CUEMU_ASYNCHRONOUS);
}

// The older kind is called after a fault too, and is told of it.
struct callback
{
    struct cuemu_operation operation;
    cudaStreamCallback_t function;
    cudaStream_t stream;
    void *data;
};

static void run_callback(const struct cuemu_operation *operation)
{
    const struct callback *callback = (const struct callback *)operation;
    cuemu_output_flush();
    CUEMU_HOOK(calls_host());
    callback->function(callback->stream, cuemu_notice_fault(), callback->data);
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
