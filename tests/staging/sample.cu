// A little of each thing that the two sides of a compilation must agree on.
namespace {
__device__ int hidden;
}
__constant__ float factor = 2;
__managed__ int total;

template<typename T>
__global__ void scale(T *x)
{
    *x = *x * factor + hidden;
}

static __global__ void count()
{
    atomicAdd(&total, 1);
}

void launch(float *x)
{
    scale<<<1, 1>>>(x);
    count<<<1, 32>>>();
}
