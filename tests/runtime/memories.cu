// Host code that touches device memory in the way that its argument names, and a correct program.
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

static void readInHostFunction(void *memory)
{
    std::printf("%d\n", *static_cast<int *>(memory)); // callback
}

int main(int argc, char **argv)
{
    const std::string way = argv[1];
    while (argc > 2 && pkey_alloc(0, 0) >= 0) { }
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
