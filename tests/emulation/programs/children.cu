// Launches from kernels.

#include "show.h"

__global__ void append(int *value, int digit)
{
    *value = *value * 10 + digit;
}

__global__ void twoInOrder(int *value)
{
    append<<<1, 1>>>(value, 2);
    append<<<1, 1>>>(value, 3);
}

__global__ void parent(int *out)
{
    cudaStream_t stream = nullptr;
    cudaEvent_t event = nullptr;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    cudaEventCreateWithFlags(&event, cudaEventDisableTiming);
    *out = 1;
    append<<<1, 1, 0, cudaStreamTailLaunch>>>(out, 5);
    twoInOrder<<<1, 1>>>(out);
    cudaEventRecord(event, nullptr);
    cudaStreamWaitEvent(stream, event, 0);
    append<<<1, 1, 0, stream>>>(out, 4);
    cudaMemcpyAsync(out + 1, out, sizeof(int), cudaMemcpyDeviceToDevice, stream);
    append<<<1, 1, 0, cudaStreamTailLaunch>>>(out, 6);
    cudaStreamDestroy(stream);
    cudaEventDestroy(event);

    void *memory = nullptr;
    out[2] = cudaMalloc(&memory, 16) == cudaSuccess && cudaFree(memory) == cudaSuccess;
    append<<<1, 2000>>>(out, 9);
    out[3] = cudaGetLastError();
}

__global__ void tree(int *count, int depth)
{
    atomicAdd(count, 1);
    if (depth)
        tree<<<2, 2, 0, cudaStreamFireAndForget>>>(count, depth - 1);
}

__global__ void chain(int *count)
{
    if (++*count < 5000)
        chain<<<1, 1, 0, cudaStreamTailLaunch>>>(count);
}

int main()
{
    const Results<int> results(4);
    parent<<<1, 1>>>(results);
    append<<<1, 1>>>(results, 7);
    results.show("order, copy, heap, bad launch");
    const Results<int> counts(2);
    tree<<<1, 1>>>(counts, 4);
    chain<<<1, 1>>>(counts + 1);
    counts.show("tree, chain");
}
