// An executable graph is a clone with its nodes in an order that their edges allow. A launch queues
// them one by one, as the calls that they stand for would.

#include "memory/handle.h"
#include "base/status.h"
#include "graph/capture.h"
#include "graph/graph.h"
#include "queue/event.h"
#include "queue/pool.h"

#include <stdlib.h>

struct CUgraphExec_st
{
    cudaGraph_t graph, original;
    unsigned long long flags;
    struct cuemu_mark last_launch;
};

// The body of a conditional node can hold no events and no memory.
static bool put_in_order(cudaGraph_t graph, bool is_in_body)
{
    struct cuemu_nodes ordered = { 0 };
    bool is_possible = cuemu_graph_order(graph, graph->nodes, &ordered);
    free(graph->nodes.items);
    graph->nodes = ordered;
    for (size_t i = 0; i < ordered.count; ++i) {
        const struct cuemu_task *task = &ordered.items[i]->task;
        is_possible &= !is_in_body || !(task->event || task->memory);
        for (unsigned j = 0; j < task->graph_count; ++j)
            is_possible &= put_in_order(task->graphs[j], is_in_body || task->operation);
    }
    return is_possible;
}

static cudaError_t clone_in_order(cudaGraph_t *clone, cudaGraph_t graph)
{
    CUEMU_ENTER();
    CUEMU_TRY(cuemu_graph_clone(clone, graph));
    if (put_in_order(*clone, false))
        return cudaSuccess;
    cudaGraphDestroy(*clone);
    return cudaErrorInvalidValue;
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *created, cudaGraph_t graph,
                                          unsigned long long flags)
{
    CUEMU_ENTER();
    CUEMU_REQUIRE(created && cuemu_handle_is(CUEMU_GRAPH, graph)
                          && flags < 2 * cudaGraphInstantiateFlagUseNodePriority
                          && !(flags & cudaGraphInstantiateFlagUpload),
                  cudaErrorInvalidValue);
    if (flags & cudaGraphInstantiateFlagDeviceLaunch)
        return cuemu_refuse("launching a graph from a kernel");
    const bool has_instance =
            cuemu_handle_is(CUEMU_GRAPH_EXEC, graph->exec) && graph->exec->original == graph;
    CUEMU_REQUIRE(!has_instance || !cuemu_graph_has_memory(graph), cudaErrorNotSupported);
    cudaGraph_t clone = NULL;
    CUEMU_TRY(clone_in_order(&clone, graph));
    *created = graph->exec = cuemu_handle_create(CUEMU_GRAPH_EXEC, sizeof **created);
    **created = (struct CUgraphExec_st){ .graph = clone, .original = graph, .flags = flags };
    return cudaSuccess;
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *created, cudaGraph_t graph,
                                 unsigned long long flags)
{
    return cudaGraphInstantiateWithFlags(created, graph, flags);
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t exec)
{
    CUEMU_TRY(cuemu_check_caller());
    CUEMU_REQUIRE(cuemu_handle_is(CUEMU_GRAPH_EXEC, exec), cudaErrorInvalidValue);
    cudaGraphDestroy(exec->graph);
    cuemu_handle_destroy(CUEMU_GRAPH_EXEC, exec);
    return cudaSuccess;
}

cudaError_t cudaGraphUpload(cudaGraphExec_t exec, cudaStream_t stream)
{
    CUEMU_ENTER();
    CUEMU_REQUIRE(cuemu_handle_is(CUEMU_GRAPH_EXEC, exec), cudaErrorInvalidValue);
    return cuemu_stream_resolve(&stream);
}

// Runs before the first node: gives conditions their defaults, and checks that the graph's memory
// is free.
static cudaError_t prepare(cudaGraphExec_t exec, cudaGraph_t graph, cudaStream_t stream)
{
    for (size_t i = 0; i < graph->nodes.count; ++i) {
        const struct cuemu_task *task = &graph->nodes.items[i]->task;
        if (task->type == cudaGraphNodeTypeMemAlloc)
            CUEMU_REQUIRE(exec->flags & cudaGraphInstantiateFlagAutoFreeOnLaunch
                                  || !cuemu_pooled_is_live(task->memory),
                          cudaErrorInvalidValue);
        struct cuemu_operation *reset =
                task->graphs && task->operation ? cuemu_conditional_default(task) : NULL;
        if (reset)
            cuemu_stream_submit(stream, reset);
        for (unsigned j = 0; task->graphs && j < task->graph_count; ++j)
            CUEMU_TRY(prepare(exec, task->graphs[j], stream));
    }
    return cudaSuccess;
}

static cudaError_t record(cudaEvent_t event, cudaStream_t stream)
{
    struct CUevent_st state;
    CUEMU_TRY(cuemu_event_read(event, &state));
    cuemu_capture_forget(event);
    cuemu_event_record(event, stream);
    return cudaSuccess;
}

static cudaError_t await(cudaEvent_t event, cudaStream_t stream)
{
    struct CUevent_st state;
    CUEMU_TRY(cuemu_event_read(event, &state));
    if (cuemu_is_captured_event(event))
        return cuemu_capture_wait(stream, event);
    cuemu_stream_await(stream, state.mark);
    return cudaSuccess;
}

static cudaError_t queue(cudaGraph_t graph, cudaStream_t stream)
{
    for (size_t i = 0; i < graph->nodes.count; ++i) {
        const struct cuemu_task *task = &graph->nodes.items[i]->task;
        if (graph->nodes.items[i]->is_disabled)
            continue;
        if (task->operation)
            cuemu_stream_submit(stream,
                                task->graphs ? cuemu_conditional_operation(task)
                                             : cuemu_operation_copy(task->operation));
        else if (task->graphs)
            CUEMU_TRY(queue(*task->graphs, stream));
        else if (task->type == cudaGraphNodeTypeEventRecord)
            CUEMU_TRY(record(task->event, stream));
        else if (task->type == cudaGraphNodeTypeWaitEvent)
            CUEMU_TRY(await(task->event, stream));
        else if (task->memory)
            CUEMU_TRY(cuemu_pooled_set_live(task->memory, task->type == cudaGraphNodeTypeMemAlloc,
                                            stream));
    }
    return cudaSuccess;
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t exec, cudaStream_t stream)
{
    CUEMU_ENTER();
    CUEMU_REQUIRE(cuemu_handle_is(CUEMU_GRAPH_EXEC, exec), cudaErrorInvalidValue);
    CUEMU_TRY(cuemu_stream_resolve(&stream));
    CUEMU_TRY(cuemu_forbid_capture(stream));
    if (exec->last_launch.stream != stream)
        cuemu_stream_await(stream, exec->last_launch);
    CUEMU_TRY(prepare(exec, exec->graph, stream));
    CUEMU_TRY(queue(exec->graph, stream));
    exec->last_launch = (struct cuemu_mark){ stream, stream->submitted };
    return cudaSuccess;
}

cudaGraphNode_t cuemu_exec_node(cudaGraphExec_t exec, cudaGraphNode_t original)
{
    return cuemu_handle_is(CUEMU_GRAPH_EXEC, exec) ? cuemu_graph_find(exec->graph, original) : NULL;
}

cudaError_t cudaGraphNodeSetEnabled(cudaGraphExec_t exec, cudaGraphNode_t node, unsigned is_enabled)
{
    node = cuemu_exec_node(exec, node);
    CUEMU_REQUIRE(node && node->task.type <= cudaGraphNodeTypeMemset, cudaErrorInvalidValue);
    node->is_disabled = !is_enabled;
    return cudaSuccess;
}

cudaError_t cudaGraphNodeGetEnabled(cudaGraphExec_t exec, cudaGraphNode_t node,
                                    unsigned *is_enabled)
{
    node = cuemu_exec_node(exec, node);
    CUEMU_REQUIRE(is_enabled && node && node->task.type <= cudaGraphNodeTypeMemset,
                  cudaErrorInvalidValue);
    *is_enabled = !node->is_disabled;
    return cudaSuccess;
}

static enum cudaGraphExecUpdateResult compare(struct cuemu_nodes old, struct cuemu_nodes new)
{
    if (old.count != new.count)
        return cudaGraphExecUpdateErrorTopologyChanged;
    for (size_t i = 0; i < old.count; ++i) {
        const struct CUgraphNode_st *was = old.items[i];
        const struct CUgraphNode_st *is = new.items[i];
        if (was->task.type != is->task.type)
            return cudaGraphExecUpdateErrorNodeTypeChanged;
        bool is_alike = was->dependencies.count == is->dependencies.count
                && was->task.graph_count == is->task.graph_count;
        for (size_t j = 0; is_alike && j < is->dependencies.count; ++j)
            is_alike = was->dependencies.items[j]->number == is->dependencies.items[j]->number;
        for (unsigned j = 0; is_alike && j < is->task.graph_count; ++j)
            is_alike = !compare(was->task.graphs[j]->nodes, is->task.graphs[j]->nodes);
        if (!is_alike)
            return cudaGraphExecUpdateErrorTopologyChanged;
    }
    return cudaGraphExecUpdateSuccess;
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t exec, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo *outcome)
{
    CUEMU_REQUIRE(outcome && cuemu_handle_is(CUEMU_GRAPH_EXEC, exec), cudaErrorInvalidValue);
    *outcome = (cudaGraphExecUpdateResultInfo){ .result = cudaGraphExecUpdateError };
    CUEMU_TRY(clone_in_order(&graph, graph));
    outcome->result = compare(exec->graph->nodes, graph->nodes);
    for (size_t i = 0; !outcome->result && i < graph->nodes.count; ++i) {
        const struct cuemu_task old = exec->graph->nodes.items[i]->task;
        exec->graph->nodes.items[i]->task = graph->nodes.items[i]->task;
        graph->nodes.items[i]->task = old;
    }
    cudaGraphDestroy(graph);
    return cuemu_result(outcome->result ? cudaErrorGraphExecUpdateFailure : cudaSuccess);
}
