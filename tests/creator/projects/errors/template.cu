#include "inner.cuh"

__global__ void kernel(int *values)
{
    values[0] = inner(values[1]);
}
