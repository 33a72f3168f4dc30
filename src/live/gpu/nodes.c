#include "nodes.h"

#include <stdlib.h>
#include <string.h>

// cuda.h has it from CUDA 12.3.
enum { ConditionalNode = 13 };

CUresult live_graph_nodes(CUgraph graph, CUgraphNode **nodes, size_t *count)
{
    *nodes = NULL;
    *count = 0;
    LIVE_TRY(live_driver()->cuGraphGetNodes(graph, NULL, count));
    *nodes = live_allocated(calloc(*count + 1, sizeof(CUgraphNode)));
    return *count ? live_driver()->cuGraphGetNodes(graph, *nodes, count) : CUDA_SUCCESS;
}

void live_node_clear(LiveNode *node)
{
    for (void **argument = node->launch.kernelParams; argument && *argument; argument++)
        free(*argument);
    free((void *)node->launch.kernelParams);
    if (node->child)
        live_driver()->cuGraphDestroy(node->child);
    *node = (LiveNode){ .handle = node->handle, .type = node->type };
}

static CUresult read_launch(CUgraphNode node, CUDA_KERNEL_NODE_PARAMS *launch)
{
    *launch = (CUDA_KERNEL_NODE_PARAMS){ 0 };
    LIVE_TRY(live_driver()->cuGraphKernelNodeGetParams(node, launch));
    return launch->func ? CUDA_SUCCESS
                        : live_driver()->cuKernelGetFunction(&launch->func, launch->kern);
}

const char *live_node_set_launch(LiveNode *node, CUDA_KERNEL_NODE_PARAMS launch)
{
    live_node_clear(node);
    if (!live_driver()->function_parameter || !live_driver()->function_name)
        return "the program has a graph, and the driver is older than CUDA 12.4's";
    size_t count = 0, offset, size;
    while (launch.func && !live_driver()->function_parameter(launch.func, count, &offset, &size))
        count++;
    // Only another library launches with one buffer of arguments.
    if (!launch.func || (count > 0 && !launch.kernelParams))
        return NULL;
    node->launch = launch;
    node->launch.extra = NULL;
    node->launch.kernelParams = live_allocated(calloc(count + 1, sizeof(void *)));
    for (size_t i = 0; i < count; i++) {
        live_driver()->function_parameter(launch.func, i, &offset, &size);
        node->launch.kernelParams[i] =
                memcpy(live_allocated(malloc(size + 1)), launch.kernelParams[i], size);
    }
    return NULL;
}

const char *live_node_set_child(LiveNode *node, CUgraph child)
{
    live_node_clear(node);
    return live_driver()->cuGraphClone(&node->child, child) ? "a child graph cannot be copied"
                                                            : NULL;
}

const char *live_node_read(LiveNode *node, CUgraphNode from)
{
    CUDA_KERNEL_NODE_PARAMS launch;
    CUgraph child;
    CUgraphNodeType type;
    if (live_driver()->cuGraphNodeGetType(from, &type)
        || (node->handle != from && type != node->type))
        return "a graph was updated from one with its nodes in another order";
    node->type = type;
    if ((int)type == ConditionalNode)
        return "CUDA cannot change the kernels of a graph with a conditional node";
    if (type == CU_GRAPH_NODE_TYPE_KERNEL)
        return read_launch(from, &launch) ? "a graph cannot be read"
                                          : live_node_set_launch(node, launch);
    if (type != CU_GRAPH_NODE_TYPE_GRAPH)
        return NULL;
    return live_driver()->cuGraphChildGraphNodeGetGraph(from, &child)
            ? "a graph cannot be read"
            : live_node_set_child(node, child);
}

// Sources may have static kernels of one name.
static LiveKernel *kernel_of(CUfunction function)
{
    const char *name = NULL;
    if (!live_driver()->function_name || live_driver()->function_name(&name, function))
        return NULL;
    for (const LiveModule *module = live_engine()->modules; module; module = module->next) {
        for (size_t i = 0; module->code && i < module->kernel_count; i++) {
            LiveKernel *kernel = module->kernels[i];
            CUfunction own;
            if (strcmp(kernel->name, name) == 0 && !module->original_function(&own, kernel)
                && own == function)
                return live_kernel_at(kernel->address);
        }
    }
    return NULL;
}

static void add_use(LiveVersions *used, LiveVersion *version)
{
    used->version =
            live_allocated(realloc((void *)used->version, ++used->count * sizeof(LiveVersion *)));
    used->version[used->count - 1] = version;
    version->users++;
}

// Makes the function null if the launch is to stay as it is. A node may be another GPU's.
static CUresult use_current_function(CUDA_KERNEL_NODE_PARAMS *launch, LiveVersions *used)
{
    CUcontext own = NULL;
    if (launch->ctx)
        LIVE_TRY(live_driver()->cuCtxPushCurrent(launch->ctx));
    const LiveContext *context = live_changed_over_context();
    LiveKernel *kernel = kernel_of(launch->func);
    launch->func = live_new_function(context, kernel);
    launch->kern = NULL;
    if (kernel && launch->func)
        add_use(used, live_binding(context, kernel->module)->version);
    if (launch->ctx)
        live_driver()->cuCtxPopCurrent(&own);
    return CUDA_SUCCESS;
}

static CUresult update_graph(CUgraph graph, LiveVersions *used);

static CUresult update_graph_node(CUgraphNode node, LiveVersions *used)
{
    CUgraphNodeType type;
    CUDA_KERNEL_NODE_PARAMS launch;
    CUgraph child;
    LIVE_TRY(live_driver()->cuGraphNodeGetType(node, &type));
    if (type == CU_GRAPH_NODE_TYPE_GRAPH) {
        LIVE_TRY(live_driver()->cuGraphChildGraphNodeGetGraph(node, &child));
        return update_graph(child, used);
    }
    if (type != CU_GRAPH_NODE_TYPE_KERNEL)
        return CUDA_SUCCESS;
    LIVE_TRY(read_launch(node, &launch));
    LIVE_TRY(use_current_function(&launch, used));
    return launch.func ? live_driver()->cuGraphKernelNodeSetParams(node, &launch) : CUDA_SUCCESS;
}

static CUresult update_graph(CUgraph graph, LiveVersions *used)
{
    CUgraphNode *nodes;
    size_t count;
    CUresult result = live_graph_nodes(graph, &nodes, &count);
    for (size_t i = 0; !result && i < count; i++)
        result = update_graph_node(nodes[i], used);
    free((void *)nodes);
    return result;
}

CUresult live_node_update(const LiveNode *node, CUgraphExec exec, LiveVersions *used)
{
    CUDA_KERNEL_NODE_PARAMS launch = node->launch;
    if (launch.func)
        LIVE_TRY(use_current_function(&launch, used));
    if (launch.func)
        return live_driver()->cuGraphExecKernelNodeSetParams(exec, node->handle, &launch);
    if (!node->child)
        return CUDA_SUCCESS;
    CUgraph copy;
    LIVE_TRY(live_driver()->cuGraphClone(&copy, node->child));
    CUresult result = update_graph(copy, used);
    if (!result)
        result = live_driver()->cuGraphExecChildGraphNodeSetParams(exec, node->handle, copy);
    live_driver()->cuGraphDestroy(copy);
    return result;
}
