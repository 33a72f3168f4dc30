// Kernels with barriers in their own bodies. All are split.

#include "run.h"

#include <cassert>
#include <cooperative_groups.h>

namespace cg = cooperative_groups;

#define AT(array, index) (array)[(index)]

__constant__ int weights[5] = { 1, -2, 3, -4, 5 };

__global__ void tree(const int *in, int *out)
{
    __shared__ int partial[threads];
    unsigned t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    AT(partial, t) = in[i];
    __syncthreads();
    for (unsigned step = blockDim.x / 2; step > 0; step >>= 1) {
        if (t < step)
            partial[t] += partial[t + step];
        __syncthreads();
    }
    if (t == 0)
        out[blockIdx.x] = partial[0];
}

template<class T>
struct Dynamic
{
    __device__ operator T *()
    {
        extern __shared__ double memory[];
        return reinterpret_cast<T *>(memory);
    }
};

template<class T, unsigned size>
__global__ void unrolled(const int *in, int *out)
{
    T *partial = Dynamic<T>();
    T sum = in[globalThread()];
    partial[threadIdx.x] = sum;
    __syncthreads();
    if (size >= 256) {
        sum = -1;
        __syncthreads();
    }
    if constexpr (size >= 128) {
        if (threadIdx.x < 64)
            partial[threadIdx.x] = sum = sum + partial[threadIdx.x + 64];
        __syncthreads();
    }
    out[globalThread()] = int(sum + partial[5]);
}
constexpr auto unrolledDouble = unrolled<double, 128>;
constexpr auto unrolledShort = unrolled<short, 64>;

__global__ void scan(const int *__restrict__ in, int *__restrict__ out)
{
    extern __shared__ int buffers[];
    const int t = threadIdx.x;
    int *from = buffers, *to = &buffers[threads];
    from[t] = in[globalThread()];
    int offset = 1;
    while (offset < threads) {
        __syncthreads();
        to[t] = from[t] + (t >= offset ? from[t - offset] : 0);
        int *const old = from;
        from = to;
        to = old;
        offset *= 2;
    }
    out[globalThread()] = from[t];
}

__global__ void stencil(const int *in, int *out, int count)
{
    enum { radius = 2 };
    const int width = threads + 2 * radius;
    __shared__ int window[width];
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    for (int j = threadIdx.x; j < width; j += blockDim.x)
        window[j] = in[blockIdx.x * blockDim.x + j];
    __syncthreads();
    if (i >= count)
        return;
    int sum = 0;
#pragma unroll
    for (int j = 0; j <= 2 * radius; ++j)
        sum += weights[j] * window[threadIdx.x + j];
    out[i] = sum;
}

__global__ void product(const int *in, int *out, int size)
{
    typedef float Row[8];
    using Number = float;
    __shared__ Row a[8], b[8];
    int x = threadIdx.x;
    int y = threadIdx.y;
    Number sums[2] = { 0.5F, 0.25F };
    for (int start = 0; start < size; start += 8) {
        a[y][x] = in[y * size + start + x] / 7.0F;
        b[y][x] = in[(start + y) * size + x + blockIdx.x] / 3.0F;
        __syncthreads();
        for (int k = 0; k < 8; ++k)
            sums[k % 2] = fmaf(a[y][k], b[k][x], sums[k % 2]);
        __syncthreads();
    }
    out[blockIdx.x * 64 + y * 8 + x] = __float_as_int(sums[0] - sums[1]);
}

__global__ void cube(const int *in, int *out)
{
    __shared__ int cells[3][5][7];
    const dim3 size(blockDim.x, blockDim.y, blockDim.z);
    const auto number = (threadIdx.z * size.y + threadIdx.y) * size.x + threadIdx.x;
    cells[threadIdx.z][threadIdx.y][threadIdx.x] = in[number + blockIdx.x];
    if (number % 11 == 3)
        return;
    __syncthreads();
    out[blockIdx.x * 105 + number] = cells[2 - threadIdx.z][4 - threadIdx.y][6 - threadIdx.x];
}

__device__ void twice(int &value)
{
    value *= 2;
}

__global__ void references(const int *in, int *out)
{
    __shared__ int cells[threads];
    auto &mine = cells[threadIdx.x];
    int count = threadIdx.x, doubled = threadIdx.x, pointed = 1, named = 2;
    int *pointer = &pointed;
    int &alias = named;
    const int &neighbour = cells[(threadIdx.x + 1) % threads];
    const float &converted = in[threadIdx.x];
    const int &temporary = count + 5;
    int history[4];
    int *cursor = history;
    mine = in[globalThread()];
    for (int i = 0; i < 4; ++i) {
        __syncthreads();
        *cursor++ = neighbour;
        *pointer += i;
        ++alias;
        twice(doubled);
        (count)--;
        __syncthreads();
        mine += i;
    }
    out[globalThread()] = history[0] + 3 * history[3] + pointed * named + doubled + count
            + int(converted) + temporary;
}

struct Settings
{
    int scale;
    int offsets[2];
    const int *table;
};

__global__ void parameters(const int *in, int *out, int rounds, Settings changed, Settings kept,
                           int)
{
    __shared__ int cells[threads];
    in += blockIdx.x * blockDim.x;
    out = out + globalThread();
    changed.offsets[1] += threadIdx.x;
    do {
        cells[threadIdx.x] = in[threadIdx.x] * kept.scale + rounds;
        __syncthreads();
        *out += cells[threads - 1 - threadIdx.x] + changed.offsets[1];
        __syncthreads();
    } while (--rounds);
}

__global__ void jumps(const int *in, int *out)
{
    __shared__ int cells[threads];
    __shared__ bool isDone;
    int total = 0;
    for (int round = 0;; ++round) {
        if (round % 3 == 1)
            continue;
        cells[threadIdx.x] = in[round * 5 + threadIdx.x];
        if (threadIdx.x == 0)
            isDone = round > 6 + int(blockIdx.x);
        __syncthreads();
        if (isDone)
            break;
        for (int i = 0; i < 9; ++i) {
            if (i == 2)
                continue;
            switch (cells[i] % 3) {
            case 0:
                total += i;
                break;
            case 1:
                continue;
            default:
                total ^= cells[threadIdx.x];
            }
            if (total % 7 == 0)
                break;
        }
        if (round % 2) {
            __syncthreads();
            total += 100;
        } else if (round == 2) {
            total *= 3;
            __syncthreads();
            continue;
        } else {
            __syncthreads();
        }
        ++total;
    }
    out[globalThread()] = total;
}

__global__ void shadows(const int *in, int *out)
{
    int value = in[threadIdx.x];
    const int t = threadIdx.x;
    const int twiceT = 2 * t;
    {
        __shared__ int cells[threads];
        const int t = threads - 1 - threadIdx.x;
        float value = 0.5F * t;
        cells[t] = int(value);
        __syncthreads();
        out[globalThread()] = cells[threadIdx.x] + int(value) + t + twiceT;
    }
    if (blockIdx.x == 1) {
        __shared__ int cells[2];
        cells[t % 2] = t % 2;
    }
    out[globalThread()] += value * t;
}

// What a local was read from changes after it is declared.
__global__ void snapshots(const int *in, int *out, int bias)
{
    __shared__ int cells[threads];
    __shared__ int single;
    int *const mine = cells + threadIdx.x;
    int step = 1;
    *mine = in[globalThread()];
    single = 4;
    __syncthreads();
    const int element = cells[threadIdx.x], pointed = *mine, cast = (int)*mine;
    const int scalar = single, stepped = step + 1, biased = bias * 2;
    __syncthreads();
    *mine = single = -1;
    step = bias = 50;
    __syncthreads();
    out[globalThread()] =
            element + pointed * 3 + cast * 5 + scalar + stepped + biased + step + bias;
}

struct Cursor
{
    __device__ explicit Cursor(int start) : at(values) { values[0] = values[1] = start; }
    __device__ void push(int value) { *at++ += value; }
    int values[2];
    int *at;
};

__global__ void objects(const int *in, int *out)
{
    static constexpr int factors[] = { 2, 3 };
    __shared__ __align__(16) int cells[threads];
    Cursor cursor(threadIdx.x);
    int4 quad{};
    __align__(8) int pair[2];
    unsigned cast = 2;
    reinterpret_cast<int2 *>(&pair[0])[0] = make_int2(5, 6);
    twice((int &)cast);
    Settings settings = { 3, { 1, 2 }, in };
    auto at = [&](int offset) { return cells[(threadIdx.x + offset) % threads]; };
    cells[threadIdx.x] = settings.table[globalThread()];
    for (int i = 0; i < 2; ++i) {
        __syncthreads();
        cursor.push(at(i + 1) * factors[i]);
        quad = reinterpret_cast<int4 *>(cells)[i];
    }
    assert(pair[1] == 6 && cast == 4);
    out[globalThread()] = cursor.values[0] * settings.scale + cursor.values[1] + quad.w;
}

__global__ void groups(const int *in, int *out)
{
    __shared__ int cells[threads];
    cg::thread_block block = cg::this_thread_block();
    const auto same = cg::this_thread_block();
    cells[block.thread_rank()] = in[globalThread()];
    block.sync();
    const int next = cells[(block.thread_rank() + 1) % block.size()];
    cg::sync(same);
    cells[block.thread_index().x] = next;
    cg::this_thread_block().sync();
    out[globalThread()] = cells[threads - 1 - threadIdx.x] + block.group_index().x;
}

__global__ void counts(const int *in, int *out)
{
    int left = in[globalThread()];
    int rounds = __syncthreads_count(left > 50) + 1000 * __syncthreads_and(left >= 0);
    while (__syncthreads_or(left > 0)) {
        left -= 17;
        ++rounds;
    }
    out[globalThread()] = rounds + __syncthreads_and(left < -20);
}

__global__ void histogram(const int *in, int *out, int count)
{
    __shared__ int bins[16];
    if (threadIdx.x < 16)
        bins[threadIdx.x] = 0;
    __syncthreads();
    int i = globalThread();
    while (i < count) {
        atomicAdd(&bins[in[i] % 16], 1);
        i += blockDim.x * gridDim.x;
    }
    __syncthreads();
    if (threadIdx.x < 16)
        atomicAdd(out + threadIdx.x, bins[threadIdx.x] << threadIdx.x);
}

// The counters are the same in all threads, until a branch parts them.
__global__ void counters(const int *in, int *out, int limit)
{
    __shared__ int cells[threads];
    const int t = threadIdx.x;
    int offset = 1, turns = 0, mixed = 0;
    cells[t] = in[globalThread()];
    for (int width = threads / 2; width > 0; width /= 2, ++turns) {
        __syncthreads();
        if (t < width)
            cells[offset * (2 * t + 2) - 1] += cells[offset * (2 * t + 1) - 1];
        offset *= 2;
        in += offset;
        mixed += t % 2;
    }
    __syncthreads();
    if (threadIdx.x < limit) // all, as the limit is made unsigned
        cells[t] += in[t];
    __syncthreads();
    if (t <= 4.5F)
        cells[t] *= 2;
    __syncthreads();
    int late = 0;
    if (t >= warpSize) {
        late += 5;
        __syncwarp();
    }
    out[globalThread()] = cells[t] + offset + turns + mixed + late;
}

int main()
{
    RUN(tree, threads);
    RUN(unrolledDouble, threads);
    RUN(unrolledShort, threads);
    RUN(scan, threads);
    RUN(stencil, threads, 300);
    RUN(product, dim3(8, 8), 32);
    RUN(cube, dim3(7, 5, 3));
    RUN(references, threads);
    RUN(parameters, threads, 3, Settings{ 1, { 2, 3 }, in }, Settings{ 4, { 5, 6 }, in }, 0);
    RUN(jumps, threads);
    RUN(shadows, threads);
    RUN(snapshots, threads, 7);
    RUN(objects, threads);
    RUN(groups, threads);
    RUN(counts, 100);
    RUN(histogram, threads, 3000);
    RUN(counters, threads, -1);
}
