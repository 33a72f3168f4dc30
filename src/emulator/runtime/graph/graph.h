#ifndef CUEMU_GRAPH_H
#define CUEMU_GRAPH_H

#include "queue/stream.h"

// CUDA 13 gave many calls a parameter for the data of edges.
#if CUDART_VERSION >= 13000
#  define CUEMU_SINCE_13(parameter) parameter,
#else
#  define CUEMU_SINCE_13(parameter)
static void *const edge_data = NULL;
#endif

enum { CUEMU_EDGE_DATA_SIZE = 8 };

struct cuemu_nodes
{
    cudaGraphNode_t *items;
    size_t count;
};

// What a node does. It owns its operation and its graphs, and holds its memory.
struct cuemu_task
{
    enum cudaGraphNodeType type;
    struct cuemu_operation *operation;
    cudaEvent_t event;
    void *memory;
    cudaGraph_t *graphs; // the child graph, or the bodies of a conditional node
    unsigned graph_count;
};

struct CUgraphNode_st
{
    cudaGraph_t graph;
    struct cuemu_task task;
    struct cuemu_nodes dependencies;
    uint64_t id, original_id;
    bool is_disabled;
    void **arguments; // that cudaGraphKernelNodeGetParams gave out
    size_t number; // for the walk that is under way
};

struct CUgraph_st
{
    struct cuemu_nodes nodes;
    cudaGraphExec_t exec; // its latest instance, which may have been destroyed
};

// In graph.c. Functions that are given a task take ownership of it, even if they fail.
void cuemu_nodes_add(struct cuemu_nodes *list, cudaGraphNode_t node);
void cuemu_nodes_merge(struct cuemu_nodes *list, const cudaGraphNode_t *nodes, size_t count);
cudaError_t cuemu_allocation_task(struct cuemu_task *task, size_t size);
cudaError_t cuemu_free_task(struct cuemu_task *task, void *memory);
void cuemu_task_free(struct cuemu_task task);
cudaError_t cuemu_graph_check(cudaGraph_t graph, const cudaGraphNode_t *nodes, size_t count,
                              const void *data_of_edges);
cudaError_t cuemu_graph_add(cudaGraphNode_t *created, cudaGraph_t graph,
                            const cudaGraphNode_t *dependencies, size_t count,
                            struct cuemu_task task);
cudaError_t cuemu_node_set(cudaGraphNode_t node, struct cuemu_task task);
// A graph with nodes that allocate or free memory has one instance at a time, cannot be cloned, and
// cannot have nodes or edges removed.
bool cuemu_graph_has_memory(cudaGraph_t graph);
// cudaGraphClone without that rule.
cudaError_t cuemu_graph_clone(cudaGraph_t *created, cudaGraph_t graph);
// The node of a clone that was made from an original, or NULL.
cudaGraphNode_t cuemu_graph_find(cudaGraph_t clone, cudaGraphNode_t original);
// Gives the nodes and all that they depend on, each after its dependencies, and numbers them so.
// Returns false for a cycle.
bool cuemu_graph_order(cudaGraph_t graph, struct cuemu_nodes nodes, struct cuemu_nodes *ordered);

// In graph_exec.c.
cudaGraphNode_t cuemu_exec_node(cudaGraphExec_t exec, cudaGraphNode_t original);

// In conditional.c: an operation that runs a conditional node, whose graphs are in order.
struct cuemu_operation *cuemu_conditional_operation(const struct cuemu_task *task);
// The operation that gives its condition the default value, or NULL if it has none.
struct cuemu_operation *cuemu_conditional_default(const struct cuemu_task *task);
#if CUDART_VERSION >= 12030
cudaError_t cuemu_conditional_task(struct cuemu_task *task,
                                   struct cudaConditionalNodeParams *parameters);
#endif

#endif
