// Values, temporaries and objects that live across barriers, and waits that no spelling gives away.

#include "four.h"

#include <cuda/atomic>

struct Sum
{
    __device__ Sum &set(int x) { return value = x, *this; }
    __device__ void add(int x) { value += x; }
    int value;
};

__global__ void chain(int *out)
{
    Sum sum{ 50 };
    sum.set(0).add(__shfl_xor_sync(15, sum.value + 1, 1));
    out[threadIdx.x] = sum.value;
}

__device__ int sumAndClear(int *tile)
{
    __syncthreads();
    const int sum = tile[0] + tile[1] + tile[2] + tile[3];
    __syncthreads();
    tile[threadIdx.x] = 0;
    __syncthreads();
    return sum;
}

__global__ void readBeforeCall(int *out)
{
    __shared__ int tile[4];
    tile[threadIdx.x] = threadIdx.x;
    out[threadIdx.x] = tile[threadIdx.x] + sumAndClear(tile);
}

struct Pair
{
    __device__ const int *data() const { return values; }
    int values[2];
};

__device__ Pair pairOf(int x)
{
    return { { x, 10 * x } };
}

__device__ int sumLater(const int *values)
{
    __syncthreads();
    return values[0] + values[1];
}

__global__ void pointIntoTemporary(int *out)
{
    out[threadIdx.x] = sumLater(pairOf(threadIdx.x).data());
}

struct Scaled
{
    const int &factor;
};

__global__ void bindMember(int *out)
{
    const Scaled scaled{ int(threadIdx.x) * 11 + out[8] };
    __syncthreads();
    out[threadIdx.x] = scaled.factor;
}

struct Counter
{
    __device__ operator int() const { return cuda::atomic_ref<int>(*at); }
    int *at;
};

__global__ void loadOnce(int *out)
{
    const int before = Counter{ out + 8 };
    __syncthreads();
    atomicAdd(out + 8, 1);
    __syncthreads();
    out[threadIdx.x] = out[8] - before;
}

typedef volatile int *Lanes;

template<class Pointer>
__device__ int sumInLockstep(Pointer lanes)
{
    const int t = threadIdx.x;
    lanes[t] = 1;
    lanes[t + 32] = 0;
    __syncthreads();
    for (int step = 16; step; step /= 2)
        lanes[t] += lanes[t + step];
    return lanes[0];
}

__global__ void lockstep(int *out)
{
    __shared__ int cells[64];
    const int sum = sumInLockstep(Lanes(cells));
    if (threadIdx.x == 0)
        out[0] = sum;
}

struct Gate
{
    __device__ bool isOpen() const { return stage() > 0; }
    __device__ int stage() const { return word() & 3; }
    __device__ int word() const { return current(); }
    __device__ int current() const { return peek(); }
    __device__ int peek() const { return atomicAdd(state, 0); }
    int *state;
};

__global__ void waitDeep(int *out)
{
    while (threadIdx.x == 0 && !Gate{ out }.isOpen()) { }
    if (threadIdx.x == 32)
        atomicExch(out, 1);
}

__global__ void skipDeclaration(int *out, int mode)
{
    switch (mode) {
    case 0:
        __shared__ int tile[4];
        tile[0] = 3;
        break;
    case 1:
        tile[0] = 4;
        out[0] = tile[0];
    }
}

__shared__ int large[10000];

__global__ void useLarge(int *out)
{
    large[threadIdx.x] = 1;
    __syncthreads();
    out[0] = large[out[1]];
}

int main()
{
    show("chained calls", 4, chain);
    show("an operand before a call", 4, readBeforeCall);
    show("a pointer into a temporary", 4, pointIntoTemporary);
    show("a reference member", 4, bindMember);
    show("an atomic load", 4, loadOnce);
    show("lockstep", 32, lockstep);
    show("a wait five calls deep", 64, waitDeep);
    show("shared memory in another case", 1, skipDeclaration, 1);
    cudaFuncAttributes attributes;
    cudaFuncGetAttributes(&attributes, useLarge);
    printf("shared memory outside the kernel: %zu\n", attributes.sharedSizeBytes);
}
