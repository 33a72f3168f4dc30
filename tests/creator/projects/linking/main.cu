__device__ int helper(int value);

__global__ void kernel(int *values)
{
    values[0] = helper(1);
}

int main()
{
    return 0;
}
