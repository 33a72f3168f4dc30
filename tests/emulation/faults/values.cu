// Uninitialised memory, alignment, small overruns, and the host's addresses.

#include "faults.h"

#include <new>

__global__ void twice(int *out, const int *values)
{
    out[threadIdx.x] = 2 * values[threadIdx.x]; // error: uninitialised-global uninitialised-copy uninitialised-rows
}

__global__ void fillBut(int *values, int skipped)
{
    if (threadIdx.x != skipped)
        values[threadIdx.x] = 1;
}

static void copyTooLittle()
{
    const int values[count] = {};
    cudaMemcpy(fresh, values, choose<size_t>(count, bytes), cudaMemcpyHostToDevice);
    twice<<<1, count>>>(device, fresh);
}

static void copyWithHole()
{
    fillBut<<<1, count>>>(fresh, choose(9, -1));
    cudaMemcpy(device, fresh, bytes, cudaMemcpyDeviceToDevice);
    twice<<<1, count>>>(managed, device);
}

static void fillRows()
{
    cudaMemset2D(fresh, 32, 0, choose(28, 32), bytes / 32);
    twice<<<1, count>>>(device, fresh);
}

struct Padded
{
    char tag;
    double value;
    short rank;
};

__global__ void setMembers(Padded *records, bool setsAll)
{
    records[threadIdx.x].tag = 'a';
    records[threadIdx.x].value = 1;
    if (setsAll)
        records[threadIdx.x].rank = 2;
}

__global__ void copyRecords(Padded *copies, const Padded *records)
{
    copies[threadIdx.x] = records[threadIdx.x];
}

__global__ void readRank(int *out, const Padded *records)
{
    out[threadIdx.x] = records[threadIdx.x].rank; // error: uninitialised-member
}

static void useMembers()
{
    Padded *records = reinterpret_cast<Padded *>(fresh);
    setMembers<<<1, 4>>>(records, isMended);
    copyRecords<<<1, 4>>>(records + 4, records);
    readRank<<<1, 4>>>(device, records);
}

__global__ void countInto(int *total)
{
    atomicAdd(total, 1); // error: uninitialised-counter
}

__global__ void readWide(int *out, const int *values)
{
    const int4 &four = *reinterpret_cast<const int4 *>(values);
    *out = four.x + four.y + four.z + four.w; // error: misaligned
}

__global__ void pickLocal(int *out, int at)
{
    int window[6];
    for (int i = 0; i < 6; ++i)
        window[i] = i * out[i];
    *out = window[at]; // error: local-overrun
}

__constant__ int weights[4] = { 1, 3, 3, 1 };
__constant__ int beside[4] = { 5, 6, 7, 8 };

__device__ __noinline__ int pick(const int *values, int at)
{
    return values[at]; // error: constant-overrun constant-underrun
}

__global__ void pickConstant(int *out, int at)
{
    *out = pick(weights, at) + pick(beside, 0);
}

struct Filter
{
    int size;
    const int *weights;
};

__global__ void apply(int *out, Filter filter)
{
    *out = filter.weights[filter.size - 1]; // error: host-pointer-in-struct host-constant-in-struct
}

static int hostWeights[4] = { 1, 2, 3, 4 };
static const int hostConstants[4] = { 1, 2, 3, 4 };

__device__ int table[count];

__global__ void store(int *to)
{
    to[threadIdx.x] = 1; // error: symbol-by-name
}

static void passSymbol()
{
    int *address = table;
    if (isMended)
        cudaGetSymbolAddress(reinterpret_cast<void **>(&address), table);
    store<<<1, count>>>(address); // note: symbol-by-name
}

__host__ __device__ int square(int x)
{
    return x * x;
}

using Function = int (*)(int);
__device__ Function squareOnDevice = square;

__global__ void tabulate(int *out, Function function)
{
    out[threadIdx.x] = function(threadIdx.x); // error: host-function
}

static void passFunction()
{
    Function function = square;
    if (isMended)
        cudaMemcpyFromSymbol(&function, squareOnDevice, sizeof function);
    tabulate<<<1, count>>>(device, function);
}

struct Shape
{
    __host__ __device__ virtual int area() const { return 4; }
};

__global__ void construct(void *place)
{
    new (place) Shape;
}

__global__ void measure(int *out, const Shape *shape)
{
    *out = shape->area(); // error: host-vtable
}

static void passObject()
{
    const Shape shape;
    cudaMemcpy(fresh, &shape, sizeof shape, cudaMemcpyHostToDevice);
    if (isMended)
        construct<<<1, 1>>>(fresh);
    measure<<<1, 1>>>(device, reinterpret_cast<Shape *>(fresh));
}

static const Faults faults = {
    { "uninitialised-global", copyTooLittle },
    { "uninitialised-copy", copyWithHole },
    { "uninitialised-rows", fillRows },
    { "uninitialised-member", useMembers },
    { "uninitialised-counter", [] { countInto<<<2, count>>>(choose(fresh, device)); } },
    { "misaligned", [] { readWide<<<1, 1>>>(fresh, device + choose(5, 4)); } },
    { "local-overrun", [] { pickLocal<<<1, 1>>>(device, choose(6, 5)); } },
    { "constant-overrun", [] { pickConstant<<<1, 1>>>(device, choose(4, 3)); } },
    { "constant-underrun", [] { pickConstant<<<1, 1>>>(device, choose(-1, 0)); } },
    { "host-pointer-in-struct", [] { apply<<<1, 1>>>(fresh, { 4, choose(+hostWeights, device) }); } },
    { "host-constant-in-struct", [] { apply<<<1, 1>>>(fresh, { 4, choose<const int *>(hostConstants, device) }); } },
    { "symbol-by-name", passSymbol },
    { "host-function", passFunction },
    { "host-vtable", passObject },
};
