__device__ void take(int *values);
__device__ void take(float *values);

__global__ void kernel()
{
    take(1.0);
}
