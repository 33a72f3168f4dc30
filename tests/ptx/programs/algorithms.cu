// The toolkit's CUB at each level, in one file with Thrust.

#include "results.h"

#include <cub/cub.cuh>
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/sort.h>
#include <thrust/system/cuda/vector.h>
#include <thrust/transform.h>
#include <thrust/transform_reduce.h>

enum { THREADS = 96, ITEMS = 3, COUNT = 30011 };

__global__ void inBlock(const int *in, int *out)
{
    using Load = cub::BlockLoad<int, THREADS, ITEMS, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
    using Sort = cub::BlockRadixSort<int, THREADS, ITEMS>;
    using Scan = cub::BlockScan<int, THREADS>;
    using Reduce = cub::BlockReduce<int, THREADS>;
    using WarpScan = cub::WarpScan<double, 8>;
    using WarpReduce = cub::WarpReduce<long long>;
    __shared__ Load::TempStorage load;
    __shared__ Sort::TempStorage sort;
    __shared__ Scan::TempStorage scan;
    __shared__ Reduce::TempStorage reduce;
    __shared__ WarpScan::TempStorage warpScan[THREADS / 8];
    __shared__ WarpReduce::TempStorage warpReduce[THREADS / 32];

    int items[ITEMS];
    Load(load).Load(in, items);
    Sort(sort).Sort(items);
    Scan(scan).ExclusiveSum(items, items);
    double running = items[0];
    WarpScan(warpScan[threadIdx.x / 8]).InclusiveSum(running, running);
    const long long ofWarp = WarpReduce(warpReduce[threadIdx.x / 32]).Sum(items[1]);
    const int ofBlock = Reduce(reduce).Sum(items[2] % 1000);
    out[threadIdx.x] =
            int(running / 8) ^ (threadIdx.x % 32 ? 0 : int(ofWarp)) ^ (threadIdx.x ? 0 : ofBlock);
}

// Calls an algorithm once for the size of its storage, and once to run.
template<class Algorithm>
static void withStorage(Algorithm algorithm)
{
    size_t size = 0;
    algorithm(nullptr, size);
    thrust::device_vector<char> storage(size);
    if (const cudaError_t error = algorithm(storage.data().get(), size))
        puts(cudaGetErrorName(error));
    cudaDeviceSynchronize();
}

struct IsOdd
{
    __device__ bool operator()(int value) const { return value & 1; }
};

struct SideOf
{
    __host__ __device__ int operator()(int value) const
    {
#ifdef __CUDA_ARCH__
        return value % 7 + (blockDim.x > 0);
#else
        return value;
#endif
    }
};

static void checkDeviceWide(const int *in)
{
    auto *sums = managed<long long>(COUNT);
    withStorage([=](void *storage, size_t &size) {
        return cub::DeviceScan::ExclusiveScan(storage, size, in, sums, thrust::plus<>(), 5LL,
                                              int(COUNT));
    });
    report("DeviceScan", sums, COUNT * sizeof *sums);

    int *out = managed<int>(COUNT + 1);
    withStorage([=](void *storage, size_t &size) {
        return cub::DeviceSelect::If(storage, size, in, out, out + COUNT, int(COUNT), IsOdd());
    });
    report("DeviceSelect", out, (COUNT + 1) * sizeof *out);
    withStorage([=](void *storage, size_t &size) {
        return cub::DeviceRadixSort::SortKeysDescending(storage, size, in, out, int(COUNT), 2, 13);
    });
    report("DeviceRadixSort", out, COUNT * sizeof *out);
}

// Stable, so the values show the order of equal keys. The zeros of a float are equal.
template<class Key, class Order>
static void checkSort(const char *name, Random &random, Order order)
{
    Key *keys = managed<Key>(COUNT);
    int *values = managed<int>(COUNT);
    for (int i = 0; i < COUNT; ++i) {
        const uint64_t bits =
                std::is_same<Key, float>::value ? random.real(8, 23) : random.integer(64);
        memcpy(keys + i, &bits, sizeof(Key));
        values[i] = i;
    }
    thrust::stable_sort_by_key(thrust::device, keys, keys + COUNT, values, order);
    report(name, values, COUNT * sizeof *values);
}

static void checkThrust(const int *in)
{
    cudaStream_t stream = nullptr;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    const auto policy = thrust::cuda::par_nosync.on(stream);
    int *out = managed<int>(COUNT);
    const int step = 3;
    cudaMemcpyAsync(out, in, COUNT * sizeof *in, cudaMemcpyDefault, stream);
    thrust::transform(policy, out, out + COUNT, out, [=] __device__(int x) { return x * step; });
    thrust::sort(policy, out, out + COUNT);
    report("in stream order", out, COUNT * sizeof *out);

    const thrust::cuda::vector<int> copy(in, in + COUNT);
    printf("%d the device's side\n",
           thrust::transform_reduce(copy.begin(), copy.end(), SideOf(), 0, thrust::plus<int>()));
}

int main() // NOLINT(bugprone-exception-escape): an exception from Thrust fails the test
{
    Random random;
    int *in = managed<int>(COUNT);
    for (int i = 0; i < COUNT; ++i)
        in[i] = int(random.below(200000)) - 100000;
    int *out = managed<int>(THREADS);
    inBlock<<<1, THREADS>>>(in, out);
    report("warps and blocks", out, THREADS * sizeof *out);
    checkDeviceWide(in);
    checkThrust(in);
    checkSort<float>("floats", random, thrust::less<float>());
    checkSort<long long>("long integers, descending", random, thrust::greater<long long>());
    checkSort<unsigned char>("bytes", random, thrust::less<unsigned char>());
}
