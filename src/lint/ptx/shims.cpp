// The shims, as the device pass of a .cu reads them.

#define __CUDA_ARCH__ CUEMU_ARCHITECTURE
#define CUEMU_DEVICE_PASS

#include <cuemu/prelude.h>

// The translator would take these out.
#undef __device__
#undef __host__
#undef __shared__
#undef __constant__
#define __device__
#define __host__
#define __shared__
#define __constant__

// Behind these two shims are headers with PTX, which only the translator can read. Their guards:
#define _COOPERATIVE_GROUPS_H_
#define CURAND_KERNEL_H_

#include <cooperative_groups.h>
#include <cuda_fp4.h>
#include <cuda_fp6.h>
#include <cuda_fp8.h>
#include <curand_kernel.h>
#include <mma.h>

void multiply(const half *factor, float *product)
{
    using namespace nvcuda::wmma;
    fragment<matrix_a, 16, 16, 16, half, row_major> a;
    fragment<matrix_b, 16, 16, 16, half, col_major> b;
    fragment<accumulator, 16, 16, 16, float> sum;
    load_matrix_sync(a, factor, 16);
    load_matrix_sync(b, factor, 16);
    fill_fragment(sum, 0);
    mma_sync(sum, a, b, sum);
    store_matrix_sync(product, sum, 16, mem_row_major);
}
