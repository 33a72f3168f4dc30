// Half and bfloat16. The exact operations are tried on every value of the type.

#include "show.h"

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>

enum { COUNT = 1 << 16 };

template<class T>
__device__ T fromBits(unsigned short bits)
{
    T value;
    memcpy(static_cast<void *>(&value), &bits, sizeof bits);
    return value;
}

template<class T, class Operation>
__global__ void apply(double *out, Operation operation)
{
    const unsigned n = blockIdx.x * blockDim.x + threadIdx.x;
    const double result =
            operation(fromBits<T>(n), fromBits<T>(n * 40503 >> 3), fromBits<T>(n * n >> 5), n);
    out[n] = result == result ? result : 12345.678;
}

template<class T, class Operation>
void show(const char *label, Operation operation)
{
    const Results<double> results(COUNT);
    apply<T><<<COUNT / 256, 256>>>(results, operation);
    results.showDigest(label);
}

#define SHOW_ALL(...) \
  show<T>(#__VA_ARGS__, [] __device__(T a, T b, T c, unsigned n) -> double { return __VA_ARGS__; })

template<class T, class Pair>
__global__ void together(T *sum, Pair *sums, float *out)
{
    const T x = T(0.25f * float(threadIdx.x + 1));
    atomicAdd(sum, T(2.0f));
    atomicAdd(sums, Pair(T(1.0f), T(-0.5f)));
    const Pair across = __shfl_xor_sync(~0U, Pair(x, -x), 5);
    if (threadIdx.x == 2) {
        const T values[] = { across.y,  hexp(x),  hlog(x),   hsin(x),  hcos(x),
                             hrsqrt(x), hexp2(x), hlog10(x), htanh(x), h2sqrt(across).x };
        for (const T &value : values)
            *out++ = float(value);
    }
}

template<class T, class Pair>
void showType()
{
    SHOW_ALL(float(a + b));
    SHOW_ALL(float(a * b));
    SHOW_ALL(float(__hmax(a, b)) + (a < c));
    SHOW_ALL(float(__hfma(a, b, c)));
    SHOW_ALL(float(__hfma_sat(a, b, c)));
    SHOW_ALL(float(__hfma2_relu(Pair(a, b), Pair(b, c), Pair(c, a)).y));
    SHOW_ALL(float(__hcmadd(Pair(a, b), Pair(b, c), Pair(c, a)).x));
    SHOW_ALL(float(hrint(a)) + float(hfloor(b)) + float(hceil(c)));
    SHOW_ALL(float(T(float(n * n) / 77777)));

    const Results<T> sum(1);
    const Results<Pair> sums(1);
    const Results<float> results(10);
    together<T, Pair><<<1, 32>>>(sum, sums, results);
    results.show("shuffle and functions", " %.2g");
    printf("sums %g %g %g\n", float(sum[0]), float(sums[0].x), float(sums[0].y));
}

void showConversions()
{
    {
        using T = __half;
        SHOW_ALL(double(__half2int_rn(a)) + __half2short_rd(b) + __half2uint_ru(c));
        SHOW_ALL(float(__nv_fp8_e4m3(a)));
    }
    using T = __nv_bfloat16;
    SHOW_ALL(double(__bfloat162int_rn(a)) + __bfloat162ushort_ru(b) + __bfloat162ll_rd(c));
    SHOW_ALL(float(__int2bfloat16_ru(n * n)) + float(__ull2bfloat16_rz(n * n * 99ULL)));
}

int main()
{
    showType<__half, __half2>();
    showType<__nv_bfloat16, __nv_bfloat162>();
    showConversions();
}
