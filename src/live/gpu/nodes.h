// What must be remembered of an executable graph's node, to give it new kernels later.
#ifndef LIVE_NODES_H
#define LIVE_NODES_H

#include "engine.h"

typedef struct
{
    // In the graph that was instantiated.
    CUgraphNode handle;
    CUgraphNodeType type;
    // For a kernel, with the function that the program knows and a copy of the arguments.
    CUDA_KERNEL_NODE_PARAMS launch;
    // For a child graph, a copy.
    CUgraph child;
} LiveNode;

// The versions that an executable graph uses.
typedef struct
{
    LiveVersion **version;
    size_t count;
} LiveVersions;

// The caller frees the list.
CUresult live_graph_nodes(CUgraph graph, CUgraphNode **nodes, size_t *count);
// Each of these replaces what was remembered, and returns why that cannot be done, or null.
const char *live_node_read(LiveNode *node, CUgraphNode from);
const char *live_node_set_launch(LiveNode *node, CUDA_KERNEL_NODE_PARAMS launch);
const char *live_node_set_child(LiveNode *node, CUgraph child);
void live_node_clear(LiveNode *node);
// Gives the node the current kernels. Needs the lock for writing.
CUresult live_node_update(const LiveNode *node, CUgraphExec exec, LiveVersions *used);

#endif
