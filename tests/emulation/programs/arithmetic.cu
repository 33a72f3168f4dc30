// A kernel's arithmetic is the GPU's, whatever the host's flags and rounding mode are.

#include "show.h"

#include <cfenv>

typedef unsigned char byte;

__device__ inline float3 operator*(float3 a, float b)
{
    return { a.x * b, a.y * b, a.z * b };
}

__device__ inline float3 operator+(float3 a, float b)
{
    return { a.x + b, a.y + b, a.z + b };
}

__global__ void fuse(float *out, float a, float b, float c, float big)
{
    const float sum = big + b / 10;
    out[0] = a * b + c;
    out[1] = (float3{ b, b, b } * (3 * a) + 3 * c).y;
    out[2] = __fmul_rn(a, 2 * b) + 2 * c;
    out[3] = b / 10 - (sum - big);
    out[4] = c / 3;
}

template<class T>
__device__ T as(float x)
{
    return T(x);
}

__device__ unsigned returned(double x)
{
    return x * 2;
}

struct Pixel
{
    unsigned red : 9;
    byte green;
};

__global__ void convert(long long *out, float big, float negative, float zero)
{
    const int initialised = big, second = -big;
    Pixel pixel = {};
    pixel.red = negative;
    pixel.green = big;
    const long long values[] = { int(big),
                                 (unsigned)negative,
                                 static_cast<int>(zero / zero),
                                 (byte)-big,
                                 (short)big,
                                 as<long long>(big),
                                 as<unsigned>(big),
                                 (long long)(float)(int)big,
                                 returned(negative),
                                 initialised,
                                 second,
                                 pixel.red,
                                 pixel.green };
    for (const long long value : values)
        *out++ = value;
    *out = -big;
}

__global__ void makeNans(unsigned *out, float zero, float infinite)
{
    const float quotient = zero / zero;
    out[0] = __float_as_uint(quotient + 1);
    out[1] = __float_as_uint(sqrtf(zero - 1));
    out[2] = __float_as_uint(infinite * zero);
    out[3] = __float_as_uint(__uint_as_float(0xffc00000 + unsigned(zero)));
    out[4] = isnan(quotient);
}

struct Generator
{
    __device__ int operator()() { return ++state; }
    int state;
};

struct Pair
{
    __device__ Pair(int first, int second) : digits(10 * first + second) { }
    int digits;
};

__device__ int digits(int a, const int *none, int b, int c)
{
    return none ? 0 : 100 * a + 10 * b + c;
}

__global__ void order(int *out)
{
    Generator next = { 0 };
    out[0] = digits(next(), 0, next(), next());
    const Pair declared(next(), next());
    out[1] = declared.digits;
    out[2] = Pair(next(), next()).digits;
    out[3] = digits(atomicAdd(out + 4, 1), nullptr, atomicAdd(out + 4, 2), out[4]);
}

__global__ void shift(unsigned *out, int count)
{
    Pixel pixel = { 255, 0 };
    out[0] = out[1] = 0xdeadbeef;
    out[0] <<= count;
    out[1] >>= count - 4;
    pixel.red >>= count;
    out[2] = pixel.red;
}

__global__ void rarer(unsigned *out, unsigned a, unsigned b)
{
    bool high = false;
    bool low = false;
    __barrier_sync(1);
    out[0] = __nv_bswap32(a);
    out[1] = __vimax3_s32(a, b, 4);
    out[2] = __viaddmin_s16x2_relu(a, b, 0x7000700);
    out[3] = __vibmax_u16x2(a, b, &high, &low);
    out[3] += 2 * high + low;
#ifdef __NVCC__
    __nv_atomic_store_n(out + 4, 5, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_DEVICE);
    out[5] = __nv_atomic_fetch_max(out + 4, 9, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_BLOCK);
#endif
}

__global__ void readRows(float *data, int width)
{
    const float4 *row = reinterpret_cast<const float4 *>(data + threadIdx.x * width);
    const float4 four = *row;
    data[threadIdx.x] = four.x + four.y + four.z + four.w;
}

int main()
{
    const Results<float> reals(5);
    std::fesetround(FE_UPWARD);
    fuse<<<1, 1>>>(reals, 0.1f, 10, -1, 1e8f);
    finish();
    std::fesetround(FE_TONEAREST);
    reals.show("fused, kept apart, compensated, rounded", " %a");

    const Results<long long> wholes(14);
    convert<<<1, 1>>>(wholes, 1e20f, -3.5f, 0);
    wholes.show("conversions", " %lld");

    const Results<unsigned> words(6);
    makeNans<<<1, 1>>>(words, 0, HUGE_VALF);
    words.show("NaNs", " %x");
    shift<<<1, 1>>>(words, 32);
    words.show("shifts", " %x");
    rarer<<<1, 1>>>(words, 0x12345678, 0x0234f000);
    words.show("rarer intrinsics", " %x");

    const Results<int> numbers(5);
    order<<<1, 1>>>(numbers);
    numbers.show("order of arguments");

    float *rows = nullptr;
    cudaMalloc(&rows, 64 * sizeof(float));
    readRows<<<1, 2>>>(rows, 8);
    SHOW(cudaDeviceSynchronize());
    readRows<<<1, 2>>>(rows, 5);
    SHOW(cudaDeviceSynchronize());
}
