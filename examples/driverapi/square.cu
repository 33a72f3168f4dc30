// C linkage keeps the name that cuModuleGetFunction() asks for.
extern "C" __global__ void square(int *values, unsigned count)
{
    const unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
    if (index < count)
        values[index] *= values[index];
}
