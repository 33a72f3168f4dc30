#include <QString>
#include <cuda_check.h>
#include <thrust/device_vector.h>
#include <thrust/sort.h>

#include <cstdio>

__global__ void scale(float *values)
{
    __shared__ float factor;
    factor = __shfl_down_sync(~0U, sqrtf(values[0]), 1);
    atomicAdd(&values[threadIdx.x], factor);
    printf("%u\n", blockIdx.x);
}

QString smallest()
{
    thrust::device_vector<float> values(32);
    scale<<<1, 32>>>(thrust::raw_pointer_cast(values.data()));
    CUDA_CHECK_LAUNCH("scale");
    thrust::sort(values.begin(), values.end());
    return QString::number(values[0]) + typoInSource;
}
