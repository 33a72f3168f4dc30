// Conditional nodes. The condition is known only when the stream gets there, so the node is one
// operation that holds the operations of all its bodies.

#include "graph/graph.h"
#include "memory/handle.h"
#include "base/report.h"
#include "base/status.h"

#include <cuemu/grids.h>

#include <stdlib.h>
#include <string.h>

// A condition is never freed, as kernels hold its address.
struct condition
{
    atomic_uint value;
    unsigned default_value;
    bool has_default;
};

struct group
{
    struct cuemu_operation operation;
    struct condition *condition;
    _Alignas(64) char members[];
};

static size_t padded(size_t size)
{
    return (size + _Alignof(struct group) - 1) & ~(_Alignof(struct group) - 1);
}

// Runs count members from the first on, as far as there are any.
static void run_members(const struct cuemu_operation *group, size_t first, size_t count)
{
    for (size_t i = 0, offset = sizeof(struct group); offset < group->size; ++i) {
        const struct cuemu_operation *member = (const void *)((const char *)group + offset);
        if (i >= first && i - first < count)
            member->run(member);
        offset += padded(member->size);
    }
}

static void run_body(const struct cuemu_operation *body)
{
    run_members(body, 0, SIZE_MAX);
}

static struct condition *condition_of(const struct cuemu_operation *operation)
{
    return ((const struct group *)operation)->condition;
}

static void run_default(const struct cuemu_operation *operation)
{
    condition_of(operation)->value = condition_of(operation)->default_value;
}

struct cuemu_operation *cuemu_conditional_default(const struct cuemu_task *task)
{
    if (!condition_of(task->operation)->has_default)
        return NULL;
    struct cuemu_operation *operation = cuemu_operation_copy(task->operation);
    operation->run = run_default;
    return operation;
}

static struct cuemu_operation *with_member(struct cuemu_operation *group,
                                           const struct cuemu_operation *member)
{
    struct cuemu_operation *grown = cuemu_operation_allocate(group->size + padded(member->size));
    memcpy(grown, group, group->size);
    memcpy((char *)grown + group->size, member, member->size);
    grown->size += padded(member->size);
    free(group);
    return grown;
}

// A child graph in a body comes here too, as a task with no operation.
struct cuemu_operation *cuemu_conditional_operation(const struct cuemu_task *task)
{
    static const struct group empty = { .operation = { run_body, sizeof empty, NULL } };
    struct cuemu_operation *group =
            cuemu_operation_copy(task->operation ? task->operation : &empty.operation);
    for (unsigned i = 0; i < task->graph_count; ++i) {
        struct cuemu_operation *body = cuemu_operation_copy(&empty.operation);
        const struct cuemu_nodes nodes = task->graphs[i]->nodes;
        for (size_t j = 0; j < nodes.count; ++j) {
            const struct cuemu_task *inner = &nodes.items[j]->task;
            struct cuemu_operation *nested =
                    inner->graphs ? cuemu_conditional_operation(inner) : NULL;
            if (nested || inner->operation)
                body = with_member(body, nested ? nested : inner->operation);
            free(nested);
        }
        group = with_member(group, body);
        free(body);
    }
    return group;
}

#if CUDART_VERSION >= 12030
static struct condition *condition_at(cudaGraphConditionalHandle handle)
{
    return (struct condition *)(uintptr_t)handle; // NOLINT(performance-no-int-to-ptr)
}

cudaError_t cudaGraphConditionalHandleCreate(cudaGraphConditionalHandle *created, cudaGraph_t graph,
                                             unsigned default_value, unsigned flags)
{
    CUEMU_REQUIRE(created && cuemu_handle_is(CUEMU_GRAPH, graph)
                          && flags <= cudaGraphCondAssignDefault,
                  cudaErrorInvalidValue);
    struct condition *condition = cuemu_handle_create(CUEMU_CONDITION, sizeof *condition);
    *condition = (struct condition){ .default_value = default_value, .has_default = flags };
    *created = (uintptr_t)condition;
    return cudaSuccess;
}

void cudaGraphSetConditional(cudaGraphConditionalHandle handle, unsigned value)
{
    condition_at(handle)->value = value;
}

static void run_if(const struct cuemu_operation *operation)
{
    run_members(operation, !condition_of(operation)->value, 1);
}

static void run_while(const struct cuemu_operation *operation)
{
    while (condition_of(operation)->value && !cuemu_has_fault())
        run_members(operation, 0, 1);
}

static void run_switch(const struct cuemu_operation *operation)
{
    run_members(operation, condition_of(operation)->value, 1);
}

cudaError_t cuemu_conditional_task(struct cuemu_task *task, struct cudaConditionalNodeParams *it)
{
    // By enum cudaGraphConditionalNodeType.
    static const struct
    {
        void (*run)(const struct cuemu_operation *);
        unsigned most_bodies;
    } types[] = { { run_if, 2 }, { run_while, 1 }, { run_switch, UINT32_MAX } };
    CUEMU_REQUIRE(cuemu_handle_is(CUEMU_CONDITION, condition_at(it->handle))
                          && it->type < sizeof types / sizeof *types && it->size
                          && it->size <= types[it->type].most_bodies,
                  cudaErrorInvalidValue);
    const struct group head = { { types[it->type].run, sizeof head, NULL },
                                condition_at(it->handle) };
    it->phGraph_out = cuemu_allocated(calloc(it->size, sizeof(void *)));
    for (unsigned i = 0; i < it->size; ++i)
        cudaGraphCreate(&it->phGraph_out[i], 0);
    *task = (struct cuemu_task){ .type = cudaGraphNodeTypeConditional,
                                 .operation = cuemu_operation_copy(&head.operation),
                                 .graphs = it->phGraph_out,
                                 .graph_count = it->size };
    return cudaSuccess;
}
#endif
