// __device__, __constant__ and __managed__ variables.

#include "show.h"

__device__ int counter = 5, second, table[4] = { 1, 2, 3, 4 };
static __constant__ float weights[3];
__device__ __managed__ int managed = 40;
__device__ const int fixed = 9;

namespace space {
__device__ struct Pair
{
    int first, second;
} pair = { 6, 7 };
} // namespace space

__device__ int twice(int x)
{
    return 2 * x;
}
__device__ int (*operation)(int) = twice;

__global__ void gather(int *out)
{
    static int calls;
    out[0] = counter++;
    out[1] = second;
    out[2] = table[2];
    out[3] = int(weights[0] + weights[2]);
    out[4] = managed++;
    out[5] = fixed;
    out[6] = operation(space::pair.second);
    out[7] = ++calls > 0;
}

static void showAll(const char *label)
{
    const Results<int> results(8);
    gather<<<1, 1>>>(results);
    results.show(label);
}

int main()
{
    showAll("at first");
    const float newWeights[] = { 10, 20, 30 };
    int value = 33;
    SHOW(cudaMemcpyToSymbol(weights, newWeights, sizeof newWeights));
    SHOW(cudaMemcpyToSymbol(table, &value, sizeof value, 2 * sizeof(int)));
    SHOW(cudaMemcpyToSymbolAsync(second, &value, sizeof value));
    finish();
    managed += 100;
    showAll("after copies");
    SHOW(cudaMemcpyFromSymbol(&value, counter, sizeof value));
    printf("counter %d, managed %d\n", value, managed);

    size_t size = 0;
    void *address = nullptr;
    SHOW(cudaGetSymbolSize(&size, space::pair));
    SHOW(cudaGetSymbolAddress(&address, table));
    SHOW(cudaMemset(address, 0, sizeof table));
    printf("size %zu\n", size);
    showAll("after a memset");

    SHOW(cudaMemcpyToSymbolAsync(table, &value, sizeof value, 2 * sizeof(int)));
    int copied[4] = {};
    SHOW(cudaMemcpyFromSymbol(copied, table, sizeof copied));
    printf("at an offset: %d %d %d %d\n", copied[0], copied[1], copied[2], copied[3]);
    {
        const Results<unsigned char> rows(9);
        SHOW(cudaMemset2DAsync(rows, 3, 1, 2, 3));
        rows.show("rows");
    }

    SHOW(cudaDeviceReset());
    const Results<int> unused(1);
    SHOW(cudaMemcpyFromSymbol(&value, counter, sizeof value));
    printf("counter after a reset %d\n", value);
}
