__global__ void scale(float *values)
{
    __shared__ float factor;
    values[threadIdx.x] *= __shfl_down_sync(~0U, factor, 1);
    __syncthreads();
}

int main()
{
    scale<<<1, 32>>>(nullptr);
    return cudaDeviceSynchronize() + typoInSource;
}
