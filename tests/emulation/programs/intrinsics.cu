// The intrinsics whose results are exact, each over the same awkward values.

#include "show.h"

#include <cmath>
#include <initializer_list>

constexpr int count = 24;
__constant__ unsigned words[count] = { 0,          1,          2,          5,          31,
                                       32,         33,         0x7f,       0x8000,     0x00800001,
                                       0x01000001, 0x12345678, 0x7fffffff, 0x80000000, 0x80808080,
                                       0x7f80ff01, 0xdeadbeef, 0xffffff81, 0xfffffffe, 0xffffffff,
                                       0x3210,     0x7654,     0x55aa00ff, 0x81ff7f02 };
__constant__ double reals[count] = { 0,        -0.0,    0.5,      -0.5,      1.5,   2.5,
                                     -2.5,     0.1,     -0.7,     1,         3,     1e-3,
                                     1e10,     -1e10,   3e9,      1e19,      -1e19, 2e19,
                                     16777217, 1 / 3.0, INFINITY, -INFINITY, NAN,   1e-40 };

// A NaN's bits are not part of the answer.
__device__ uint64_t bits(double x)
{
    return x != x ? 1 : __double_as_longlong(x);
}
__device__ uint64_t bits(float x)
{
    return bits(double(x));
}
template<class Integer>
__device__ uint64_t bits(Integer x)
{
    return x;
}

// clang-format off
#define EXPRESSIONS(E) \
    E(__popc(a) + 64 * __popcll(w)) E(__clz(a) + 64 * __clzll(w)) E(__ffs(a) + 64 * __ffsll(w)) \
    E(__brev(a)) E(__brevll(w)) E(__fns(a, b % 32, int(c % 7) - 3)) E(__byte_perm(a, b, c)) \
    E(__funnelshift_l(a, b, c)) E(__funnelshift_lc(a, b, c)) E(__funnelshift_r(a, b, c)) E(__funnelshift_rc(a, b, c)) \
    E(__mul24(a, b)) E(__umul24(a, b)) E(__mulhi(a, b)) E(__umulhi(a, b)) E(__mul64hi(w, ~w * c)) E(__umul64hi(w, ~w * c)) \
    E(__hadd(int(a), int(b))) E(__rhadd(a, b)) E(__uhadd(a, b)) E(__urhadd(a, b)) E(__sad(a, b, c)) E(__usad(a, b, c)) \
    E(__dp4a(a, b, c)) E(__dp4a(int(a), int(b), int(c))) E(__dp2a_lo(a, b, c)) E(__dp2a_hi(int(a), int(b), int(c))) \
    E(__vadd2(a, b)) E(__vsub4(a, b)) E(__vaddss4(a, b)) E(__vsubss2(a, b)) E(__vaddus2(a, b)) E(__vsubus4(a, b)) \
    E(__vhaddu4(a, b)) E(__vavgs2(a, b)) E(__vavgs4(a, b)) E(__vavgu4(a, b)) E(__vabsdiffs4(a, b)) E(__vabsdiffu2(a, b)) \
    E(__vsads2(a, b)) E(__vsadu4(a, b)) E(__vmins4(a, b)) E(__vmaxu2(a, b)) E(__vcmpeq4(a, b)) E(__vsetne2(a, b)) \
    E(__vcmplts4(a, b)) E(__vsetgeu4(a, b)) E(__vneg4(a)) E(__vnegss2(a)) E(__vabs4(a)) E(__vabsss4(a)) \
    E(min(int(a), b)) E(max(int(a), int(b))) E(min(float(x), float(y)) + 0.0f) E(max(x, float(y)) + 0.0) E(__saturatef(x)) \
    E(__float2int_rn(x)) E(__float2int_rz(x)) E(__float2uint_ru(x)) E(__float2ll_rd(x)) E(__float2ull_rn(x)) \
    E(__double2int_rd(x)) E(__double2uint_rn(x)) E(__double2ll_ru(x)) E(__double2ull_rz(x)) \
    E(__int2float_rn(a)) E(__int2float_rz(a)) E(__uint2float_ru(a)) E(__ll2float_rd(w)) E(__ull2float_rz(w)) \
    E(__ll2double_ru(w)) E(__ull2double_rd(w)) E(__double2float_rz(x)) E(__double2float_ru(x)) \
    E(__fadd_rd(x, y)) E(__fsub_ru(x, y)) E(__fmul_rz(x, y)) E(__fdiv_rn(x, y)) E(__frcp_ru(x)) E(__fsqrt_rd(x)) \
    E(__frsqrt_rn(x)) E(__fmaf_rz(x, y, 0.1f)) E(__dadd_ru(x, y)) E(__dmul_rd(x, y)) E(__ddiv_rz(x, y)) \
    E(__dsqrt_ru(x)) E(__fma_rn(x, y, 0.1)) E(__float_as_uint(float(a))) E(__int_as_float(a)) \
    E(__hiloint2double(a, b)) E(__double2hiint(double(a) / 3)) E(__double2loint(double(a) / 3))
// clang-format on

#define CASE(expression) \
  if (index-- == 0)      \
    return bits(expression);
#define NAME(expression) #expression,

__device__ uint64_t evaluate(int index, unsigned a, unsigned b, unsigned c, uint64_t w, double x,
                             double y)
{
    EXPRESSIONS(CASE)
    return 0;
}

__global__ void tabulate(uint64_t *out, int index)
{
    const unsigned a = words[blockIdx.x];
    const unsigned b = words[threadIdx.x];
    out[blockIdx.x * count + threadIdx.x] =
            evaluate(index, a, b, words[(blockIdx.x + 5 * threadIdx.x) % count],
                     uint64_t(a) << 32 | b, reals[blockIdx.x], reals[threadIdx.x]);
}

int main()
{
    const Results<uint64_t> results(count * count);
    int index = 0;
    for (const char *name : { EXPRESSIONS(NAME) }) {
        tabulate<<<count, count>>>(results, index++);
        results.showDigest(name);
    }
}
