// Each kind of memory, and copies and fills of each shape.

#include "show.h"

#include <vector>

__global__ void increment(int *values)
{
    ++values[threadIdx.x];
}

__global__ void number(cudaPitchedPtr memory)
{
    char *row = static_cast<char *>(memory.ptr)
            + (threadIdx.z * memory.ysize + threadIdx.y) * memory.pitch;
    row[threadIdx.x] = char(threadIdx.x + 5 * threadIdx.y + 20 * threadIdx.z);
}

__global__ void useHeap(int *out)
{
    int *fromMalloc = static_cast<int *>(malloc(2 * sizeof(int)));
    int *fromNew = new int[2];
    memset(fromMalloc, 1, 2 * sizeof(int));
    memcpy(fromNew, fromMalloc, 2 * sizeof(int));
    out[threadIdx.x] = fromNew[1] + threadIdx.x;
    free(fromMalloc);
    delete[] fromNew;
}

static void describe(const char *label, const void *pointer)
{
    cudaPointerAttributes it = {};
    const cudaError_t status = cudaPointerGetAttributes(&it, pointer);
    printf("%s: %s, type %d, device %d, on the device %d, on the host %d\n", label,
           cudaGetErrorName(status), it.type, it.device, it.devicePointer == pointer,
           it.hostPointer == pointer);
}

static void showBytes(const char *label, const std::vector<char> &bytes)
{
    printf("%s:", label);
    for (const char byte : bytes)
        printf(" %d", byte);
    printf("\n");
}

static void kinds()
{
    int *device = nullptr;
    int *pinned = nullptr;
    int *mapped = nullptr;
    std::vector<int> plain = { 1, 2, 3, 4 };
    const size_t size = 4 * sizeof(int);
    const Results<int> managed(4);
    SHOW(cudaMalloc(&device, size));
    SHOW(cudaHostAlloc(&pinned, size, cudaHostAllocMapped));
    SHOW(cudaHostGetDevicePointer(&mapped, pinned, 0));
    printf("alignment %zu\n", reinterpret_cast<size_t>(device) % 256);
    describe("device", device + 1);
    describe("pinned", pinned);
    describe("managed", managed);
    describe("plain", plain.data());

    SHOW(cudaMemcpy(device, plain.data(), size, cudaMemcpyHostToDevice));
    increment<<<1, 4>>>(device);
    SHOW(cudaMemcpy(device, device + 3, sizeof(int), cudaMemcpyDeviceToDevice));
    SHOW(cudaMemcpy(pinned, device, size, cudaMemcpyDefault));
    increment<<<1, 4>>>(mapped);
    SHOW(cudaMemcpyAsync(managed, pinned, size, cudaMemcpyDefault));
    managed.show("through each kind");

    SHOW(cudaHostRegister(plain.data(), size, cudaHostRegisterMapped));
    SHOW(cudaHostGetDevicePointer(&mapped, plain.data(), 0));
    increment<<<1, 4>>>(mapped);
    finish();
    SHOW(cudaHostUnregister(plain.data()));
    printf("registered: %d\n", plain[3]);

    useHeap<<<1, 4>>>(managed);
    managed.show("the device's heap", " %x");
    SHOW(cudaFree(device));
    SHOW(cudaFreeHost(pinned));
}

static void shapes()
{
    cudaPitchedPtr volume = {};
    SHOW(cudaMalloc3D(&volume, make_cudaExtent(5, 4, 3)));
    printf("pitch %zu, size %zu by %zu\n", volume.pitch, volume.xsize, volume.ysize);
    number<<<1, dim3(5, 4, 3)>>>(volume);
    SHOW(cudaMemset2D(static_cast<char *>(volume.ptr) + 1, volume.pitch, 99, 2, 2));

    std::vector<char> bytes(12);
    SHOW(cudaMemcpy2D(bytes.data(), 4, volume.ptr, volume.pitch, 3, 3, cudaMemcpyDeviceToHost));
    showBytes("two dimensions", bytes);

    cudaMemcpy3DParms copy = {};
    copy.srcPtr = volume;
    copy.srcPos = make_cudaPos(2, 1, 1);
    copy.dstPtr = make_cudaPitchedPtr(bytes.data(), 3, 3, 2);
    copy.extent = make_cudaExtent(3, 2, 2);
    copy.kind = cudaMemcpyDeviceToHost;
    SHOW(cudaMemcpy3D(&copy));
    showBytes("three dimensions", bytes);
    SHOW(cudaMemset3D(volume, 7, make_cudaExtent(3, 2, 2)));
    SHOW(cudaMemcpy3D(&copy));
    showBytes("after a fill", bytes);
    SHOW(cudaFree(volume.ptr));
}

int main()
{
    kinds();
    shapes();
}
