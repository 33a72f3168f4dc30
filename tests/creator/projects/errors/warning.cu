__global__ void kernel(int *values)
{
    values[0] = 1;
    int unused;
}
