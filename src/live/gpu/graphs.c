// A graph always names the kernels that the program knows. An executable graph gets the current
// ones as it is launched, node by node, so whatever else the program has changed in it stays.
#include "nodes.h"

#include <stdlib.h>

typedef struct LiveGraph
{
    struct LiveGraph *next;
    cudaGraphExec_t exec;
    // Its nodes stand for the executable graph's, so it is destroyed no sooner than that.
    cudaGraph_t graph;
    bool is_graph_destroyed;
    LiveNode *nodes;
    size_t node_count;
    LiveVersions used;
    // The engine's count when the kernels were last set, or 0.
    unsigned changeovers;
    const char *obstacle;
} LiveGraph;

const char *live_graph_obstacle(void)
{
    const LiveGraph *graph = live_engine()->graphs;
    while (graph && !graph->obstacle)
        graph = graph->next;
    return graph ? graph->obstacle : NULL;
}

static LiveGraph **link_to(cudaGraphExec_t exec)
{
    LiveGraph **link = &live_engine()->graphs;
    while (*link && (*link)->exec != exec)
        link = &(*link)->next;
    return link;
}

static void note_change(LiveGraph *graph, const char *obstacle)
{
    graph->changeovers = 0;
    graph->obstacle = graph->obstacle ? graph->obstacle : obstacle;
}

// The first graph gives the handles. CUDA pairs a later one's nodes with them in order.
static void read_nodes(LiveGraph *graph, cudaGraph_t from)
{
    CUgraphNode *handles;
    size_t count;
    if (live_graph_nodes(from, &handles, &count) || (graph->nodes && count != graph->node_count)) {
        note_change(graph, "a graph cannot be read");
        count = 0;
    } else if (!graph->nodes) {
        graph->nodes = live_allocated(calloc(count + 1, sizeof(LiveNode)));
        for (; graph->node_count < count; graph->node_count++)
            graph->nodes[graph->node_count].handle = handles[graph->node_count];
    }
    for (size_t i = 0; i < count; i++)
        note_change(graph, live_node_read(&graph->nodes[i], handles[i]));
    free((void *)handles);
}

static cudaError_t instantiated(cudaError_t error, const cudaGraphExec_t *exec, cudaGraph_t from,
                                unsigned long long flags)
{
    if (error != cudaSuccess || !live_driver())
        return error;
    LiveGraph *graph = live_allocated(malloc(sizeof *graph));
    live_lock_for_writing();
    *graph = (LiveGraph){ .next = live_engine()->graphs, .exec = *exec, .graph = from };
    live_engine()->graphs = graph;
    if (flags & cudaGraphInstantiateFlagDeviceLaunch)
        graph->obstacle = "CUDA cannot change the kernels of a graph that the device launches";
    read_nodes(graph, from);
    live_unlock();
    return error;
}

LIVE_WRAP(cudaError_t, cudaGraphInstantiate, cudaGraphExec_t *exec, cudaGraph_t graph,
          unsigned long long flags)
{
    return instantiated(__real_cudaGraphInstantiate(exec, graph, flags), exec, graph, flags);
}

LIVE_WRAP(cudaError_t, cudaGraphInstantiateWithFlags, cudaGraphExec_t *exec, cudaGraph_t graph,
          unsigned long long flags)
{
    return instantiated(__real_cudaGraphInstantiateWithFlags(exec, graph, flags), exec, graph,
                        flags);
}

#define WRAP_INSTANTIATION(name)                                             \
  LIVE_WRAP(cudaError_t, name, cudaGraphExec_t *exec, cudaGraph_t graph,     \
            cudaGraphInstantiateParams *parameters)                          \
  {                                                                          \
    return instantiated(__real_##name(exec, graph, parameters), exec, graph, \
                        parameters ? parameters->flags : 0);                 \
  }

WRAP_INSTANTIATION(cudaGraphInstantiateWithParams)
WRAP_INSTANTIATION(cudaGraphInstantiateWithParams_ptsz)

LIVE_WRAP(cudaError_t, cudaGraphExecUpdate, cudaGraphExec_t exec, cudaGraph_t from, void *outcome)
{
    live_lock_for_writing();
    const cudaError_t error = __real_cudaGraphExecUpdate(exec, from, outcome);
    if (error == cudaSuccess && *link_to(exec))
        read_nodes(*link_to(exec), from);
    live_unlock();
    return error;
}

static LiveNode *node_with(const LiveGraph *graph, cudaGraphNode_t handle)
{
    for (size_t i = 0; graph && i < graph->node_count; i++) {
        if (graph->nodes[i].handle == handle)
            return &graph->nodes[i];
    }
    return NULL;
}

static const char *set_launch(LiveNode *node, const struct cudaKernelNodeParams *given)
{
    CUDA_KERNEL_NODE_PARAMS launch = { .gridDimX = given->gridDim.x,
                                       .gridDimY = given->gridDim.y,
                                       .gridDimZ = given->gridDim.z,
                                       .blockDimX = given->blockDim.x,
                                       .blockDimY = given->blockDim.y,
                                       .blockDimZ = given->blockDim.z,
                                       .sharedMemBytes = given->sharedMemBytes,
                                       .kernelParams = given->kernelParams };
    const LiveKernel *kernel = live_kernel_at(given->func);
    if (kernel && kernel->module->original_function(&launch.func, kernel))
        return "a graph cannot be read";
    return live_node_set_launch(node, launch);
}

// One of the last two is null.
static cudaError_t node_changed(cudaError_t error, cudaGraphExec_t exec, cudaGraphNode_t handle,
                                const struct cudaKernelNodeParams *launch, cudaGraph_t child)
{
    live_lock_for_writing();
    LiveGraph *graph = error == cudaSuccess ? *link_to(exec) : NULL;
    LiveNode *node = node_with(graph, handle);
    if (graph && node)
        note_change(graph, launch ? set_launch(node, launch) : live_node_set_child(node, child));
    else if (graph)
        note_change(graph, "a node was changed inside a child graph");
    live_unlock();
    return error;
}

LIVE_WRAP(cudaError_t, cudaGraphExecKernelNodeSetParams, cudaGraphExec_t exec, cudaGraphNode_t node,
          const struct cudaKernelNodeParams *launch)
{
    return node_changed(__real_cudaGraphExecKernelNodeSetParams(exec, node, launch), exec, node,
                        launch, NULL);
}

LIVE_WRAP(cudaError_t, cudaGraphExecChildGraphNodeSetParams, cudaGraphExec_t exec,
          cudaGraphNode_t node, cudaGraph_t child)
{
    return node_changed(__real_cudaGraphExecChildGraphNodeSetParams(exec, node, child), exec, node,
                        NULL, child);
}

#if CUDART_VERSION >= 12020
LIVE_WRAP(cudaError_t, cudaGraphExecNodeSetParams, cudaGraphExec_t exec, cudaGraphNode_t node,
          struct cudaGraphNodeParams *given)
{
    const cudaError_t error = __real_cudaGraphExecNodeSetParams(exec, node, given);
    if (error == cudaSuccess && given->type == cudaGraphNodeTypeGraph)
        return node_changed(error, exec, node, NULL, given->graph.graph);
    if (error != cudaSuccess || given->type != cudaGraphNodeTypeKernel)
        return error;
    const struct cudaKernelNodeParams launch = { .func = given->kernel.func,
                                                 .gridDim = given->kernel.gridDim,
                                                 .blockDim = given->kernel.blockDim,
                                                 .sharedMemBytes = given->kernel.sharedMemBytes,
                                                 .kernelParams = given->kernel.kernelParams };
    return node_changed(error, exec, node, &launch, NULL);
}
#endif

LIVE_WRAP(cudaError_t, cudaGraphDestroyNode, cudaGraphNode_t handle)
{
    live_lock_for_writing();
    for (LiveGraph *graph = live_engine()->graphs; graph; graph = graph->next) {
        if (node_with(graph, handle))
            note_change(graph, "a node was removed from a graph that is instantiated");
    }
    live_unlock();
    return __real_cudaGraphDestroyNode(handle);
}

// Returns whether an executable graph still needs it.
static bool put_off_destruction(cudaGraph_t destroyed)
{
    bool is_needed = false;
    for (LiveGraph *graph = live_engine()->graphs; graph; graph = graph->next) {
        if (graph->graph == destroyed)
            is_needed = graph->is_graph_destroyed = true;
    }
    return is_needed;
}

LIVE_WRAP(cudaError_t, cudaGraphDestroy, cudaGraph_t graph)
{
    live_lock_for_writing();
    const bool is_needed = put_off_destruction(graph);
    live_unlock();
    return is_needed ? cudaSuccess : __real_cudaGraphDestroy(graph);
}

static void release_versions(LiveVersions used)
{
    for (size_t i = 0; i < used.count; i++)
        live_version_release(used.version[i]);
    free((void *)used.version);
}

LIVE_WRAP(cudaError_t, cudaGraphExecDestroy, cudaGraphExec_t exec)
{
    live_lock_for_writing();
    const cudaError_t error = __real_cudaGraphExecDestroy(exec);
    LiveGraph **link = link_to(exec), *graph = error == cudaSuccess ? *link : NULL;
    if (graph) {
        *link = graph->next;
        if (graph->is_graph_destroyed && !put_off_destruction(graph->graph))
            __real_cudaGraphDestroy(graph->graph);
        for (size_t i = 0; i < graph->node_count; i++)
            live_node_clear(&graph->nodes[i]);
        release_versions(graph->used);
        free(graph->nodes);
        free(graph);
    }
    live_unlock();
    return error;
}

static void update_kernels(LiveGraph *graph)
{
    const LiveVersions before = graph->used;
    graph->used = (LiveVersions){ 0 };
    CUresult result = CUDA_SUCCESS;
    for (size_t i = 0; !graph->obstacle && !result && i < graph->node_count; i++)
        result = live_node_update(&graph->nodes[i], graph->exec, &graph->used);
    graph->changeovers = live_engine()->changeovers;
    if (!result && !graph->obstacle) {
        release_versions(before);
        return;
    }
    // Whatever it used before stays loaded.
    free((void *)before.version);
    live_say("error: a graph still has old kernels: %s. Restart the program.",
             result ? live_error_text(result) : graph->obstacle);
    graph->obstacle = graph->obstacle ? graph->obstacle : "a graph did not take the last kernels";
}

static bool is_behind(const LiveGraph *graph)
{
    return graph && graph->changeovers != live_engine()->changeovers;
}

// Returns with the lock, for reading or for writing.
static void enter_graph_launch(cudaGraphExec_t exec)
{
    live_enter(true);
    if (live_engine()->changeovers == 0 || !is_behind(*link_to(exec)))
        return;
    live_unlock();
    live_lock_for_writing();
    LiveGraph *graph = *link_to(exec);
    if (graph && is_behind(graph))
        update_kernels(graph);
}

#define WRAP_GRAPH_LAUNCH(name)                                           \
  LIVE_WRAP(cudaError_t, name, cudaGraphExec_t exec, cudaStream_t stream) \
  {                                                                       \
    enter_graph_launch(exec);                                             \
    const cudaError_t error = __real_##name(exec, stream);                \
    live_unlock();                                                        \
    return error;                                                         \
  }

WRAP_GRAPH_LAUNCH(cudaGraphLaunch)
WRAP_GRAPH_LAUNCH(cudaGraphLaunch_ptsz)
