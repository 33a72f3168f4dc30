// Host functions in a stream.

#include "queue/callback.h"

#include "base/hooks.h"
#include "base/output.h"
#include "base/status.h"
#include "memory/isolation.h"

#include <pthread.h>

void cuemu_call_host(cudaHostFn_t function, void *data)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    cuemu_output_flush();
    CUEMU_HOOK(calls_host());
    cuemu_isolation_leave_device();
    cuemu_isolation_restore();
    cuemu_thread_role = CUEMU_HOST_FUNCTION;
    function(data);
    cuemu_thread_role = CUEMU_STREAM_THREAD;
    cuemu_isolation_enter_device();
    pthread_mutex_unlock(&lock);
}

static void run_host_call(const struct cuemu_operation *operation)
{
    const struct cuemu_host_call *call = (const struct cuemu_host_call *)operation;
    if (!cuemu_has_fault())
        cuemu_call_host(call->function, call->data);
}

struct cuemu_host_call cuemu_host_call(cudaHostFn_t function, void *data)
{
    return (struct cuemu_host_call){ { run_host_call, sizeof(struct cuemu_host_call), NULL },
                                     function,
                                     data };
}
