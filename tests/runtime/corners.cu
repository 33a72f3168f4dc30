// The runtime's corners. With an argument, those of its limits.

#include <cooperative_groups.h>

#include <cfenv>
#include <cstdio>

static void show(const char *what, cudaError_t error)
{
    printf("%s: %s\n", what, cudaGetErrorName(error));
    cudaGetLastError();
}

__global__ void divide(float a, float b)
{
    __syncthreads();
    if (threadIdx.x == 1)
        printf("a fiber rounds to nearest: %08x\n", __float_as_uint(a / b));
}

static void rounding()
{
    fesetround(FE_DOWNWARD);
    divide<<<1, 2>>>(1, 3);
    cudaDeviceSynchronize();
    printf("the host keeps its mode: %d\n", fegetround() == FE_DOWNWARD);
    fesetround(FE_TONEAREST);
}

__device__ void *volatile kept;

__global__ void allocate(size_t size)
{
    kept = malloc(size);
    printf("%d MiB on the heap: %s\n", int(size >> 20), kept ? "given" : "null");
    free(kept);
}

__global__ void idle() { }

static void limits()
{
    show("set the heap", cudaDeviceSetLimit(cudaLimitMallocHeapSize, 32 << 20));
    for (const size_t size : { 12 << 20, 12 << 20, 12 << 20, 64 << 20 })
        allocate<<<1, 1>>>(size);
    cudaDeviceSynchronize();
    show("set it after use", cudaDeviceSetLimit(cudaLimitMallocHeapSize, 64 << 20));
    cudaDeviceSetLimit(cudaLimitStackSize, 2048);

    cudaDeviceReset();
    for (const cudaLimit limit : { cudaLimitMallocHeapSize, cudaLimitStackSize }) {
        size_t size = 0;
        cudaDeviceGetLimit(&size, limit);
        printf("limit %d after a reset: %zu\n", limit, size);
    }
    show("set the heap again", cudaDeviceSetLimit(cudaLimitMallocHeapSize, 16 << 20));
}

static void pitches()
{
    char host[256] = {};
    char *device = nullptr;
    cudaMalloc(&device, sizeof host);
    for (const size_t rows : { 1, 2 }) {
        for (const size_t pitch : { 0, 16 }) {
            printf("%zu rows of 64, pitch %zu\n", rows, pitch);
            show("  to it",
                 cudaMemcpy2D(device, pitch, host, 64, 64, rows, cudaMemcpyHostToDevice));
            show("  from it",
                 cudaMemcpy2D(device, 64, host, pitch, 64, rows, cudaMemcpyHostToDevice));
            show("  fill", cudaMemset2D(device, pitch, 0, 64, rows));
        }
    }
    show("no symbol", cudaMemcpyToSymbol(static_cast<const void *>(host), host, 1));
}

__global__ void await(const volatile int *go, int *seen)
{
    const long long start = clock64();
    while (!*go && clock64() - start < 20000000000LL) { }
    *seen = *go;
}

static void upload()
{
    int *go = nullptr;
    int *device = nullptr;
    int values[2] = { 5, 0 };
    cudaStream_t stream = nullptr;
    cudaStreamCreate(&stream);
    cudaMalloc(&device, sizeof values);
    cudaMallocHost(&go, sizeof *go);
    *go = 0;
    await<<<1, 1, 0, stream>>>(go, device + 1);
    cudaMemcpyAsync(device, values, sizeof(int), cudaMemcpyHostToDevice, stream);
    values[0] = 6;
    *static_cast<volatile int *>(go) = 1;
    cudaStreamSynchronize(stream);
    cudaMemcpy(values, device, sizeof values, cudaMemcpyDeviceToHost);
    printf("an upload takes its bytes at once, %d, and does not wait, %d\n", values[0], values[1]);
}

__device__ unsigned arrived;
__managed__ int rounds;

__global__ void meet(unsigned goal)
{
    if (threadIdx.x == 0) {
        atomicAdd(&arrived, 1);
        while (atomicAdd(&arrived, 0) < goal) { }
    }
}

__global__ void step()
{
    cooperative_groups::this_grid().sync();
    if (blockIdx.x == 0 && threadIdx.x == 0)
        ++rounds;
}

template<class Kernel>
static int resident(Kernel kernel, int threads)
{
    int processors = 0;
    int each = 0;
    cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, 0);
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, kernel, threads, 0);
    return processors * each;
}

static void residents()
{
    const int blocks = resident(meet, 128);
    meet<<<blocks, 128>>>(blocks);
    meet<<<1000 * blocks, 1>>>(2 * blocks);
    show("the promised blocks meet", cudaDeviceSynchronize());
    for (int i = 0; i < 40; ++i) {
        const int threads = i % 4 ? 1024 : 32;
        cudaLaunchCooperativeKernel(reinterpret_cast<void *>(step), resident(step, threads),
                                    threads, nullptr);
    }
    show("cooperative launches", cudaDeviceSynchronize());
    printf("%d rounds\n", rounds);
}

// The project gives each thread its own default stream, which can be captured.
static void ownStream()
{
    cudaGraph_t graph = nullptr;
    size_t nodes = 0;
    void *device = nullptr;
    cudaMalloc(&device, 4);
    show("capture stream 0", cudaStreamBeginCapture(nullptr, cudaStreamCaptureModeGlobal));
    idle<<<1, 1>>>();
    cudaMemsetAsync(device, 0, 4);
    cudaLaunchKernel(reinterpret_cast<void *>(idle), 1, 1, nullptr);
    show("end it by its name", cudaStreamEndCapture(cudaStreamPerThread, &graph));
    cudaGraphGetNodes(graph, nullptr, &nodes);
    printf("%zu nodes\n", nodes);
    show("capture the legacy stream",
         cudaStreamBeginCapture(cudaStreamLegacy, cudaStreamCaptureModeGlobal));
}

int main(int argc, char **)
{
    if (argc > 1) {
        limits();
        return 0;
    }
    rounding();
    pitches();
    upload();
    residents();
    ownStream();
}
