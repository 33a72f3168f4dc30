// Graphs that are built node by node: order, updates, children, conditions and memory.

#include "show.h"

// Appends a digit, so that the value tells the order.
__global__ void append(int *value, int digit)
{
    *value = *value * 10 + digit;
}

static cudaGraphNode_t addDigit(cudaGraph_t graph, int *value, int digit,
                                cudaGraphNode_t after = nullptr)
{
    void *arguments[] = { &value, &digit };
    const cudaKernelNodeParams parameters = { (void *)append, 1, 1, 0, arguments, nullptr };
    cudaGraphNode_t node = nullptr;
    cudaGraphAddKernelNode(&node, graph, &after, after != nullptr, &parameters);
    return node;
}

static cudaGraph_t newGraph()
{
    cudaGraph_t graph = nullptr;
    cudaGraphCreate(&graph, 0);
    return graph;
}

static void run(const char *label, cudaGraphExec_t exec, const Results<int> &results)
{
    cudaGraphLaunch(exec, nullptr);
    results.show(label);
}

static void showNodes()
{
    const Results<int> results(4);
    const cudaGraph_t graph = newGraph();
    const cudaGraph_t child = newGraph();
    cudaGraphNode_t fill, nested, copy, host, last = addDigit(graph, results, 4);
    const cudaMemsetParams ones = { results, 0, 1, 4, 4, 1 };
    SHOW(cudaGraphAddMemsetNode(&fill, graph, nullptr, 0, &ones));
    addDigit(child, results, 3, addDigit(child, results, 2));
    SHOW(cudaGraphAddChildGraphNode(&nested, graph, &fill, 1, child));
    SHOW(cudaGraphAddDependencies(graph, &nested, &last, nullptr, 1));
    SHOW(cudaGraphAddDependencies(graph, &nested, &last, nullptr, 1));
    SHOW(cudaGraphAddMemcpyNode1D(&copy, graph, &last, 1, results + 1, results, 4,
                                  cudaMemcpyDefault));
    const cudaHostNodeParams negate = { [](void *value) { *static_cast<int *>(value) *= -1; },
                                        results + 1 };
    SHOW(cudaGraphAddHostNode(&host, graph, &copy, 1, &negate));
    size_t nodes = 0, roots = 0, edges = 0;
    cudaGraphGetNodes(graph, nullptr, &nodes);
    cudaGraphGetRootNodes(graph, nullptr, &roots);
    cudaGraphGetEdges(graph, nullptr, nullptr, nullptr, &edges);
    printf("%zu nodes, %zu roots, %zu edges\n", nodes, roots, edges);

    cudaGraphExec_t exec = nullptr;
    SHOW(cudaGraphInstantiate(&exec, graph));
    run("built", exec, results);
    cudaKernelNodeParams parameters = {};
    SHOW(cudaGraphKernelNodeGetParams(last, &parameters));
    int digit = *static_cast<int *>(parameters.kernelParams[1]) + 1;
    void *arguments[] = { parameters.kernelParams[0], &digit };
    parameters.kernelParams = arguments;
    SHOW(cudaGraphExecKernelNodeSetParams(exec, last, &parameters));
    run("changed", exec, results);
    ++digit;
    SHOW(cudaGraphKernelNodeSetParams(last, &parameters));
    run("only the graph changed", exec, results);
    cudaGraphExecUpdateResultInfo outcome = {};
    SHOW(cudaGraphExecUpdate(exec, graph, &outcome));
    run("updated", exec, results);
    SHOW(cudaGraphExecUpdate(exec, child, &outcome));
    printf("outcome %d\n", outcome.result);
    SHOW(cudaGraphNodeSetEnabled(exec, last, false));
    SHOW(cudaGraphExecKernelNodeSetParams(exec, fill, &parameters));

    cudaGraphExec_t cyclic = nullptr;
    SHOW(cudaGraphAddDependencies(graph, &host, &fill, nullptr, 1));
    SHOW(cudaGraphInstantiate(&cyclic, graph));
    SHOW(cudaGraphDestroy(graph));
    run("disabled", exec, results);
    SHOW(cudaGraphExecDestroy(exec));
}

__global__ void setBelow(cudaGraphConditionalHandle handle, const int *value, int limit)
{
    cudaGraphSetConditional(handle, *value < limit);
}

static void showCondition(const char *label, cudaGraphConditionalNodeType type, unsigned bodies,
                          unsigned start)
{
    const Results<int> results(1);
    const cudaGraph_t graph = newGraph();
    cudaGraphNodeParams parameters = { cudaGraphNodeTypeConditional, {}, {}, 0 };
    cudaConditionalNodeParams &it = parameters.conditional;
    it.type = type;
    it.size = bodies;
    cudaGraphConditionalHandleCreate(&it.handle, graph, start, cudaGraphCondAssignDefault);
    cudaGraphNode_t node = nullptr;
    cudaGraphAddNode(&node, graph, nullptr, nullptr, 0, &parameters);
    for (unsigned i = 0; i < bodies; ++i)
        node = addDigit(it.phGraph_out[i], results, i + 1);
    int *value = results, limit = 100;
    void *arguments[] = { &it.handle, &value, &limit };
    const cudaKernelNodeParams test = { (void *)setBelow, 1, 1, 0, arguments, nullptr };
    cudaGraphNode_t after = nullptr;
    cudaGraphAddKernelNode(&after, it.phGraph_out[bodies - 1], &node, 1, &test);
    cudaGraphExec_t exec = nullptr;
    cudaGraphInstantiate(&exec, graph);
    cudaGraphLaunch(exec, nullptr);
    run(label, exec, results);
}

static void showMemory()
{
    const Results<int> results(1);
    const cudaGraph_t graph = newGraph();
    cudaMemAllocNodeParams memory = {};
    memory.poolProps.allocType = cudaMemAllocationTypePinned;
    memory.poolProps.location.type = cudaMemLocationTypeDevice;
    memory.bytesize = sizeof(int);
    cudaGraphNode_t allocation, fill;
    SHOW(cudaGraphAddMemAllocNode(&allocation, graph, nullptr, 0, &memory));
    const cudaMemsetParams five = { memory.dptr, 0, 5, 4, 1, 1 };
    SHOW(cudaGraphAddMemsetNode(&fill, graph, &allocation, 1, &five));
    cudaGraphExec_t exec = nullptr;
    SHOW(cudaGraphInstantiate(&exec, graph));
    SHOW(cudaGraphLaunch(exec, nullptr));
    SHOW(cudaGraphLaunch(exec, nullptr));
    SHOW(cudaFreeAsync(memory.dptr, nullptr));
    SHOW(cudaGraphLaunch(exec, nullptr));
    cudaGraphExecDestroy(exec);
    cudaGraphDestroy(graph);
    SHOW(cudaMemcpy(results, memory.dptr, sizeof(int), cudaMemcpyDefault));
    results.show("memory that outlives its graph");
    SHOW(cudaFree(memory.dptr));
}

int main()
{
    showNodes();
    showCondition("if", cudaGraphCondTypeIf, 1, 7);
    showCondition("if not", cudaGraphCondTypeIf, 1, 0);
    showCondition("else", cudaGraphCondTypeIf, 2, 0);
    showCondition("while", cudaGraphCondTypeWhile, 1, 1);
    showCondition("switch", cudaGraphCondTypeSwitch, 3, 2);
    showCondition("switch past the end", cudaGraphCondTypeSwitch, 3, 3);
    showMemory();
}
