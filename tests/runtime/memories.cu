// A mistake about the two memories, which its argument names, or a correct program.
// With a second argument it first takes all protection keys, as if the processor had none.

#include <csignal>
#include <cstdio>
#include <cstring>
#include <string>
#include <sys/mman.h>
#include <thread>
#include <unistd.h>
#include <vector>

int readInCpp(const int *memory);

__global__ void add(int *to, const int *from)
{
    to[blockIdx.x] += from[blockIdx.x];
}

// Every kind of memory, with threads that wait while others have work running.
static void useCorrectly()
{
    enum { Count = 64, Rounds = 300 };
    std::vector<int> registered(Count, 1);
    int *device = nullptr, *managed = nullptr, *pinned = nullptr;
    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    cudaHostRegister(registered.data(), Count * sizeof(int), 0);
    cudaMallocManaged(&managed, Count * sizeof(int));
    cudaMallocHost(&pinned, Count * sizeof(int));
    std::memset(managed, 0, Count * sizeof(int));
    for (int i = 0; i < Rounds; ++i) {
        cudaMallocAsync(&device, (Count + 997 * i) * sizeof(int), stream);
        cudaMemsetAsync(device, 0, Count * sizeof(int), stream);
        add<<<Count, 1, 0, stream>>>(device, registered.data());
        add<<<Count, 1, 0, stream>>>(managed, device);
        cudaMemcpyAsync(pinned, device, Count * sizeof(int), cudaMemcpyDefault, stream);
        cudaFreeAsync(device, stream);
        cudaStreamSynchronize(stream);
    }
    std::printf("%d %d %d\n", managed[Count - 1], pinned[Count - 1], cudaGetLastError());
    cudaHostUnregister(registered.data());
}

__device__ int table[4] = { 1, 2, 3, 4 };

__global__ void store(int *to)
{
    to[threadIdx.x] = 7; // kernel
}

struct Image
{
    __device__ void operator()(int *out) const { *out = *owner; } // member
    const int *owner;
};

__global__ void apply(Image image, int *out)
{
    image(out);
}

__global__ void chase(int *const *pointers)
{
    *pointers[threadIdx.x] = 7; // loaded
}

struct Shape
{
    __host__ __device__ virtual int corners() const { return 3; }
};

__global__ void ask(const Shape *shape, int *out)
{
    *out = shape->corners(); // virtual
}

__host__ __device__ int seven()
{
    return 7;
}

__global__ void call(int (*function)(), int *out)
{
    *out = function(); // function
}

__device__ int (*sevenOnDevice)() = seven;
__device__ const char *volatile word = "seven";

// The same, with the device's own pointers of every kind.
__global__ void useOwn(int (*function)(), int *volatile *place)
{
    __shared__ int shared;
    int local = 0;
    Shape *volatile shape = new Shape;
    int *many = new int[1000];
    int *const kinds[] = { &shared, &local, table, new int, &many[999] };
    int sum = function() + shape->corners() + (word[1] == 'e');
    for (int *kind : kinds) {
        *place = kind;
        **place = 1;
        sum += *kind;
    }
    printf("%d ", sum);
}

// It keeps and compares host pointers, and comes to its own memory from the end.
__global__ void hold(const int *plain, Image image, const int **kept, int *end)
{
    *kept = plain;
    end[-1] += plain == image.owner;
    printf("once ");
}

static int launchWithHostPointer(const std::string &way)
{
    std::vector<int> plain(4);
    int onStack[4] = {};
    static int inStaticData[4];
    int (*function)() = nullptr;
    cudaMemcpyFromSymbol(&function, sevenOnDevice, sizeof function);
    int *count = nullptr;
    const int **kept = nullptr;
    cudaMallocManaged(&count, sizeof *count);
    cudaMallocManaged(&kept, sizeof *kept);
    *count = 0;
    if (way == "kernel-holds")
        hold<<<1, 1>>>(plain.data(), { plain.data() }, kept, count + 1);
    else if (way == "kernel-loaded")
        *kept = plain.data(), chase<<<1, 1>>>(const_cast<int **>(kept));
    else if (way == "kernel-static")
        store<<<1, 4>>>(inStaticData);
    else if (way == "kernel-virtual")
        ask<<<1, 1>>>(new (kept) Shape, count);
    else if (way == "kernel-function")
        call<<<1, 1>>>(seven, count);
    else if (way == "kernel-own")
        useOwn<<<1, 1>>>(function, const_cast<int **>(kept));
    else if (way == "kernel-member")
        apply<<<1, 1>>>({ plain.data() }, count);
    else
        store<<<4, 4>>>(way == "kernel-heap"            ? plain.data()
                                : way == "kernel-stack" ? onStack
                                                        : table);
    // The runtime's locks are in use meanwhile, as when a copy follows the launch.
    for (cudaPointerAttributes attributes; cudaStreamQuery(nullptr) == cudaErrorNotReady;) {
        for (int i = 0; i < 100; ++i)
            cudaPointerGetAttributes(&attributes, count);
    }
    const cudaError_t status = cudaDeviceSynchronize();
    std::printf("%s %d\n", cudaGetErrorName(status),
                status ? plain[0] + onStack[0] : *count == 1 && *kept == plain.data());
    return 0;
}

static void readInHostFunction(void *memory)
{
    std::printf("%d\n", *static_cast<int *>(memory)); // callback
}

int main(int argc, char **argv)
{
    const std::string way = argv[1];
    while (argc > 2 && pkey_alloc(0, 0) >= 0) { }
    if (way.find("kernel-") == 0)
        return launchWithHostPointer(way);
    if (way == "correct") {
        std::thread first(useCorrectly), second(useCorrectly);
        first.join();
        second.join();
        return 0;
    }
    if (way == "handler")
        std::signal(SIGSEGV, [](int) { _exit(3); });
    int *device = nullptr, copy[64];
    cudaMalloc(&device, sizeof copy); // allocation
    if (way == "fresh")
        device[2] = 1; // fresh
    cudaMemset(device, 0, sizeof copy);
    add<<<1, 1>>>(device, device);
    if (way == "callback")
        cudaLaunchHostFunc(nullptr, readInHostFunction, device);
    cudaDeviceSynchronize();
    if (way == "cpp")
        return readInCpp(device);
    if (way == "memcpy")
        std::memcpy(copy, device, way.size() * sizeof(int)); // memcpy
    if (way == "thread")
        std::thread([=] { device[2] = 1; }).join(); // thread
    if (way == "handler")
        device[2] = 1; // handler
    return way == "memcpy" ? copy[argc] : 0;
}
