#ifndef CUEMU_CALLBACK_H
#define CUEMU_CALLBACK_H

#include "queue/stream.h"

struct cuemu_host_call
{
    struct cuemu_operation operation;
    cudaHostFn_t function;
    void *data;
};

struct cuemu_host_call cuemu_host_call(cudaHostFn_t function, void *data);
// On a stream's thread. As on a GPU, the host functions of all streams take turns.
void cuemu_call_host(cudaHostFn_t function, void *data);

#endif
