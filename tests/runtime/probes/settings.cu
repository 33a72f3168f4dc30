// The device's properties and settings, host memory, symbols, graphs, and who may touch what.

#include "probe.h"

#include <atomic>
#include <fcntl.h>
#include <initializer_list>
#include <sys/mman.h>

__device__ int table[4] = { 1, 2, 3, 4 };
__managed__ int shared;
__global__ void nothing() { }
__global__ void greet()
{
    printf("hello\n");
}
__global__ void store(int *to)
{
    *to = 7;
}
static const void *const kernel = reinterpret_cast<const void *>(nothing);

static int attribute(cudaDeviceAttr which)
{
    int value = -1;
    cudaDeviceGetAttribute(&value, which, 0);
    return value;
}

static size_t limitAfter(cudaLimit limit, size_t value)
{
    const cudaError_t status = cudaDeviceSetLimit(limit, value);
    cudaDeviceGetLimit(&value, limit);
    return status ? -status : value;
}

// The project claims the architecture of the GPU that was recorded.
static void checkProperties()
{
    cudaDeviceProp it;
    cudaGetDeviceProperties(&it, 0);
    NUMBER(it.major * 10 + it.minor);
    NUMBER(it.sharedMemPerBlockOptin);
    NUMBER(it.sharedMemPerMultiprocessor);
    NUMBER(it.reservedSharedMemPerBlock);
    NUMBER(it.maxThreadsPerMultiProcessor);
    NUMBER(it.maxBlocksPerMultiProcessor);
    NUMBER(it.concurrentKernels + it.computePreemptionSupported + it.globalL1CacheSupported
           + it.localL1CacheSupported);
    NUMBER(attribute(cudaDevAttrMaxTexture3DDepthAlt));
    NUMBER(attribute(cudaDevAttrReservedSharedMemoryPerBlock));
    NUMBER(attribute(cudaDevAttrPageableMemoryAccess));
    for (const int threads : { 1, 64, 100, 1024 }) {
        std::printf("blocks of %d threads:", threads);
        for (const size_t bytes : { 0, 1, 7000, 16384, 22400, 49152, 49153 }) {
            int blocks = -1;
            cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, nothing, threads, bytes);
            std::printf(" %d", blocks);
        }
        std::printf("\n");
    }
    char bus[32] = "";
    STATUS(cudaDeviceGetPCIBusId(bus, 12, 0));
    NUMBER(std::strlen(bus));
    STATUS(cudaDeviceGetPCIBusId(bus, 13, 0));
}

static void checkSettings()
{
    std::printf("cudaSetDeviceFlags: ");
    for (unsigned flags = 0; flags < 10; ++flags)
        showBriefly(cudaSetDeviceFlags(flags));
    std::printf("\n");
    NUMBER(limitAfter(cudaLimitStackSize, 1));
    NUMBER(limitAfter(cudaLimitStackSize, 1001));
    NUMBER(limitAfter(cudaLimitMaxL2FetchGranularity, 32));
    NUMBER(limitAfter(cudaLimitMaxL2FetchGranularity, 129));
    NUMBER(limitAfter(cudaLimitDevRuntimeSyncDepth, 4));
    NUMBER(limitAfter(cudaLimitPrintfFifoSize, 16 << 20));
    nothing<<<1, 1>>>();
    NUMBER(limitAfter(cudaLimitPrintfFifoSize, 32 << 20));
    greet<<<1, 1>>>();
    cudaDeviceSynchronize();
    NUMBER(limitAfter(cudaLimitPrintfFifoSize, 16 << 20));
    cudaGetLastError();

    const cudaFuncAttribute most = cudaFuncAttributeMaxDynamicSharedMemorySize;
    STATUS(cudaFuncSetAttribute(nothing, most, 227 * 1024 + 1));
    STATUS(cudaFuncSetAttribute(nothing, most, 0));
    STATUS(cudaLaunchKernel(kernel, 1, 1, nullptr, 16));
    STATUS(cudaDeviceReset());
    STATUS(cudaLaunchKernel(kernel, 1, 1, nullptr, 16));
    unsigned flags = 0;
    NUMBER(cudaGetDeviceFlags(&flags), flags);
    NUMBER(limitAfter(cudaLimitPrintfFifoSize, 16 << 20));

    cudaStream_t stream;
    cudaStreamCreate(&stream);
    cudaStreamAttrValue value = {};
    int priority = 0;
    value.priority = -2;
    STATUS(cudaStreamSetAttribute(stream, cudaStreamAttributePriority, &value));
    NUMBER(cudaStreamGetPriority(stream, &priority), priority);
}

static char *mapPages(size_t count, int protection)
{
    return static_cast<char *>(
            mmap(nullptr, count * 4096, protection, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
}

static unsigned flagsOfPinned(unsigned flags)
{
    void *memory = nullptr;
    cudaHostAlloc(&memory, 64, flags);
    cudaHostGetFlags(&flags, memory);
    return flags;
}

static unsigned flagsOfRegistered(unsigned flags)
{
    char *memory = mapPages(1, PROT_READ | PROT_WRITE);
    cudaHostRegister(memory, 64, flags);
    cudaHostGetFlags(&flags, memory);
    return flags;
}

static void checkHostMemory()
{
    void *memory = nullptr;
    size_t offsets = 0;
    for (size_t size = 4096; size < 1 << 24; size *= 4)
        offsets |= (cudaMallocHost(&memory, size), size_t(memory) % 4096);
    NUMBER(offsets);
    for (unsigned flags = 0; flags < 8; ++flags)
        std::printf("flags %u: %u %u\n", flags, flagsOfPinned(flags), flagsOfRegistered(flags % 4));
    char *readOnly = mapPages(1, PROT_READ), *pages = mapPages(4, PROT_READ | PROT_WRITE);
    mprotect(pages + 8192, 4096, PROT_NONE);
    STATUS(cudaHostRegister(readOnly, 4096, 0));
    STATUS(cudaHostRegister(pages, 8193, 0));
    STATUS(cudaHostRegister(pages, 4096, cudaHostRegisterIoMemory));
    STATUS(cudaHostRegister(pages, 8192, 0));
    STATUS(cudaHostRegister(pages + 4096, 16, 0));
    STATUS(cudaFreeHost(pages));
    STATUS(cudaHostUnregister(nullptr));
    STATUS(cudaHostUnregister(memory));
    STATUS(cudaHostRegister(deviceZeros<char>(64), 64, 0));
    STATUS(cudaHostRegister(managedZeros<char>(64), 64, 0));
    size_t pitch = 7;
    NUMBER(cudaMallocPitch(&memory, &pitch, 100, 0), pitch);
    NUMBER(cudaMallocPitch(&memory, &pitch, 0, 100), pitch);

    char *managed = managedZeros<char>(16384);
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    STATUS(cudaStreamAttachMemAsync(stream, managed, 16384, cudaMemAttachSingle));
    STATUS(cudaStreamAttachMemAsync(stream, managed, 4096, cudaMemAttachGlobal));
    STATUS(cudaStreamAttachMemAsync(stream, managed + 4096, 0, cudaMemAttachGlobal));
    STATUS(cudaStreamAttachMemAsync(nullptr, managed, 0, cudaMemAttachSingle));
    STATUS(cudaStreamAttachMemAsync(cudaStreamPerThread, managed, 0, cudaMemAttachSingle));
    STATUS(cudaStreamAttachMemAsync(nullptr, managed, 0, cudaMemAttachHost));
#if CUDART_VERSION >= 13000
    const cudaMemLocation onDevice = { cudaMemLocationTypeDevice, 0 };
    STATUS(cudaMemPrefetchAsync(managed, 0, onDevice, 0));
    STATUS(cudaMemPrefetchAsync(managed, 64, cudaMemLocation{}, 0));
    STATUS(cudaMemAdvise(managed, 0, cudaMemAdviseSetReadMostly, onDevice));
    STATUS(cudaMemAdvise(managed, 64, cudaMemAdviseSetReadMostly, cudaMemLocation{}));
    STATUS(cudaMemAdvise(managed, 64, cudaMemAdviseSetPreferredLocation, cudaMemLocation{}));
    STATUS(cudaMemAdvise(managed, 64, cudaMemoryAdvise(9), onDevice));
#endif
    STATUS(cudaFreeAsync(managed, stream));
}

static void checkSymbols()
{
    int values[4] = {};
    void *address = nullptr;
    STATUS(cudaMemcpyToSymbol(table, values, 0, 99));
    STATUS(cudaMemcpyFromSymbolAsync(values, values, 0));
    STATUS(cudaMemcpyToSymbol(table[1], values, 4));
    STATUS(cudaMemcpy(values, &shared, 4, cudaMemcpyDeviceToHost));
    STATUS(cudaGetSymbolAddress(&address, table));
    STATUS(cudaMemcpy(values, address, sizeof values, cudaMemcpyDeviceToHost));
    NUMBER(values[3]);
    STATUS(cudaMemcpyToSymbol(static_cast<const void *>(address), values, 4));

    // The name stands for a copy on the host, which starts as zeros.
    cudaPointerAttributes attributes;
    NUMBER(cudaPointerGetAttributes(&attributes, table), attributes.type);
    STATUS(cudaMemcpy(table, values, sizeof values, cudaMemcpyHostToDevice));
    STATUS(cudaMemset(table, 0, sizeof table));
    int *volatile onHost = table;
    NUMBER(onHost[3]);
    onHost[3] = 9;
    NUMBER(cudaMemcpyFromSymbol(values, table, sizeof values), values[3]);
}

static void checkGraphs()
{
    int *memory = deviceZeros<int>(64), plain = 0;
    cudaGraph_t graph, withMemory, other;
    cudaGraphNode_t first, second, allocation, node;
    cudaGraphExec_t exec, another;
    cudaGraphCreate(&graph, 0);
    cudaMemsetParams fill = { memory, 0, 1, 4, 4, 1 };
    STATUS(cudaGraphAddMemsetNode(&first, graph, nullptr, 0, &fill));
    const cudaGraphNode_t twice[] = { first, first };
    STATUS(cudaGraphAddEmptyNode(&node, graph, twice, 2));
    for (const cudaMemsetParams bad : { cudaMemsetParams{ memory, 0, 1, 4, 0, 1 },
                                        { memory, 0, 1, 4, 4, 0 },
                                        { (char *)memory + 1, 0, 1, 4, 4, 1 },
                                        { memory, 18, 1, 4, 4, 2 },
                                        { memory, 0, 256, 1, 4, 1 },
                                        { &plain, 0, 1, 4, 1, 1 } })
        STATUS(cudaGraphAddMemsetNode(&node, graph, nullptr, 0, &bad));
    STATUS(cudaGraphAddMemcpyNode1D(&node, graph, nullptr, 0, memory, &plain, 0,
                                    cudaMemcpyDefault));
    STATUS(cudaGraphAddMemcpyNode1D(&second, graph, &first, 1, memory, &plain, 4,
                                    cudaMemcpyDefault));
    STATUS(cudaGraphInstantiate(&exec, graph, cudaGraphInstantiateFlagUpload));
    STATUS(cudaGraphInstantiate(&exec, graph));
    STATUS(cudaGraphExecMemcpyNodeSetParams1D(exec, second, memory, &plain, 0, cudaMemcpyDefault));
    STATUS(cudaGraphExecMemcpyNodeSetParams1D(exec, second, &plain, memory, 4, cudaMemcpyDefault));
    STATUS(cudaGraphExecMemcpyNodeSetParams1D(exec, second, memory, memory + 8, 8,
                                              cudaMemcpyDefault));

    cudaMemAllocNodeParams parameters = {};
    parameters.poolProps.allocType = cudaMemAllocationTypePinned;
    parameters.poolProps.location.type = cudaMemLocationTypeDevice;
    parameters.bytesize = 64;
    cudaGraphCreate(&withMemory, 0);
    cudaGraphAddEmptyNode(&first, withMemory, nullptr, 0);
    STATUS(cudaGraphAddMemAllocNode(&allocation, withMemory, &first, 1, &parameters));
    STATUS(cudaGraphAddMemFreeNode(&node, withMemory, &allocation, 1, parameters.dptr));
    STATUS(cudaGraphAddMemFreeNode(&node, withMemory, &allocation, 1, parameters.dptr));
    STATUS(cudaGraphAddMemFreeNode(&node, graph, nullptr, 0, parameters.dptr));
    STATUS(cudaGraphClone(&other, withMemory));
    STATUS(cudaGraphAddChildGraphNode(&node, graph, nullptr, 0, withMemory));
    STATUS(cudaGraphInstantiate(&exec, withMemory));
    STATUS(cudaGraphInstantiate(&another, withMemory));
    STATUS(cudaGraphExecDestroy(exec));
    STATUS(cudaGraphInstantiate(&another, withMemory));
    STATUS(cudaGraphDestroyNode(first));
    STATUS(cudaGraphDestroyNode(allocation));
}

static void checkHostFunctions()
{
    static std::atomic<int> inside, overlaps;
    for (int i = 0; i < 3; ++i) {
        cudaStream_t stream;
        cudaStreamCreate(&stream);
        cudaLaunchHostFunc(
                stream,
                [](void *) {
                    overlaps += ++inside > 1;
                    usleep(50000);
                    --inside;
                },
                nullptr);
    }
    cudaDeviceSynchronize();
    NUMBER(overlaps);
}

static void checkLateFault()
{
    int *memory = deviceZeros<int>(1);
    store<<<1, 1>>>(nullptr);
    cudaError_t status = cudaSuccess;
    for (int frame = 0; frame < 3000 && !status; ++frame) {
        usleep(20000);
        store<<<1, 1>>>(memory);
        status = cudaGetLastError();
    }
    STATUS(status);
}

int main()
{
    isolated("properties", checkProperties);
    isolated("settings", checkSettings);
    isolated("host memory", checkHostMemory);
    isolated("symbols", checkSymbols);
    isolated("graphs", checkGraphs);
    isolated("host functions take turns", checkHostFunctions);
    isolated("a fault that nobody waits for", checkLateFault);
    isolated("a fork before the first call", [] {
        isolated("child", [] { STATUS(cudaFree(nullptr)); });
        int count = 0;
        cudaGetDeviceCount(&count);
        isolated("and after a mere count", [] { STATUS(cudaFree(nullptr)); });
    });
    isolated("the host reads device memory", [] { NUMBER(*deviceZeros<int>(1)); });
    for (const char *list : { "0", "", "-1", "1", "0,1", "1,0", "0,0", "0,-1,0", "none", " 0", "00",
                              "0x", "GPU-f00d" }) {
        isolated(list, [=] {
            int count = 7;
            setenv("CUDA_VISIBLE_DEVICES", list, 1);
            STATUS(cudaGetDeviceCount(&count));
            NUMBER(count);
        });
    }
}
