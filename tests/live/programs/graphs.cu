// Each way to make or change a graph has a kernel write a thousand and a number.
#include "frame.h"

enum { Count = 6 };

__global__ void put(int *out, int number)
{
    *out = 1000 + number;
}

static cudaGraph_t captured(cudaStream_t stream, int *out, int number)
{
    cudaGraph_t graph = nullptr;
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    put<<<1, 1, 0, stream>>>(out, number);
    CHECK(cudaStreamEndCapture(stream, &graph));
    return graph;
}

static cudaGraphExec_t instantiated(cudaGraph_t graph)
{
    cudaGraphExec_t exec = nullptr;
    CHECK(cudaGraphInstantiate(&exec, graph, 0));
    CHECK(cudaGraphDestroy(graph));
    return exec;
}

// Its node is given the number 1 after it was instantiated.
static cudaGraphExec_t with_changed_node(int *out)
{
    int number = 99;
    void *arguments[] = { &out, &number };
    const cudaKernelNodeParams launch = {
        reinterpret_cast<void *>(put), 1, 1, 0, arguments, nullptr
    };
    cudaGraph_t graph = nullptr;
    cudaGraphNode_t node = nullptr;
    cudaGraphExec_t exec = nullptr;
    CHECK(cudaGraphCreate(&graph, 0));
    CHECK(cudaGraphAddKernelNode(&node, graph, nullptr, 0, &launch));
    CHECK(cudaGraphInstantiate(&exec, graph, 0));
    number = 1;
    CHECK(cudaGraphExecKernelNodeSetParams(exec, node, &launch));
    return exec;
}

static cudaGraphExec_t with_child(cudaGraph_t child)
{
    cudaGraph_t graph = nullptr;
    cudaGraphNode_t node = nullptr;
    CHECK(cudaGraphCreate(&graph, 0));
    CHECK(cudaGraphAddChildGraphNode(&node, graph, nullptr, 0, child));
    return instantiated(graph);
}

static cudaGraphExec_t with_allocation(cudaStream_t stream, int *out)
{
    cudaGraph_t graph = nullptr;
    int *temporary = nullptr;
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
#ifndef QMAKE_CUDA_EMULATION
    CHECK(cudaMallocAsync(&temporary, sizeof(int), stream));
#endif
    put<<<1, 1, 0, stream>>>(out, 5);
    if (temporary)
        CHECK(cudaFreeAsync(temporary, stream));
    CHECK(cudaStreamEndCapture(stream, &graph));
    return instantiated(graph);
}

std::vector<int> frame()
{
    static int *out = zeroed(Count);
    static cudaStream_t stream;
    if (!stream)
        CHECK(cudaStreamCreate(&stream));
    static const cudaGraphExec_t lasting[] = { instantiated(captured(stream, out, 0)),
                                               with_changed_node(out + 1),
                                               with_child(captured(stream, out + 2, 2)),
                                               instantiated(captured(stream, out + 3, 99)),
                                               with_allocation(stream, out + 5) };
    cudaGraph_t update = captured(stream, out + 3, 3);
    cudaGraphExecUpdateResultInfo outcome;
    CHECK(cudaGraphExecUpdate(lasting[3], update, &outcome));
    CHECK(cudaGraphDestroy(update));
    for (cudaGraphExec_t exec : lasting)
        CHECK(cudaGraphLaunch(exec, stream));

    cudaGraphExec_t fresh = instantiated(captured(stream, out + 4, 4));
    CHECK(cudaGraphLaunch(fresh, stream));
    CHECK(cudaGraphExecDestroy(fresh));
    return fetched(out, Count);
}
