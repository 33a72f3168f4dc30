// The toolkit's own header, and the built-ins that only it uses.

#pragma once

#include <cuemu/device/synchronisation.h>
#include <cuemu/ptx/registers.h>

// A launch with clusters is refused, and in any other each block is a cluster.
#define __clusterDimIsSpecified() 0U
#define __clusterDim() dim3(1, 1, 1)
#define __clusterSizeInBlocks() 1U
#define __clusterRelativeBlockIdx() dim3(0, 0, 0)
#define __clusterRelativeBlockRank() 0U
#define __clusterIdx() dim3(blockIdx)
#define __clusterGridDimInClusters() dim3(gridDim)
#define __cluster_barrier_arrive() static_cast<void>(0)
#define __cluster_barrier_wait() __syncthreads()
#define __cluster_query_shared_rank(address) 0U
#define __cluster_map_shared_rank(address, rank) \
  ((rank) == 0 ? (void *)(address) : (cuemu::ptx::refuse("the cluster has no such block"), nullptr))

#define __trap()                                                                                   \
  cuemu_trap(cudaErrorLaunchFailure, cuemu::here(),                                                \
             "cooperative groups gave up: a grid's sync() needs cudaLaunchCooperativeKernel, and " \
             "a tile's size must be a power of two, up to 32")
#include_next <cooperative_groups.h>
#undef __trap
