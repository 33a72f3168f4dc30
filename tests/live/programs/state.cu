// Each number but the first goes on from one frame to the next.
#include "frame.h"

enum { Count = 14 };

struct Shape
{
    __device__ virtual int corners() const = 0;
};

struct Square : Shape
{
    __device__ int corners() const override { return 1000 + 4; }
};

__device__ int first_operation()
{
    return 1000 + 1;
}

__device__ int second_operation()
{
    return 1000 + 2;
}

struct Kept
{
    Shape *shape;
    int (*operation)();
    const char *text;
};

__device__ int counter;
static __device__ int private_counters[2];
__device__ int *pointer = &private_counters[1];
__device__ int by_address;
__managed__ int managed;
__constant__ int uploaded[2];
__device__ int edited = 50;
__device__ int (*operation)() = first_operation;

// The third frame's object and pointers are made by code that is later replaced.
__global__ void make(Kept *kept)
{
    *kept = { new Square, second_operation, "A" };
}

__global__ void step(int *out, const Kept *kept, cudaTextureObject_t texture)
{
    static int calls;
    out[0] = 1000;
    ++out[1];
    out[2] = ++counter;
    out[3] = ++*pointer + private_counters[1];
    out[4] = by_address;
    out[5] = ++managed;
    out[6] = uploaded[0] + uploaded[threadIdx.x + 1];
    out[7] = ++calls;
    out[8] = edited++;
    out[9] = operation();
    out[10] = kept->operation() + (kept->operation == second_operation);
    out[11] = kept->shape->corners();
#ifdef __CUDA_ARCH__
    out[12] = *kept->text + tex1Dfetch<int>(texture, 1);
#endif
    // added
}

static cudaTextureObject_t texture_of(int *numbers)
{
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypeLinear;
    resource.res.linear = { numbers, cudaCreateChannelDesc<int>(), 2 * sizeof(int) };
    const int values[] = { 0, 100 };
    CHECK(cudaMemcpy(numbers, values, sizeof values, cudaMemcpyHostToDevice));
    const cudaTextureDesc description = {};
    cudaTextureObject_t texture = 0;
    CHECK(cudaCreateTextureObject(&texture, &resource, &description, nullptr));
    return texture;
}

std::vector<int> frame()
{
    static int *out = zeroed(Count), frames;
    static auto *kept = reinterpret_cast<Kept *>(zeroed(sizeof(Kept)));
    static const cudaTextureObject_t texture = texture_of(zeroed(2));
    static void *address;
    if (++frames == 1) {
        CHECK(cudaGetSymbolAddress(&address, by_address));
        CHECK(cudaMemcpyToSymbol(uploaded, &frames, sizeof frames));
    }
    if (frames == 1 || frames == 3)
        make<<<1, 1>>>(kept);
    CHECK(cudaMemcpy(address, &frames, sizeof frames, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpyToSymbolAsync(uploaded, &frames, sizeof frames, sizeof frames));
    step<<<1, 1>>>(out, kept, texture);
    std::vector<int> numbers = fetched(out, Count);
    numbers[5] += managed++;
    return numbers;
}
