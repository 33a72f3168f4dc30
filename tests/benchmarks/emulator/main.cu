#include "idioms.cuh"

#include <cuda_check.h>

#include <boost/context/detail/fcontext.hpp>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <numeric>
#include <thread>
#include <vector>

// The linter's clang has no omp.h.
extern "C" void omp_set_num_threads(int count);

namespace {

namespace fcontext = boost::context::detail;

constexpr int barriers = 200;

// The median, in seconds. The pause lets the other contestant's threads stop polling.
template<class Work>
double timed(Work work)
{
    std::this_thread::sleep_for(std::chrono::milliseconds(250));
    std::vector<double> times(7);
    work();
    for (double &time : times) {
        const auto start = std::chrono::steady_clock::now();
        work();
        time = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
}

void finish()
{
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaDeviceSynchronize());
}

// scale turns the time of a run into the unit.
template<class Launch, class Plain>
void compare(const char *name, const char *unit, double scale, Launch launch, Plain plain)
{
    const double emulated = timed([&] { launch(), finish(); });
    const double reference = timed(plain);
    printf("%-34s %9.2f %9.2f %-2s %8.2f\n", name, emulated * scale, reference * scale, unit,
           emulated / reference);
}

template<class T>
struct Buffer
{
    Buffer(int count, int period) : count(count)
    {
        CUDA_CHECK(cudaMallocManaged(&data, count * sizeof(T)));
        for (int i = 0; i < count; ++i)
            data[i] = T(i % period);
    }
    Buffer(const Buffer &) = delete;
    ~Buffer() { cudaFree(data); }

    void mustEqual(const Buffer &other) const
    {
        if (!std::equal(data, data + count, other.data)) {
            fprintf(stderr, "the kernel and the loop disagree\n");
            exit(EXIT_FAILURE);
        }
    }

    T *data = nullptr;
    int count;
};

void compareSaxpy()
{
    static constexpr int count = 1 << 24;
    const Buffer<float> x(count, 7), y(count, 5), expected(count, 5);
    compare(
            "saxpy, 2^24", "ms", 1e3,
            [&] { saxpy<<<count / blockSize, blockSize>>>(count, 2, x.data, y.data); },
            [from = x.data, to = expected.data] {
#pragma omp parallel for
                for (int i = 0; i < count; ++i)
                    to[i] = 2 * from[i] + to[i];
            });
    y.mustEqual(expected);
}

void compareReduction(const char *name, void (*kernel)(const int *, int *))
{
    static constexpr int blocks = (1 << 22) / blockSize;
    const Buffer<int> values(blocks * blockSize, 11), sums(blocks, 1), expected(blocks, 1);
    compare(
            name, "ms", 1e3,
            [&] {
                CUDA_CHECK(cudaMemset(sums.data, 0, blocks * sizeof(int)));
                kernel<<<blocks, blockSize>>>(values.data, sums.data);
            },
            [from = values.data, to = expected.data] {
#pragma omp parallel for
                for (int block = 0; block < blocks; ++block) {
                    int sum = 0;
                    for (int i = 0; i < blockSize; ++i)
                        sum += from[block * blockSize + i];
                    to[block] = sum;
                }
            });
    sums.mustEqual(expected);
}

void compareProduct()
{
    static constexpr int size = 512;
    const Buffer<float> a(size * size, 7), b(size * size, 5);
    const Buffer<float> product(size * size, 1), expected(size * size, 1);
    compare(
            "tiled matrix product, 512", "ms", 1e3,
            [&] {
                tiledProduct<<<dim3(size / tile, size / tile), dim3(tile, tile)>>>(
                        size, a.data, b.data, product.data);
            },
            [left = a.data, right = b.data, to = expected.data] {
#pragma omp parallel for
                for (int row = 0; row < size; ++row) {
                    float sums[size] = {};
                    for (int k = 0; k < size; ++k) {
                        for (int column = 0; column < size; ++column)
                            sums[column] += left[row * size + k] * right[k * size + column];
                    }
                    std::copy(sums, sums + size, to + row * size);
                }
            });
    product.mustEqual(expected);
}

void compareScan()
{
    static constexpr int count = 1 << 22;
    const Buffer<int> values(count, 11), sums(count, 1), expected(count, 1);
    compare(
            "scan, 2^22", "ms", 1e3,
            [&] { scan<<<count / blockSize, blockSize>>>(values.data, sums.data); },
            [from = values.data, to = expected.data] {
#pragma omp parallel for
                for (int first = 0; first < count; first += blockSize)
                    std::partial_sum(from + first, from + first + blockSize, to + first);
            });
    sums.mustEqual(expected);
}

void compareStencil()
{
    static constexpr int count = 1 << 22;
    const Buffer<int> values(count + 2 * radius, 11), sums(count, 1), expected(count, 1);
    compare(
            "stencil, 2^22", "ms", 1e3,
            [&] { stencil<<<count / blockSize, blockSize>>>(values.data, sums.data); },
            [from = values.data, to = expected.data] {
#pragma omp parallel for
                for (int i = 0; i < count; ++i)
                    to[i] = std::accumulate(from + i, from + i + 2 * radius + 1, 0);
            });
    sums.mustEqual(expected);
}

void compareTranspose()
{
    static constexpr int size = 2000;
    const Buffer<int> matrix(size * size, 11), turned(size * size, 1), expected(size * size, 1);
    compare(
            "transpose, 2000", "ms", 1e3,
            [&] {
                transpose<<<dim3(size / tile, size / tile), dim3(tile, tile)>>>(size, matrix.data,
                                                                                turned.data);
            },
            [from = matrix.data, to = expected.data] {
#pragma omp parallel for
                for (int top = 0; top < size; top += tile) {
                    for (int column = 0; column < size; ++column) {
                        for (int row = top; row < top + tile; ++row)
                            to[column * size + row] = from[row * size + column];
                    }
                }
            });
    turned.mustEqual(expected);
}

template<class Launch>
void compareScaling(const char *name, Launch launch)
{
    static constexpr int count = 1 << 22;
    const Buffer<float> x(count, 7), y(count, 1), expected(count, 1);
    compare(
            name, "ms", 1e3, [&] { launch(count, x.data, y.data); },
            [from = x.data, to = expected.data] {
#pragma omp parallel for
                for (int i = 0; i < count; ++i)
                    to[i] = 2 * from[i] + 1;
            });
    y.mustEqual(expected);
}

void compareColumnSums()
{
    static constexpr int size = 2048;
    const Buffer<int> matrix(size * size, 11), sums(size, 1), expected(size, 1);
    compare(
            "column sums, 2048", "ms", 1e3,
            [&] { columnSums<<<size / blockSize, blockSize>>>(size, matrix.data, sums.data); },
            [from = matrix.data, to = expected.data] {
#pragma omp parallel for
                for (int left = 0; left < size; left += blockSize) {
                    int part[blockSize] = {};
                    for (int row = 0; row < size; ++row) {
                        for (int i = 0; i < blockSize; ++i)
                            part[i] += from[row * size + left + i];
                    }
                    std::copy(part, part + blockSize, to + left);
                }
            });
    sums.mustEqual(expected);
}

void compareHistograms()
{
    static constexpr int each = blockSize * valuesForEachThread, blocks = (1 << 22) / each;
    const Buffer<int> values(blocks * each, 251);
    const Buffer<int> counts(blocks * blockSize, 1), expected(blocks * blockSize, 1);
    compare(
            "shared atomics, 2^22", "ms", 1e3,
            [&] { histograms<<<blocks, blockSize>>>(values.data, counts.data); },
            [from = values.data, to = expected.data] {
#pragma omp parallel for
                for (int block = 0; block < blocks; ++block) {
                    int bins[blockSize] = {};
                    for (int i = 0; i < each; ++i)
                        ++bins[from[block * each + i]];
                    std::copy(bins, bins + blockSize, to + block * blockSize);
                }
            });
    counts.mustEqual(expected);
}

// The sleep, which never comes, keeps it on fibers.
__global__ void onlyBarriers()
{
    if (blockDim.y > 1)
        __nanosleep(0);
    for (volatile int i = 0; i < barriers; i = i + 1)
        __syncthreads();
}

void bounce(fcontext::transfer_t from)
{
    for (;;)
        from = fcontext::jump_fcontext(from.fctx, nullptr);
}

// The least that a switch can cost: two contexts that hand over to each other.
void compareBarrier(int cores)
{
    constexpr int blocksForEachCore = 64;
    constexpr int switches = blocksForEachCore * blockSize * barriers;
    compare(
            "a fiber's barrier / switch", "ns", 1e9 / switches,
            [=] { onlyBarriers<<<cores * blocksForEachCore, blockSize>>>(); },
            [] {
#pragma omp parallel
                {
                    std::vector<char> stack(1 << 16);
                    void *other = fcontext::make_fcontext(stack.data() + stack.size(), stack.size(),
                                                          bounce);
                    for (int i = 0; i < switches / 2; ++i)
                        other = fcontext::jump_fcontext(other, nullptr).fctx;
                }
            });
}

__global__ void empty() { }

void compareEmptyLaunch(const char *name, int cores, bool waitsForEach)
{
    constexpr int launches = 5000;
    compare(
            name, "us", 1e6 / launches,
            [=] {
                for (int i = 0; i < launches; ++i) {
                    empty<<<cores, 1>>>();
                    if (waitsForEach)
                        finish();
                }
            },
            [] {
                for (int i = 0; i < launches; ++i) {
#pragma omp parallel
                    __asm__ volatile("");
                }
            });
}

} // namespace

int main()
{
    int cores = 0;
    CUDA_CHECK(cudaDeviceGetAttribute(&cores, cudaDevAttrMultiProcessorCount, 0));
    omp_set_num_threads(cores);
    printf("%2d cores %35s %9s %11s\n", cores, "emulated", "plain", "ratio");
    compareSaxpy();
    compareReduction("tree reduction, 2^22", treeReduction);
    compareProduct();
    compareReduction("shuffle reduction, 2^22", shuffleReduction);
    compareScan();
    compareStencil();
    compareTranspose();
    compareReduction("cub::BlockReduce, 2^22", cubReduction);
    compareReduction("cg::reduce, 2^22", groupReduction);
    compareScaling("grid-stride loop, 2^22", [](int count, float *x, float *y) {
        gridStride<<<64, blockSize>>>(count, x, y);
    });
    compareColumnSums();
    compareHistograms();
    compareScaling("half conversions, 2^22", [](int count, float *x, float *y) {
        throughHalves<<<count / blockSize, blockSize>>>(x, y);
    });
    compareBarrier(cores);
    compareEmptyLaunch("empty launch / region", cores, false);
    compareEmptyLaunch("empty launch and wait / region", cores, true);
}
