// The kinds of node. A function for each makes a task of its parameters, for the calls that add
// such a node, change it, and change it in an executable graph.

#include "memory/handle.h"
#include "base/report.h"
#include "base/status.h"
#include "exec/launch.h"
#include "graph/graph.h"
#include "memory/array.h"
#include "memory/symbol.h"
#include "queue/callback.h"
#include "queue/pool.h"

#include <stdlib.h>
#include <string.h>

static cudaError_t task_of(struct cuemu_task *task, enum cudaGraphNodeType type,
                           const struct cuemu_operation *operation)
{
    *task = (struct cuemu_task){ .type = type, .operation = cuemu_operation_copy(operation) };
    return cudaSuccess;
}

static cudaError_t kernel_task(struct cuemu_task *task, const struct cudaKernelNodeParams *it)
{
    struct cuemu_kernel *kernel = NULL;
    struct cuemu_launch *launch = NULL;
    CUEMU_REQUIRE(it, cudaErrorInvalidValue);
    if (it->extra)
        return cuemu_refuse("a kernel node with its arguments in 'extra'");
    CUEMU_TRY(cuemu_find_kernel(&kernel, it->func));
    const struct cuemu_configuration configuration = { it->gridDim, it->blockDim,
                                                       it->sharedMemBytes, NULL };
    CUEMU_TRY(cuemu_launch_create(&launch, kernel, &configuration, it->kernelParams));
    *task = (struct cuemu_task){ .type = cudaGraphNodeTypeKernel, .operation = &launch->operation };
    return cudaSuccess;
}

static cudaError_t copy_task(struct cuemu_task *task, const struct cudaMemcpy3DParms *parameters)
{
    struct cuemu_copy copy;
    CUEMU_TRY(cuemu_copy_create_3d(&copy, parameters));
    CUEMU_REQUIRE(cuemu_copy_size(&copy), cudaErrorInvalidValue);
    return task_of(task, cudaGraphNodeTypeMemcpy, &copy.operation);
}

static cudaError_t copy_1d_task(struct cuemu_task *task, void *to, const void *from, size_t size,
                                enum cudaMemcpyKind kind)
{
    return copy_task(task,
                     &(struct cudaMemcpy3DParms){ .srcPtr = { (void *)from, size, size, 1 },
                                                  .dstPtr = { to, size, size, 1 },
                                                  .extent = { size, 1, 1 },
                                                  .kind = kind });
}

static cudaError_t to_symbol_task(struct cuemu_task *task, const void *symbol, const void *from,
                                  size_t size, size_t offset, enum cudaMemcpyKind kind)
{
    char *place = NULL;
    CUEMU_TRY(cuemu_locate_symbol_copy(&place, symbol, offset, size, kind, cudaMemcpyHostToDevice));
    return copy_1d_task(task, place, from, size, kind);
}

static cudaError_t from_symbol_task(struct cuemu_task *task, void *to, const void *symbol,
                                    size_t size, size_t offset, enum cudaMemcpyKind kind)
{
    char *place = NULL;
    CUEMU_TRY(cuemu_locate_symbol_copy(&place, symbol, offset, size, kind, cudaMemcpyDeviceToHost));
    return copy_1d_task(task, to, place, size, kind);
}

// Unlike cudaMemset, a node fills with elements of up to four bytes.
struct wide_fill
{
    struct cuemu_operation operation;
    struct cudaMemsetParams parameters;
};

static void run_wide_fill(const struct cuemu_operation *operation)
{
    const struct cudaMemsetParams *it = &((const struct wide_fill *)operation)->parameters;
    for (size_t y = 0; y < it->height && !cuemu_has_fault(); ++y) {
        for (size_t x = 0; x < it->width; ++x)
            memcpy((char *)it->dst + y * it->pitch + x * it->elementSize, &it->value,
                   it->elementSize);
    }
}

static cudaError_t fill_task(struct cuemu_task *task, const struct cudaMemsetParams *it)
{
    struct cuemu_fill fill;
    CUEMU_REQUIRE(it && (it->elementSize == 1 || it->elementSize == 2 || it->elementSize == 4),
                  cudaErrorInvalidValue);
    CUEMU_REQUIRE(it->width && it->height
                          && ((uintptr_t)it->dst | (it->height > 1 ? it->pitch : 0))
                                          % it->elementSize
                                  == 0,
                  cudaErrorInvalidValue);
    CUEMU_TRY(cuemu_fill_create(&fill, (struct cuemu_region){ it->dst, it->pitch, 0 },
                                (int)it->value,
                                (struct cudaExtent){ it->width * it->elementSize, it->height, 1 }));
    const struct wide_fill wide = { { run_wide_fill, sizeof wide, NULL }, *it };
    return task_of(task, cudaGraphNodeTypeMemset,
                   it->value && it->elementSize > 1 ? &wide.operation : &fill.operation);
}

static cudaError_t host_task(struct cuemu_task *task, const struct cudaHostNodeParams *it)
{
    CUEMU_REQUIRE(it && it->fn, cudaErrorInvalidValue);
    const struct cuemu_host_call call = cuemu_host_call(it->fn, it->userData);
    return task_of(task, cudaGraphNodeTypeHost, &call.operation);
}

static cudaError_t event_task(struct cuemu_task *task, enum cudaGraphNodeType type,
                              cudaEvent_t event)
{
    *task = (struct cuemu_task){ .type = type, .event = event };
    return event ? cudaSuccess : cudaErrorInvalidValue;
}

static cudaError_t child_task(struct cuemu_task *task, cudaGraph_t graph)
{
    CUEMU_TRY(cudaGraphClone(&graph, graph));
    *task = (struct cuemu_task){ .type = cudaGraphNodeTypeGraph,
                                 .graphs = cuemu_allocated(malloc(sizeof(void *))),
                                 .graph_count = 1 };
    *task->graphs = graph;
    return cudaSuccess;
}

static cudaError_t allocation_task(struct cuemu_task *task, struct cudaMemAllocNodeParams *it)
{
    CUEMU_REQUIRE(it, cudaErrorInvalidValue);
    CUEMU_TRY(cuemu_check_pool(&it->poolProps));
    CUEMU_TRY(cuemu_allocation_task(task, it->bytesize));
    it->dptr = task->memory;
    return cudaSuccess;
}

#define ADD_CALL(name, make_task, ...)                                             \
  cudaError_t name(cudaGraphNode_t *created, cudaGraph_t graph,                    \
                   const cudaGraphNode_t *dependencies, size_t count, __VA_ARGS__) \
  {                                                                                \
    struct cuemu_task task = { 0 };                                                \
    CUEMU_TRY(make_task);                                                          \
    return cuemu_graph_add(created, graph, dependencies, count, task);             \
  }

#define SET_CALLS(name, make_task, ...)                                                    \
  cudaError_t cudaGraph##name(cudaGraphNode_t node, __VA_ARGS__)                           \
  {                                                                                        \
    struct cuemu_task task = { 0 };                                                        \
    CUEMU_TRY(make_task);                                                                  \
    return cuemu_node_set(node, task);                                                     \
  }                                                                                        \
  cudaError_t cudaGraphExec##name(cudaGraphExec_t exec, cudaGraphNode_t node, __VA_ARGS__) \
  {                                                                                        \
    struct cuemu_task task = { 0 };                                                        \
    CUEMU_TRY(make_task);                                                                  \
    return cuemu_node_set(cuemu_exec_node(exec, node), task);                              \
  }

#define CALLS(kind, what, form, ...)                    \
  ADD_CALL(cudaGraphAdd##kind##Node##form, __VA_ARGS__) \
  SET_CALLS(kind##NodeSet##what##form, __VA_ARGS__)

// clang-format off
CALLS(Kernel, Params, , kernel_task(&task, it), const struct cudaKernelNodeParams *it)
CALLS(Memcpy, Params, , copy_task(&task, it), const struct cudaMemcpy3DParms *it)
CALLS(Memcpy, Params, 1D, copy_1d_task(&task, to, from, size, kind),
      void *to, const void *from, size_t size, enum cudaMemcpyKind kind)
CALLS(Memcpy, Params, ToSymbol, to_symbol_task(&task, symbol, from, size, offset, kind),
      const void *symbol, const void *from, size_t size, size_t offset, enum cudaMemcpyKind kind)
CALLS(Memcpy, Params, FromSymbol, from_symbol_task(&task, to, symbol, size, offset, kind),
      void *to, const void *symbol, size_t size, size_t offset, enum cudaMemcpyKind kind)
CALLS(Memset, Params, , fill_task(&task, it), const struct cudaMemsetParams *it)
CALLS(Host, Params, , host_task(&task, it), const struct cudaHostNodeParams *it)
CALLS(EventRecord, Event, , event_task(&task, cudaGraphNodeTypeEventRecord, it), cudaEvent_t it)
CALLS(EventWait, Event, , event_task(&task, cudaGraphNodeTypeWaitEvent, it), cudaEvent_t it)
ADD_CALL(cudaGraphAddChildGraphNode, child_task(&task, child), cudaGraph_t child)
ADD_CALL(cudaGraphAddMemAllocNode, allocation_task(&task, it), struct cudaMemAllocNodeParams *it)
ADD_CALL(cudaGraphAddMemFreeNode, cuemu_free_task(&task, memory), void *memory)
// clang-format on

cudaError_t cudaGraphAddEmptyNode(cudaGraphNode_t *created, cudaGraph_t graph,
                                  const cudaGraphNode_t *dependencies, size_t count)
{
    return cuemu_graph_add(created, graph, dependencies, count,
                           (struct cuemu_task){ .type = cudaGraphNodeTypeEmpty });
}

#if CUDART_VERSION >= 12020
// The structures in the union begin as their older namesakes do.
static cudaError_t any_task(struct cuemu_task *task, struct cudaGraphNodeParams *it)
{
    CUEMU_REQUIRE(it, cudaErrorInvalidValue);
    switch (it->type) {
    case cudaGraphNodeTypeKernel:
        return kernel_task(task, (void *)&it->kernel);
    case cudaGraphNodeTypeMemcpy:
        return copy_task(task, &it->memcpy.copyParams);
    case cudaGraphNodeTypeMemset:
        return fill_task(task, (void *)&it->memset);
    case cudaGraphNodeTypeHost:
        return host_task(task, (void *)&it->host);
    case cudaGraphNodeTypeGraph:
        return child_task(task, it->graph.graph);
    case cudaGraphNodeTypeEmpty:
        *task = (struct cuemu_task){ .type = it->type };
        return cudaSuccess;
    case cudaGraphNodeTypeWaitEvent:
        return event_task(task, it->type, it->eventWait.event);
    case cudaGraphNodeTypeEventRecord:
        return event_task(task, it->type, it->eventRecord.event);
    case cudaGraphNodeTypeMemAlloc:
        return allocation_task(task, (void *)&it->alloc);
    case cudaGraphNodeTypeMemFree:
        return cuemu_free_task(task, it->free.dptr);
#  if CUDART_VERSION >= 12030
    case cudaGraphNodeTypeConditional:
        return cuemu_conditional_task(task, &it->conditional);
#  endif
    default:
        return cuemu_refuse("a graph node for an external semaphore");
    }
}

cudaError_t cudaGraphAddNode(cudaGraphNode_t *created, cudaGraph_t graph,
                             const cudaGraphNode_t *dependencies,
                             CUEMU_SINCE_13(const cudaGraphEdgeData *edge_data) size_t count,
                             struct cudaGraphNodeParams *parameters)
{
    struct cuemu_task task = { 0 };
    CUEMU_TRY(cuemu_graph_check(graph, dependencies, count, edge_data));
    CUEMU_TRY(any_task(&task, parameters));
    return cuemu_graph_add(created, graph, dependencies, count, task);
}

static cudaError_t changed_task(struct cuemu_task *task, struct cudaGraphNodeParams *it)
{
    if (it && (it->type == cudaGraphNodeTypeGraph || it->type >= cudaGraphNodeTypeMemAlloc))
        return cuemu_refuse("changing a child graph, memory or conditional node");
    return any_task(task, it);
}

SET_CALLS(NodeSetParams, changed_task(&task, it), struct cudaGraphNodeParams *it)
#endif

static cudaError_t check_query(cudaGraphNode_t node, enum cudaGraphNodeType type,
                               const void *result)
{
    return result && cuemu_handle_is(CUEMU_GRAPH_NODE, node) && node->task.type == type
            ? cudaSuccess
            : cudaErrorInvalidValue;
}

cudaError_t cudaGraphKernelNodeGetParams(cudaGraphNode_t node, struct cudaKernelNodeParams *result)
{
    CUEMU_TRY(check_query(node, cudaGraphNodeTypeKernel, result));
    const struct cuemu_launch *launch = (struct cuemu_launch *)node->task.operation;
    node->arguments = cuemu_allocated(reallocarray(
            node->arguments, cuemu_parameter_count(launch->kernel) + 1, sizeof(void *)));
    cuemu_launch_arguments(launch, node->arguments);
    *result = (struct cudaKernelNodeParams){ (void *)launch->kernel->address,
                                             launch->configuration.grid,
                                             launch->configuration.block,
                                             (unsigned)launch->configuration.shared,
                                             node->arguments,
                                             NULL };
    return cudaSuccess;
}

cudaError_t cudaGraphHostNodeGetParams(cudaGraphNode_t node, struct cudaHostNodeParams *result)
{
    CUEMU_TRY(check_query(node, cudaGraphNodeTypeHost, result));
    const struct cuemu_host_call *call = (struct cuemu_host_call *)node->task.operation;
    *result = (struct cudaHostNodeParams){ call->function, call->data };
    return cudaSuccess;
}

cudaError_t cudaGraphChildGraphNodeGetGraph(cudaGraphNode_t node, cudaGraph_t *result)
{
    CUEMU_TRY(check_query(node, cudaGraphNodeTypeGraph, result));
    *result = *node->task.graphs;
    return cudaSuccess;
}
