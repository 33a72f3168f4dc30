__global__ void kernel(float *values)
{
    __shared__ float tooLarge[100000];
    tooLarge[threadIdx.x] = values[0];
    __syncthreads();
    values[1] = tooLarge[5];
}
