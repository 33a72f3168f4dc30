#include "device.cuh"

#include <QDebug>
#include <QString>
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuda_check.h>
#include <cuda_fp16.h>
#include <mma.h>
#include <thrust/device_vector.h>
#include <thrust/sort.h>

#include <cassert>
#include <cmath>
#include <cstdio>
#include <memory>

#if __CUDACC_VER_MAJOR__ < 11 || !defined(__CUDACC_VER_MINOR__)
#  error the version of nvcc is not known
#endif
#ifdef __NVCC__
#  define EVERYWHERE __host__ __device__
#else
#  define EVERYWHERE
#endif

namespace cg = cooperative_groups;

__managed__ int counter;
__constant__ float weights[FROM_NVCCFLAGS];

EVERYWHERE inline float twice(float value)
{
#ifdef __CUDA_ARCH__
    return __fmul_rn(value, 2) + typoInDevicePass;
#else
    return value * 2;
#endif
}

__device__ __noinline__ float sample(cudaTextureObject_t texture, cudaSurfaceObject_t surface)
{
    surf2Dwrite(1.0F, surface, 0, 0);
    return tex2D<float>(texture, 0.5F, 0.5F) + __half2float(__hadd(__half(1.0F), __half(2.0F)));
}

__device__ void multiply(const __half *tile, float *product)
{
    using namespace nvcuda;
    wmma::fragment<wmma::matrix_a, 16, 16, 16, __half, wmma::row_major> left;
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> sum;
    wmma::load_matrix_sync(left, tile, 16);
    wmma::store_matrix_sync(product, sum, 16, wmma::mem_row_major);
}

__global__ void __launch_bounds__(256, 2) scale(float *values, const __grid_constant__ int count)
{
    extern __shared__ float partial[];
    const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
    assert(count > 0);
    float sum = cg::reduce(warp, std::sqrt(values[globalIndex()]), cg::plus<float>());
    sum += __shfl_down_sync(~0U, twice(sum), 1) + __ldg(values) + min(weights[0], 1.0F);
    partial[threadIdx.x % warpSize] = sum + static_cast<float>(__reduce_add_sync(~0U, 1U));
    cg::this_grid().sync();
    cg::this_cluster().sync();
    int *scratch = new int[2];
    new (scratch) int(1);
    asm volatile("mov.u32 %0, %%laneid;" : "=r"(*scratch));
    atomicAdd(&counter, *scratch);
    delete[] scratch;
    printf("%u\n", blockIdx.x);
}

__global__ void parent(float *values)
{
    scale<<<1, 32>>>(values, 32);
}

QString smallest()
{
    thrust::device_vector<float> values(32);
    scale<<<1, 32, 128>>>(thrust::raw_pointer_cast(values.data()), 32);
    CUDA_CHECK_LAUNCH("scale");
    thrust::sort(values.begin(), values.end(), [] __device__(float a, float b) { return a > b; });
    const std::unique_ptr<void, decltype(&cudaFree)> memory(nullptr, cudaFree);
    qDebug() << counter;
    return QString::number(values[0]) + typoInSource;
}
