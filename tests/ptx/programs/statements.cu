// asm statements as programs write them, and the toolkit's headers that are made of them.

#include "results.h"

#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda/ptx>
#include <cuda/semaphore>
#include <cuda_awbarrier.h>
#include <cuda_pipeline.h>

enum { THREADS = 96 };

__device__ unsigned addLow(unsigned a, unsigned b)
{
    asm volatile("add.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
    return a;
}

__device__ unsigned addHigh(unsigned a, unsigned b)
{
    asm volatile("addc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
    return a;
}

template<int offset>
__host__ __device__ int loadAt(const int *from)
{
#ifdef __CUDA_ARCH__
    int value;
    __asm__ __volatile__("ld.global.s32 %0, [%1 + %2 * 4];" : "=r"(value) : "l"(from), "n"(offset));
    return value;
#else
    return from[offset];
#endif
}

__global__ void operands(const int *in, int *out)
{
    int *own = out + threadIdx.x;
    float single = 0.5F * threadIdx.x;
    double wide;
    short narrow;
    int counter = 0;
    asm(R"(fma.rn.f32 %0, %0, %3, 0f3F800000; // a comment; with a semicolon
           cvt.f64.f32 %1, %0;)"
        "cvt.s16.s32 %2, %4;"
        : "+f"(single), "=d"(wide), "=h"(narrow)
        : "f"(3.0F), "r"(--counter << threadIdx.x % 4));
    if (threadIdx.x % 2)
        asm("sub.s32 %0, %1, %2;" : "=r"(*own) : "r"(loadAt<-1>(in + 5)), "n"(-7));
    else
        asm("{ .reg .pred p; L%=: shl.b32 %0, %0, 1; setp.gt.s32 p, %0, -99; @p bra L%=; }"
            : "+r"(counter));
    const unsigned low = addLow(0xffffffc0, threadIdx.x);
    *own += int(single + wide) + narrow + counter + int(addHigh(5, 0) * 1000 + low % 8);
}

__global__ void leaving(const int *, int *out)
{
    __shared__ int count;
    count = 0;
    __syncthreads();
    if (threadIdx.x % 3 == 0)
        asm volatile("exit;");
    atomicAdd(&count, 1);
    __syncthreads();
    out[threadIdx.x] = count;
}

__global__ void specialRegisters(const int *, int *out)
{
    unsigned bytes;
    asm("mov.u32 %0, %%dynamic_smem_size;" : "=r"(bytes));
    out[threadIdx.x] = int(cuda::ptx::get_sreg_laneid() + 100 * cuda::ptx::get_sreg_tid_x() + bytes)
            * (cuda::ptx::get_sreg_smid() < cuda::ptx::get_sreg_nsmid());
}

__global__ void atomics(const int *in, int *out)
{
    cuda::atomic_ref<int, cuda::thread_scope_device>(out[0]).fetch_add(in[threadIdx.x] % 100);
    cuda::atomic_ref<int, cuda::thread_scope_block>(out[1]).fetch_max(in[threadIdx.x]);
    cuda::atomic_ref<short>(reinterpret_cast<short *>(out)[5]).fetch_sub(3);
    cuda::atomic_ref<int, cuda::thread_scope_block> turn(out[3]);
    for (int seen = turn.load(); seen != THREADS - 1 - int(threadIdx.x); seen = turn.load())
        turn.wait(seen);
    out[4] = out[4] * 3 % 1001 + int(threadIdx.x);
    turn.fetch_add(1, cuda::memory_order_release);
}

// Room for a shared object that has a constructor, which a shared variable cannot run.
template<class T>
__device__ T &sharedObject()
{
    alignas(T) __shared__ char bytes[sizeof(T)];
    return *reinterpret_cast<T *>(bytes);
}

__global__ void barrierAndCopy(const int *in, int *out)
{
    auto &barrier = sharedObject<cuda::barrier<cuda::thread_scope_block>>();
    alignas(16) __shared__ int tile[THREADS];
    const auto block = cooperative_groups::this_thread_block();
    if (threadIdx.x == 0)
        init(&barrier, THREADS);
    block.sync();
    for (int round = 0; round < 3; ++round) {
        if (round)
            cuda::memcpy_async(block, tile, in + round, sizeof tile, barrier);
        else
            cuda::memcpy_async(block, tile, in, cuda::aligned_size_t<16>(sizeof tile), barrier);
        barrier.arrive_and_wait();
        out[threadIdx.x] ^= tile[THREADS - 1 - threadIdx.x];
        barrier.wait(barrier.arrive());
    }
}

__global__ void pipelines(const int *in, int *out)
{
    auto &state = sharedObject<cuda::pipeline_shared_state<cuda::thread_scope_block, 2>>();
    alignas(16) __shared__ int tiles[4][THREADS];
    const auto block = cooperative_groups::this_thread_block();
    auto pipeline = cuda::make_pipeline(block, &state);
    for (int stage = 0; stage < 2; ++stage) {
        pipeline.producer_acquire();
        cuda::memcpy_async(block, tiles[stage], in + stage, sizeof tiles[0], pipeline);
        pipeline.producer_commit();
    }
    for (int stage = 0; stage < 2; ++stage) {
        pipeline.consumer_wait();
        out[threadIdx.x] ^= tiles[stage][(threadIdx.x + 40) % THREADS];
        pipeline.consumer_release();
    }
    __pipeline_memcpy_async(&tiles[2][threadIdx.x], in + 7, sizeof(int));
    __pipeline_commit();
    __pipeline_wait_prior(0);
    cooperative_groups::memcpy_async(block, tiles[3], in, sizeof tiles[3]);
    cooperative_groups::wait(block);
    out[threadIdx.x] ^= tiles[2][threadIdx.x] ^ tiles[3][THREADS - 1 - threadIdx.x] >> 1;
}

int main()
{
    int *in = managed<int>(2 * THREADS);
    Random random;
    for (int i = 0; i < 2 * THREADS; ++i)
        in[i] = int(random.below(1000000));
    const auto check = [in](const char *name, void (*kernel)(const int *, int *)) {
        int *out = managed<int>(THREADS);
        kernel<<<1, THREADS, 48>>>(in, out);
        report(name, out, THREADS * sizeof *out);
    };
    check("operands", operands);
    check("exit", leaving);
    check("special registers", specialRegisters);
    check("cuda::atomic", atomics);
    check("cuda::barrier", barrierAndCopy);
    check("cuda::pipeline", pipelines);
}
