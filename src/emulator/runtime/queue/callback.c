// Host functions in a stream.

#include "queue/callback.h"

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
