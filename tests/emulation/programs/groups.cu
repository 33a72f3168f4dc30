// Cooperative groups, cooperative launches, libcu++'s barrier, and the PTX that is emulated.

#include "show.h"

#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda/atomic>
#include <cuda/barrier>

namespace cg = cooperative_groups;

enum { THREADS = 128 };

template<class Work, class T>
__global__ void each(T *__restrict__ out, Work work)
{
    __shared__ cg::block_tile_memory<THREADS> memory;
    out[threadIdx.x] = work(cg::this_thread_block(memory), int(threadIdx.x));
}

template<class Work>
static void show(const char *label, Work work)
{
    const Results<int> results(THREADS);
    each<<<1, THREADS>>>(results + 0, work);
    results.showDigest(label);
}

#define SHOW_EACH(label, ...) \
  show(label, [] __device__(cg::thread_block block, int n) -> int { __VA_ARGS__ })

// In each round every block reads what its neighbour wrote in the last.
__global__ void passAround(int *values, int rounds)
{
    const cg::grid_group grid = cg::this_grid();
    for (int round = 0; round < rounds; ++round) {
        const int next = values[(grid.thread_rank() + blockDim.x + 1) % grid.size()];
        grid.sync();
        values[grid.thread_rank()] = next * 3 % 1000 + int(grid.thread_rank());
        grid.sync();
    }
}

__global__ void ask(int *isValid)
{
    *isValid = cg::this_grid().is_valid();
}

__global__ void stage(int *values)
{
    __shared__ int staged[THREADS];
    const cg::thread_block block = cg::this_thread_block();
    cg::memcpy_async(block, staged, values, sizeof staged);
    cg::wait(block);
    values[threadIdx.x] = staged[THREADS - 1 - threadIdx.x];
}

__global__ void meetAtBarrier(int *values)
{
    extern __shared__ cuda::barrier<cuda::thread_scope_block> barrier[];
    if (threadIdx.x == 0)
        init(barrier, THREADS);
    __syncthreads();
    cuda::atomic_ref<int, cuda::thread_scope_block>(*values).fetch_add(1);
    __shared__ int copies[THREADS];
    cuda::memcpy_async(copies + threadIdx.x, values + THREADS + threadIdx.x, sizeof(int), *barrier);
    barrier->arrive_and_wait();
    if (threadIdx.x)
        values[threadIdx.x] += *values + copies[THREADS - threadIdx.x];
}

int main()
{
    SHOW_EACH("tiles", const auto tile = cg::tiled_partition<8>(block);
              return tile.shfl_down(n, 3) + tile.meta_group_rank() * 1000 + tile.ballot(n % 3););
    SHOW_EACH("reduce", return cg::reduce(cg::tiled_partition<32>(block), n * n, cg::plus<int>()););
    SHOW_EACH("scan", return cg::exclusive_scan(cg::tiled_partition<16>(block), n););
    SHOW_EACH("two warps", const auto tile = cg::tiled_partition<64>(block);
              return cg::reduce(tile, n ^ 21, cg::greater<int>()) + tile.shfl(n, 40););
    SHOW_EACH("binary partition",
              return cg::reduce(cg::binary_partition(cg::tiled_partition<32>(block), n % 3 == 0), n,
                                cg::plus<int>()););
    SHOW_EACH("labeled partition",
              return cg::labeled_partition(cg::tiled_partition<32>(block), n % 5).thread_rank(););
    SHOW_EACH("coalesced", block.sync();
              return n % 4 == 1 ? cg::inclusive_scan(cg::coalesced_threads(), n) : 0;);
    SHOW_EACH("one for all", return cg::invoke_one_broadcast(cg::tiled_partition<32>(block), [n] {
                  return n / 32;
              }););
    SHOW_EACH("PTX", block.sync(); unsigned above, top, sum; asm("mov.u32 %0, %%lanemask_gt;"
                                                                 : "=r"(above));
              asm volatile("bfind.u32 %0, %1;"
                           : "=r"(top)
                           : "r"(n * n));
              asm("vabsdiff4.u32.u32.u32.add %0, %1, %2, %3;"
                  : "=r"(sum)
                  : "r"(above), "r"(n << 7), "r"(top));
              return sum;);

    const Results<int> results(4 * THREADS);
    int *values = results, rounds = 20;
    void *arguments[] = { &values, &rounds };
    SHOW(cudaLaunchCooperativeKernel((void *)passAround, 4, THREADS, arguments));
    results.showDigest("grid");
    SHOW(cudaLaunchCooperativeKernel((void *)passAround, 1 << 20, THREADS, arguments));
    stage<<<1, THREADS>>>(results);
    results.showDigest("memcpy_async");
    meetAtBarrier<<<1, THREADS, 64>>>(results);
    results.showDigest("cuda::barrier");

    const Results<int> isValid(1);
    cudaLaunchAttribute cooperative = { cudaLaunchAttributeCooperative, {}, {} };
    cooperative.val.cooperative = 1;
    const cudaLaunchConfig_t launch = { 1, 1, 0, nullptr, &cooperative, 1 };
    SHOW(cudaLaunchKernelEx(&launch, ask, isValid + 0));
    isValid.show("a valid grid");
}
