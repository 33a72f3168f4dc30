// Graphs as nodes and edges. As in CUDA, one graph is for one thread at a time.

#include "graph/graph.h"

#include "memory/handle.h"
#include "queue/pool.h"
#include "base/report.h"
#include "base/status.h"

#include <stdlib.h>
#include <string.h>

void cuemu_nodes_add(struct cuemu_nodes *list, cudaGraphNode_t node)
{
    if (!(list->count & (list->count - 1)))
        list->items =
                cuemu_allocated(reallocarray(list->items, 2 * list->count + 1, sizeof(void *)));
    list->items[list->count++] = node;
}

static size_t index_of(struct cuemu_nodes list, cudaGraphNode_t node)
{
    size_t i = 0;
    while (i < list.count && list.items[i] != node)
        ++i;
    return i;
}

static bool has(struct cuemu_nodes list, cudaGraphNode_t node)
{
    return index_of(list, node) < list.count;
}

static bool take_out(struct cuemu_nodes *list, cudaGraphNode_t node)
{
    const size_t i = index_of(*list, node);
    if (i == list->count)
        return false;
    memmove(list->items + i, list->items + i + 1, (--list->count - i) * sizeof(void *));
    return true;
}

void cuemu_nodes_merge(struct cuemu_nodes *list, const cudaGraphNode_t *nodes, size_t count)
{
    for (size_t i = 0; i < count; ++i) {
        if (!has(*list, nodes[i]))
            cuemu_nodes_add(list, nodes[i]);
    }
}

void cuemu_task_free(struct cuemu_task task)
{
    for (unsigned i = 0; i < task.graph_count; ++i)
        cudaGraphDestroy(task.graphs[i]);
    free(task.graphs);
    free(task.operation);
    cuemu_pooled_hold(task.memory, -1);
}

static struct cuemu_task copy_of(struct cuemu_task task)
{
    struct cuemu_task copy = task;
    if (task.operation)
        copy.operation = cuemu_operation_copy(task.operation);
    if (task.graphs)
        copy.graphs = cuemu_allocated(calloc(task.graph_count, sizeof(void *)));
    for (unsigned i = 0; task.graphs && i < task.graph_count; ++i)
        cuemu_graph_clone(&copy.graphs[i], task.graphs[i]);
    cuemu_pooled_hold(task.memory, +1);
    return copy;
}

cudaError_t cudaGraphCreate(cudaGraph_t *created, unsigned flags)
{
    CUEMU_TRY(cuemu_check_caller());
    CUEMU_REQUIRE(created && flags == 0, cudaErrorInvalidValue);
    *created = cuemu_handle_create(CUEMU_GRAPH, sizeof **created);
    return cudaSuccess;
}

static void free_node(cudaGraphNode_t node)
{
    cuemu_task_free(node->task);
    free(node->dependencies.items);
    free(node->arguments);
    cuemu_handle_destroy(CUEMU_GRAPH_NODE, node);
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph)
{
    CUEMU_TRY(cuemu_check_caller());
    CUEMU_REQUIRE(cuemu_handle_is(CUEMU_GRAPH, graph), cudaErrorInvalidValue);
    for (size_t i = 0; i < graph->nodes.count; ++i)
        free_node(graph->nodes.items[i]);
    free(graph->nodes.items);
    cuemu_handle_destroy(CUEMU_GRAPH, graph);
    return cudaSuccess;
}

bool cuemu_graph_has_memory(cudaGraph_t graph)
{
    size_t i = 0;
    while (i < graph->nodes.count && !graph->nodes.items[i]->task.memory)
        ++i;
    return i < graph->nodes.count;
}

cudaError_t cudaGraphDestroyNode(cudaGraphNode_t node)
{
    CUEMU_TRY(cuemu_check_caller());
    CUEMU_REQUIRE(cuemu_handle_is(CUEMU_GRAPH_NODE, node), cudaErrorInvalidValue);
    CUEMU_REQUIRE(!cuemu_graph_has_memory(node->graph), cudaErrorNotSupported);
    struct cuemu_nodes *nodes = &node->graph->nodes;
    take_out(nodes, node);
    for (size_t i = 0; i < nodes->count; ++i)
        take_out(&nodes->items[i]->dependencies, node);
    free_node(node);
    return cudaSuccess;
}

cudaError_t cuemu_graph_check(cudaGraph_t graph, const cudaGraphNode_t *nodes, size_t count,
                              const void *data_of_edges)
{
    CUEMU_TRY(cuemu_check_caller());
    CUEMU_REQUIRE(cuemu_handle_is(CUEMU_GRAPH, graph) && (nodes || !count), cudaErrorInvalidValue);
    for (size_t i = 0; i < count; ++i)
        CUEMU_REQUIRE(cuemu_handle_is(CUEMU_GRAPH_NODE, nodes[i]) && nodes[i]->graph == graph,
                      cudaErrorInvalidValue);
    for (size_t i = 0; data_of_edges && i < count * CUEMU_EDGE_DATA_SIZE; ++i) {
        if (((const char *)data_of_edges)[i])
            return cuemu_refuse("a graph's edge with ports or a type");
    }
    return cudaSuccess;
}

static cudaGraphNode_t add_node(cudaGraph_t graph, struct cuemu_task task)
{
    static _Atomic uint64_t last_id;
    cudaGraphNode_t node = cuemu_handle_create(CUEMU_GRAPH_NODE, sizeof *node);
    *node = (struct CUgraphNode_st){ .graph = graph, .task = task, .id = ++last_id };
    cuemu_nodes_add(&graph->nodes, node);
    return node;
}

static cudaError_t check_free(cudaGraph_t graph, void *memory)
{
    bool is_own = false;
    for (size_t i = 0; i < graph->nodes.count; ++i) {
        const struct cuemu_task *task = &graph->nodes.items[i]->task;
        CUEMU_REQUIRE(task->memory != memory || task->type == cudaGraphNodeTypeMemAlloc,
                      cudaErrorInvalidValue);
        is_own |= task->memory == memory;
    }
    return cuemu_graph_memory_add_free(memory, is_own);
}

static cudaError_t check_addition(cudaGraph_t graph, const cudaGraphNode_t *dependencies,
                                  size_t count, struct cuemu_task task)
{
    CUEMU_TRY(cuemu_graph_check(graph, dependencies, count, NULL));
    for (size_t i = 0; i < count; ++i)
        CUEMU_REQUIRE(
                !has((struct cuemu_nodes){ (cudaGraphNode_t *)dependencies, i }, dependencies[i]),
                cudaErrorInvalidValue);
    return task.type == cudaGraphNodeTypeMemFree ? check_free(graph, task.memory) : cudaSuccess;
}

cudaError_t cuemu_graph_add(cudaGraphNode_t *created, cudaGraph_t graph,
                            const cudaGraphNode_t *dependencies, size_t count,
                            struct cuemu_task task)
{
    const cudaError_t status =
            created ? check_addition(graph, dependencies, count, task) : cudaErrorInvalidValue;
    if (status != cudaSuccess) {
        cuemu_task_free(task);
        return cuemu_result(status);
    }
    cudaGraphNode_t node = add_node(graph, task);
    cuemu_nodes_merge(&node->dependencies, dependencies, count);
    *created = node;
    return cudaSuccess;
}

cudaError_t cuemu_node_set(cudaGraphNode_t node, struct cuemu_task task)
{
    const bool fits = cuemu_handle_is(CUEMU_GRAPH_NODE, node) && node->task.type == task.type;
    cuemu_task_free(fits ? node->task : task);
    CUEMU_REQUIRE(fits, cudaErrorInvalidValue);
    node->task = task;
    return cudaSuccess;
}

cudaError_t cuemu_graph_clone(cudaGraph_t *created, cudaGraph_t graph)
{
    CUEMU_REQUIRE(cuemu_handle_is(CUEMU_GRAPH, graph), cudaErrorInvalidValue);
    const struct cuemu_nodes originals = graph->nodes;
    CUEMU_TRY(cudaGraphCreate(created, 0));
    for (size_t i = 0; i < originals.count; ++i) {
        originals.items[i]->number = i;
        add_node(*created, copy_of(originals.items[i]->task))->original_id = originals.items[i]->id;
    }
    cudaGraphNode_t *copies = (*created)->nodes.items;
    for (size_t i = 0; i < originals.count; ++i) {
        const struct cuemu_nodes dependencies = originals.items[i]->dependencies;
        for (size_t j = 0; j < dependencies.count; ++j)
            cuemu_nodes_add(&copies[i]->dependencies, copies[dependencies.items[j]->number]);
    }
    return cudaSuccess;
}

cudaError_t cudaGraphClone(cudaGraph_t *created, cudaGraph_t graph)
{
    CUEMU_TRY(cuemu_graph_check(graph, NULL, 0, NULL));
    CUEMU_REQUIRE(!cuemu_graph_has_memory(graph), cudaErrorNotSupported);
    return cuemu_graph_clone(created, graph);
}

cudaGraphNode_t cuemu_graph_find(cudaGraph_t clone, cudaGraphNode_t original)
{
    if (!cuemu_handle_is(CUEMU_GRAPH, clone) || !cuemu_handle_is(CUEMU_GRAPH_NODE, original))
        return NULL;
    for (size_t i = 0; i < clone->nodes.count; ++i) {
        if (clone->nodes.items[i]->original_id == original->id)
            return clone->nodes.items[i];
    }
    return NULL;
}

cudaError_t cudaGraphNodeFindInClone(cudaGraphNode_t *found, cudaGraphNode_t original,
                                     cudaGraph_t clone)
{
    CUEMU_TRY(cuemu_check_caller());
    CUEMU_REQUIRE(found, cudaErrorInvalidValue);
    *found = cuemu_graph_find(clone, original);
    return cuemu_result(*found ? cudaSuccess : cudaErrorInvalidValue);
}

#define UNSEEN SIZE_MAX
#define UNDER_WAY (SIZE_MAX - 1)

// Depth first, on a stack of its own, as a chain can be of any length.
bool cuemu_graph_order(cudaGraph_t graph, struct cuemu_nodes nodes, struct cuemu_nodes *ordered)
{
    struct cuemu_nodes stack = { 0 };
    bool has_cycle = false;
    for (size_t i = 0; i < graph->nodes.count; ++i)
        graph->nodes.items[i]->number = UNSEEN;
    for (size_t i = nodes.count; i-- > 0;)
        cuemu_nodes_add(&stack, nodes.items[i]);
    while (stack.count) {
        cudaGraphNode_t node = stack.items[stack.count - 1];
        if (node->number != UNSEEN) {
            --stack.count;
            if (node->number == UNDER_WAY) {
                node->number = ordered->count;
                cuemu_nodes_add(ordered, node);
            }
            continue;
        }
        node->number = UNDER_WAY;
        for (size_t i = 0; i < node->dependencies.count; ++i) {
            cudaGraphNode_t dependency = node->dependencies.items[i];
            has_cycle |= dependency->number == UNDER_WAY;
            if (dependency->number == UNSEEN)
                cuemu_nodes_add(&stack, dependency);
        }
    }
    free(stack.items);
    return !has_cycle;
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                     const cudaGraphNode_t *to,
                                     CUEMU_SINCE_13(const cudaGraphEdgeData *edge_data)
                                             size_t count)
{
    CUEMU_TRY(cuemu_graph_check(graph, from, count, edge_data));
    CUEMU_TRY(cuemu_graph_check(graph, to, count, NULL));
    for (size_t i = 0; i < count; ++i) {
        CUEMU_REQUIRE(from[i] != to[i] && !has(to[i]->dependencies, from[i]),
                      cudaErrorInvalidValue);
        cuemu_nodes_add(&to[i]->dependencies, from[i]);
    }
    return cudaSuccess;
}

cudaError_t cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                        const cudaGraphNode_t *to,
                                        CUEMU_SINCE_13(const cudaGraphEdgeData *edge_data)
                                                size_t count)
{
    CUEMU_TRY(cuemu_graph_check(graph, to, count, edge_data));
    CUEMU_REQUIRE(!cuemu_graph_has_memory(graph), cudaErrorNotSupported);
    for (size_t i = 0; i < count; ++i)
        CUEMU_REQUIRE(from && take_out(&to[i]->dependencies, from[i]), cudaErrorInvalidValue);
    return cudaSuccess;
}

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node, enum cudaGraphNodeType *type)
{
    CUEMU_TRY(cuemu_check_caller());
    CUEMU_REQUIRE(type && cuemu_handle_is(CUEMU_GRAPH_NODE, node), cudaErrorInvalidValue);
    *type = node->task.type;
    return cudaSuccess;
}

// As every graph query does, this counts the nodes if the array is null, and otherwise fills in
// what fits.
static cudaError_t give(struct cuemu_nodes list, cudaGraphNode_t *nodes, void *data_of_edges,
                        size_t *count)
{
    CUEMU_REQUIRE(count, cudaErrorInvalidValue);
    for (size_t i = 0; nodes && i < *count; ++i)
        nodes[i] = i < list.count ? list.items[i] : NULL;
    if (nodes && data_of_edges)
        memset(data_of_edges, 0, *count * CUEMU_EDGE_DATA_SIZE);
    if (!nodes || list.count < *count)
        *count = list.count;
    return cudaSuccess;
}

// With a null node, this gives the graph's roots.
static cudaError_t give_dependents(cudaGraph_t graph, cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                   void *data_of_edges, size_t *count)
{
    struct cuemu_nodes found = { 0 };
    for (size_t i = 0; i < graph->nodes.count; ++i) {
        cudaGraphNode_t other = graph->nodes.items[i];
        if (node ? has(other->dependencies, node) : !other->dependencies.count)
            cuemu_nodes_add(&found, other);
    }
    const cudaError_t status = give(found, nodes, data_of_edges, count);
    free(found.items);
    return status;
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count)
{
    CUEMU_TRY(cuemu_check_caller());
    CUEMU_REQUIRE(cuemu_handle_is(CUEMU_GRAPH, graph), cudaErrorInvalidValue);
    return give(graph->nodes, nodes, NULL, count);
}

cudaError_t cudaGraphGetRootNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count)
{
    CUEMU_TRY(cuemu_check_caller());
    CUEMU_REQUIRE(cuemu_handle_is(CUEMU_GRAPH, graph), cudaErrorInvalidValue);
    return give_dependents(graph, NULL, nodes, NULL, count);
}

cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                         CUEMU_SINCE_13(cudaGraphEdgeData *edge_data) size_t *count)
{
    CUEMU_TRY(cuemu_check_caller());
    CUEMU_REQUIRE(cuemu_handle_is(CUEMU_GRAPH_NODE, node), cudaErrorInvalidValue);
    return give(node->dependencies, nodes, edge_data, count);
}

cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                           CUEMU_SINCE_13(cudaGraphEdgeData *edge_data)
                                                   size_t *count)
{
    CUEMU_TRY(cuemu_check_caller());
    CUEMU_REQUIRE(cuemu_handle_is(CUEMU_GRAPH_NODE, node), cudaErrorInvalidValue);
    return give_dependents(node->graph, node, nodes, edge_data, count);
}

cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t *from, cudaGraphNode_t *to,
                              CUEMU_SINCE_13(cudaGraphEdgeData *edge_data) size_t *count)
{
    CUEMU_TRY(cuemu_check_caller());
    CUEMU_REQUIRE(cuemu_handle_is(CUEMU_GRAPH, graph) && count && !from == !to,
                  cudaErrorInvalidValue);
    struct cuemu_nodes sources = { 0 };
    struct cuemu_nodes targets = { 0 };
    for (size_t i = 0; i < graph->nodes.count; ++i) {
        cudaGraphNode_t node = graph->nodes.items[i];
        for (size_t j = 0; j < node->dependencies.count; ++j) {
            cuemu_nodes_add(&sources, node->dependencies.items[j]);
            cuemu_nodes_add(&targets, node);
        }
    }
    give(sources, from, NULL, &(size_t){ *count });
    give(targets, to, edge_data, count);
    free(sources.items);
    free(targets.items);
    return cudaSuccess;
}

cudaError_t cuemu_allocation_task(struct cuemu_task *task, size_t size)
{
    *task = (struct cuemu_task){ .type = cudaGraphNodeTypeMemAlloc };
    return cuemu_graph_memory_allocate(&task->memory, size);
}

cudaError_t cuemu_free_task(struct cuemu_task *task, void *memory)
{
    CUEMU_REQUIRE(cuemu_is_graph_memory(memory), cudaErrorInvalidValue);
    cuemu_pooled_hold(memory, +1);
    *task = (struct cuemu_task){ .type = cudaGraphNodeTypeMemFree, .memory = memory };
    return cudaSuccess;
}
