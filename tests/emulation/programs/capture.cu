// Stream capture, what it forbids, and stream-ordered allocation.

#include "show.h"

__global__ void add(int *value, int amount)
{
    atomicAdd(value, amount);
}

static cudaStream_t first, second;
static cudaEvent_t event;

static void showForkAndJoin()
{
    const Results<int> results(2);
    int *scratch = nullptr;
    cudaGraph_t graph = nullptr;
    SHOW(cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal));
    SHOW(cudaMallocAsync(&scratch, sizeof(int), first));
    SHOW(cudaMemsetAsync(scratch, 0, sizeof(int), first));
    SHOW(cudaEventRecord(event, first));
    SHOW(cudaStreamWaitEvent(second, event));
    add<<<1, 2, 0, first>>>(scratch, 10);
    add<<<1, 3, 0, second>>>(scratch, 100);
    cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
    SHOW(cudaStreamIsCapturing(second, &status));
    cudaEventRecord(event, second);
    cudaStreamWaitEvent(first, event);
    SHOW(cudaMemcpyAsync(results, scratch, sizeof(int), cudaMemcpyDefault, first));
    SHOW(cudaFreeAsync(scratch, first));
    const cudaHostFn_t countCall = [](void *count) { ++*static_cast<int *>(count); };
    SHOW(cudaLaunchHostFunc(first, countCall, results + 1));
    SHOW(cudaStreamEndCapture(first, &graph));
    results.show("nothing has run");

    cudaGraphNode_t nodes[9];
    size_t count = 9, edges = 0;
    cudaGraphGetNodes(graph, nodes, &count);
    cudaGraphGetEdges(graph, nullptr, nullptr, nullptr, &edges);
    printf("status %d, %zu edges, types", status, edges);
    for (size_t i = 0; i < count; ++i) {
        cudaGraphNodeType type = cudaGraphNodeTypeCount;
        cudaGraphNodeGetType(nodes[i], &type);
        printf(" %d", type);
    }
    printf("\n");
    cudaGraphExec_t exec = nullptr;
    SHOW(cudaGraphInstantiate(&exec, graph));
    SHOW(cudaGraphLaunch(exec, first));
    SHOW(cudaGraphLaunch(exec, second));
    results.show("launched twice");
}

// Events that are nodes of the graph, in a capture that is added to a graph and steered by hand.
static void showEventNodes()
{
    const Results<int> results(2);
    cudaGraph_t graph = nullptr;
    cudaGraphNode_t root = nullptr;
    cudaEvent_t ready = nullptr, done = nullptr;
    cudaEventCreate(&ready);
    cudaEventCreate(&done);
    cudaGraphCreate(&graph, 0);
    cudaGraphAddEmptyNode(&root, graph, nullptr, 0);
    SHOW(cudaEventRecordWithFlags(done, first, cudaEventRecordExternal));
    SHOW(cudaStreamBeginCaptureToGraph(first, graph, &root, nullptr, 1,
                                       cudaStreamCaptureModeGlobal));
    SHOW(cudaStreamWaitEvent(first, ready, cudaEventWaitExternal));
    cudaMemcpyAsync(results + 1, results, sizeof(int), cudaMemcpyDefault, first);
    SHOW(cudaStreamUpdateCaptureDependencies(first, &root, nullptr, 1));
    cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
    size_t frontier = 0;
    cudaStreamGetCaptureInfo(first, &status, nullptr, nullptr, nullptr, nullptr, &frontier);
    SHOW(cudaEventRecordWithFlags(done, first, cudaEventRecordExternal));
    SHOW(cudaStreamEndCapture(first, &graph));
    cudaGraphExec_t exec = nullptr;
    cudaGraphInstantiate(&exec, graph);
    add<<<64, 64, 0, second>>>(results, 1);
    cudaEventRecord(ready, second);
    cudaGraphLaunch(exec, first);
    SHOW(cudaEventSynchronize(done));
    printf("frontier %zu, copied %d\n", frontier, results[1]);
}

#define SHOW_IN_CAPTURE(mode, ...)                                        \
  do {                                                                    \
    cudaGraph_t graph = nullptr;                                          \
    cudaStreamBeginCapture(first, cudaStreamCaptureMode##mode);           \
    SHOW(__VA_ARGS__);                                                    \
    show_status("    then the end", cudaStreamEndCapture(first, &graph)); \
  } while (0)

static cudaError_t forkTo(cudaStream_t stream)
{
    cudaEventRecord(event, first);
    return cudaStreamWaitEvent(stream, event);
}

static void showErrors()
{
    const Results<int> results(1);
    void *memory = nullptr;
    cudaGraph_t none = nullptr;
    cudaGraphExec_t exec = nullptr;
    cudaEvent_t outside = nullptr;
    cudaEventCreate(&outside);
    cudaEventRecord(outside, second);
    SHOW(cudaStreamBeginCapture(nullptr, cudaStreamCaptureModeGlobal));
    SHOW(cudaStreamEndCapture(first, &none));
    cudaGraphCreate(&none, 0);
    cudaGraphInstantiate(&exec, none);
    SHOW_IN_CAPTURE(Global, cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal));
    SHOW_IN_CAPTURE(Global, cudaMalloc(&memory, 4));
    SHOW_IN_CAPTURE(Relaxed, cudaMalloc(&memory, 4));
    SHOW_IN_CAPTURE(Global, cudaFree(memory));
    SHOW_IN_CAPTURE(Relaxed, cudaDeviceSynchronize());
    SHOW_IN_CAPTURE(Global, cudaStreamSynchronize(first));
    SHOW_IN_CAPTURE(Global, cudaStreamSynchronize(second));
    SHOW_IN_CAPTURE(Global, cudaEventSynchronize(outside));
    SHOW_IN_CAPTURE(Global, cudaMemcpy(results, &none, 4, cudaMemcpyDefault));
    SHOW_IN_CAPTURE(Global, (add<<<1, 1>>>(results, 1), cudaGetLastError()));
    SHOW_IN_CAPTURE(Global, cudaStreamWaitEvent(first, outside));
    SHOW_IN_CAPTURE(Global, cudaStreamQuery(second));
    SHOW_IN_CAPTURE(Global, cudaEventQuery(outside));
    SHOW_IN_CAPTURE(Global, forkTo(second));
    SHOW_IN_CAPTURE(Global, cudaGraphLaunch(exec, first));
    SHOW_IN_CAPTURE(Global, (cudaEventRecord(event, first), cudaEventQuery(event)));
    SHOW_IN_CAPTURE(Global, (forkTo(second), cudaMemsetAsync(results, 0, 4, second)));
    SHOW_IN_CAPTURE(Global, (forkTo(second), cudaStreamEndCapture(second, &none)));
    SHOW_IN_CAPTURE(Global, (cudaStreamQuery(first), cudaMemsetAsync(results, 0, 4, first)));
}

static void showUse(cudaMemPool_t pool)
{
    uint64_t now = 0, most = 0;
    finish();
    cudaMemPoolGetAttribute(pool, cudaMemPoolAttrUsedMemCurrent, &now);
    cudaMemPoolGetAttribute(pool, cudaMemPoolAttrUsedMemHigh, &most);
    printf("used %d, at most %d\n", int(now), int(most));
}

static void showPools()
{
    cudaMemPoolProps properties = {};
    properties.allocType = cudaMemAllocationTypePinned;
    properties.location.type = cudaMemLocationTypeDevice;
    cudaMemPool_t pool = nullptr;
    int *one = nullptr, *other = nullptr;
    SHOW(cudaMemPoolCreate(&pool, &properties));
    SHOW(cudaDeviceSetMemPool(0, pool));
    SHOW(cudaMallocAsync(&one, 1024, first));
    SHOW(cudaMallocFromPoolAsync(&other, 4096, pool, first));
    showUse(pool);
    const Results<int> results(1);
    cudaMemsetAsync(one, 0, 4, first);
    add<<<8, 32, 0, first>>>(one, 2);
    cudaMemcpyAsync(results, one, 4, cudaMemcpyDefault, first);
    SHOW(cudaFreeAsync(one, first));
    results.show("used before it was freed");
    showUse(pool);
    SHOW(cudaFree(other));
    SHOW(cudaMemPoolDestroy(pool));
    SHOW(cudaDeviceGetMemPool(&pool, 0));
    SHOW(cudaMemPoolDestroy(pool));
    cudaMalloc(&one, 4);
    SHOW(cudaFreeAsync(one, first));
}

int main()
{
    cudaStreamCreate(&first);
    cudaStreamCreate(&second);
    cudaEventCreate(&event);
    showForkAndJoin();
    showEventNodes();
    showErrors();
    showPools();
}
