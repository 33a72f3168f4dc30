// Kernels with known costs. The exit status is the first argument.
#include <cstdio>
#include <cstdlib>

__global__ void strided(float *to, const float *from, int count)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const float value = __ldg(&from[i * 33 % count]); // uncoalesced
    to[i] = value;
}

__global__ void transposed(float *values)
{
    __shared__ float tile[32][32];
    tile[threadIdx.y][threadIdx.x] = values[threadIdx.y * 32 + threadIdx.x];
    __syncthreads();
    const float value = tile[threadIdx.x][threadIdx.y]; // conflicts
    values[threadIdx.y * 32 + threadIdx.x] = value;
}

template<typename T>
__global__ void scale(T *values, T factor)
{
    values[blockIdx.x * blockDim.x + threadIdx.x] *= factor;
}

int main(int argc, char **argv)
{
    const int count = 1 << 20;
    static float host[count];
    float *from, *to;
    cudaMalloc(&from, sizeof host);
    cudaMalloc(&to, sizeof host);
    cudaMemcpy(from, host, sizeof host, cudaMemcpyHostToDevice);
    cudaMemset(to, 0, sizeof host);
    for (int i = 0; i < 3; i++)
        strided<<<count / 256, 256>>>(to, from, count);
    transposed<<<1, dim3(32, 32)>>>(to);
    scale<<<count / 128, 128>>>(to, 2.0F);
    cudaMemcpy(host, to, 1024, cudaMemcpyDeviceToHost);
    std::puts(cudaGetErrorName(cudaGetLastError()));
    return argc > 1 ? std::atoi(argv[1]) : 0;
}
