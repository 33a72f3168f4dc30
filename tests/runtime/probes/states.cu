// Each kind of call in each state of the process: a row for a call, with the number of its error
// in each state.

#include "probe.h"

#include <cuda_profiler_api.h>

#include <initializer_list>
#include <sys/mman.h>

__device__ int variable;
__global__ void nothing() { }
__global__ void crash(int *nowhere)
{
    *nowhere = 1;
}

static struct
{
    alignas(4096) char registered[4096], plain[4096];
    int *device, *pinned, *managed, *pooled;
    cudaStream_t stream;
    cudaEvent_t event;
    cudaArray_t array;
    cudaMipmappedArray_t mipmap;
    cudaTextureObject_t texture;
    cudaSurfaceObject_t surface;
    cudaGraph_t graph;
    cudaGraphNode_t node;
    cudaGraphExec_t exec;
    cudaMemPool_t pool;
    cudaResourceDesc resource;
    cudaTextureDesc settings;
    cudaMemPoolProps poolProperties;
    cudaChannelFormatDesc format;
} it;

static void createObjects()
{
    it.format = { 32, 0, 0, 0, cudaChannelFormatKindFloat };
    it.poolProperties.allocType = cudaMemAllocationTypePinned;
    it.poolProperties.location.type = cudaMemLocationTypeDevice;
    cudaMalloc(&it.device, 16 << 20); // so that no later allocation gets its address
    cudaMallocHost(&it.pinned, 64);
    cudaMallocManaged(&it.managed, 64);
    cudaHostRegister(it.registered, sizeof it.registered, 0);
    cudaStreamCreate(&it.stream);
    cudaMallocAsync(&it.pooled, 64, it.stream);
    cudaEventCreate(&it.event);
    cudaEventRecord(it.event);
    cudaMallocArray(&it.array, &it.format, 4, 4, cudaArraySurfaceLoadStore);
    cudaMallocMipmappedArray(&it.mipmap, &it.format, { 4, 4, 0 }, 2);
    it.resource.res.array.array = it.array;
    cudaCreateTextureObject(&it.texture, &it.resource, &it.settings, nullptr);
    cudaCreateSurfaceObject(&it.surface, &it.resource);
    cudaGraphCreate(&it.graph, 0);
    cudaGraphAddEmptyNode(&it.node, it.graph, nullptr, 0);
    cudaGraphInstantiate(&it.exec, it.graph);
    cudaMemPoolCreate(&it.pool, &it.poolProperties);
    nothing<<<1, 1>>>();
    cudaDeviceSynchronize();
    cudaGetLastError();
}

// Converts to a pointer to a result that is not looked at.
static const struct
{
    template<class T>
    operator T *() const
    {
        static T result;
        return &result;
    }
} out;

static char text[32];
static void *address;
static const void *const kernel = reinterpret_cast<const void *>(nothing);
static void ignore(void *) { }

// clang-format off
#define CALL(name, ...) { #name, #__VA_ARGS__, [] { return name(__VA_ARGS__); } }
static const struct { const char *name, *arguments; cudaError_t (*make)(); } calls[] = {
    CALL(cudaPeekAtLastError), CALL(cudaGetLastError),
    CALL(cudaRuntimeGetVersion, out), CALL(cudaDriverGetVersion, out),
    CALL(cudaGetDeviceCount, out), CALL(cudaGetDevice, out), CALL(cudaSetDevice, 0),
    CALL(cudaGetDeviceProperties, out, 0), CALL(cudaDeviceGetAttribute, out, cudaDevAttrWarpSize, 0),
    CALL(cudaChooseDevice, out, static_cast<cudaDeviceProp *>(out)),
    CALL(cudaDeviceGetPCIBusId, text, sizeof text, 0), CALL(cudaDeviceCanAccessPeer, out, 0, 0),
    CALL(cudaGetDeviceFlags, out), CALL(cudaSetDeviceFlags, 0), CALL(cudaInitDevice, 0, 0, 0),
    CALL(cudaDeviceGetLimit, out, cudaLimitStackSize), CALL(cudaDeviceSetLimit, cudaLimitStackSize, 2048),
    CALL(cudaDeviceGetCacheConfig, out), CALL(cudaDeviceSetCacheConfig, cudaFuncCachePreferL1),
    CALL(cudaDeviceGetStreamPriorityRange, out, out), CALL(cudaCtxResetPersistingL2Cache),
    CALL(cudaProfilerStart), CALL(cudaProfilerStop), CALL(cudaMemGetInfo, out, out),
    CALL(cudaMalloc, &address, 4), CALL(cudaMallocHost, &address, 4), CALL(cudaMallocManaged, &address, 4),
    CALL(cudaMallocPitch, &address, out, 4, 4), CALL(cudaMallocAsync, &address, 4, nullptr),
    CALL(cudaHostRegister, it.plain, sizeof it.plain, 0),
    CALL(cudaPointerGetAttributes, out, it.device), CALL(cudaHostGetFlags, out, it.pinned),
    CALL(cudaHostGetDevicePointer, &address, it.pinned, 0),
    CALL(cudaMemcpy, text, it.device, 4, cudaMemcpyDeviceToHost),
    CALL(cudaMemcpyAsync, it.device, it.pinned, 4, cudaMemcpyHostToDevice),
    CALL(cudaMemset, it.device, 0, 4), CALL(cudaStreamAttachMemAsync, nullptr, it.managed, 0, cudaMemAttachGlobal),
    CALL(cudaGetSymbolAddress, &address, variable), CALL(cudaMemcpyToSymbol, variable, text, 4),
    CALL(cudaFuncGetAttributes, out, kernel), CALL(cudaFuncSetCacheConfig, kernel, cudaFuncCachePreferL1),
    CALL(cudaOccupancyMaxActiveBlocksPerMultiprocessor, out, kernel, 32, 0),
    CALL(cudaLaunchKernel, kernel, 1, 1, nullptr, 0, nullptr), CALL(cudaLaunchHostFunc, nullptr, ignore, nullptr),
    CALL(cudaStreamCreate, out), CALL(cudaStreamGetFlags, it.stream, out), CALL(cudaStreamIsCapturing, it.stream, out),
    CALL(cudaStreamWaitEvent, it.stream, it.event), CALL(cudaStreamSynchronize, it.stream),
    CALL(cudaStreamQuery, it.stream), CALL(cudaThreadExchangeStreamCaptureMode, out),
    CALL(cudaEventCreateWithFlags, out, 0), CALL(cudaEventRecord, it.event), CALL(cudaEventSynchronize, it.event),
    CALL(cudaEventQuery, it.event), CALL(cudaEventElapsedTime, out, it.event, it.event),
    CALL(cudaMallocArray, out, &it.format, 4, 4), CALL(cudaArrayGetInfo, out, out, out, it.array),
    CALL(cudaMemcpy2DToArray, it.array, 0, 0, text, 4, 4, 1, cudaMemcpyHostToDevice),
    CALL(cudaGetMipmappedArrayLevel, out, it.mipmap, 1),
    CALL(cudaCreateTextureObject, out, &it.resource, &it.settings, nullptr),
    CALL(cudaGetTextureObjectTextureDesc, out, it.texture), CALL(cudaGetSurfaceObjectResourceDesc, out, it.surface),
    CALL(cudaGraphCreate, out, 0), CALL(cudaGraphGetNodes, it.graph, nullptr, out),
    CALL(cudaGraphNodeGetType, it.node, out), CALL(cudaGraphClone, out, it.graph),
    CALL(cudaGraphAddEmptyNode, out, it.graph, nullptr, 0), CALL(cudaGraphInstantiateWithFlags, out, it.graph, 0),
    CALL(cudaGraphLaunch, it.exec, nullptr),
    CALL(cudaDeviceGetDefaultMemPool, out, 0), CALL(cudaMemPoolCreate, out, &it.poolProperties),
    CALL(cudaMemPoolTrimTo, it.pool, 0), CALL(cudaDeviceGraphMemTrim, 0),
    CALL(cudaDeviceSynchronize),
    CALL(cudaMemPoolDestroy, it.pool), CALL(cudaGraphExecDestroy, it.exec), CALL(cudaGraphDestroy, it.graph),
    CALL(cudaDestroySurfaceObject, it.surface), CALL(cudaDestroyTextureObject, it.texture),
    CALL(cudaFreeMipmappedArray, it.mipmap), CALL(cudaFreeArray, it.array), CALL(cudaEventDestroy, it.event),
    CALL(cudaFreeAsync, it.pooled, nullptr), CALL(cudaStreamDestroy, it.stream),
    CALL(cudaHostUnregister, it.registered), CALL(cudaFreeHost, it.pinned), CALL(cudaFree, it.device),
    CALL(cudaDeviceReset),
};
// clang-format on

enum State { Normal, Hidden, Forked, AfterMain, InHostFunction, Faulted, Reset, StateCount };
enum { CallCount = sizeof calls / sizeof *calls, Crashed = -1, Undefined = -2 };

// Shared with the processes. After a crash, a new one goes on with the next call.
static struct Table
{
    int next;
    int results[CallCount][StateCount];
} * table;
static State state;

// After a reset these are freed memory to CUDA, which gives an error in one run and crashes in
// another.
static bool usesDestroyedHandle(const char *arguments)
{
    for (const char *name : { "it.stream", "it.event", "it.array", "it.mipmap", "it.resource" }) {
        if (std::strstr(arguments, name))
            return true;
    }
    return false;
}

static void makeCalls(void * = nullptr)
{
    alarm(10);
    while (table->next < CallCount) {
        const int call = table->next++;
        table->results[call][state] = Crashed;
        table->results[call][state] = state == Reset && usesDestroyedHandle(calls[call].arguments)
                ? int(Undefined)
                : int(calls[call].make());
    }
}

static struct Global
{
    ~Global()
    {
        if (state == AfterMain)
            makeCalls();
    }
} global;

static void enterState()
{
    if (state == Hidden)
        setenv("CUDA_VISIBLE_DEVICES", "", 1);
    createObjects();
    if (state == AfterMain)
        std::exit(0);
    if (state == Forked && fork() != 0) {
        wait(nullptr);
        return;
    }
    if (state == InHostFunction) {
        cudaStream_t other;
        cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking);
        cudaLaunchHostFunc(other, makeCalls, nullptr);
        cudaStreamSynchronize(other);
        return;
    }
    if (state == Faulted) {
        crash<<<1, 1>>>(nullptr);
        cudaDeviceSynchronize();
        cudaGetLastError();
    }
    if (state == Reset)
        cudaDeviceReset();
    makeCalls();
}

int main()
{
    table = static_cast<Table *>(mmap(nullptr, sizeof *table, PROT_READ | PROT_WRITE,
                                      MAP_SHARED | MAP_ANONYMOUS, -1, 0));
    for (int i = 0; i < StateCount; ++i) {
        table->next = 0;
        for (int tries = 0; table->next < CallCount && tries < 20; ++tries) {
            if (fork() == 0) {
                state = State(i);
                enterState();
                _exit(0);
            }
            wait(nullptr);
        }
    }
    std::printf("%-46s  normal  hidden  forked  exited  hostfn faulted   reset\n", "");
    for (int call = 0; call < CallCount; ++call) {
        std::printf("%-46s", calls[call].name);
        for (const int result : table->results[call])
            result == Undefined ? std::printf("%8s", "-") : std::printf("%8d", result);
        std::printf("\n");
    }
}
