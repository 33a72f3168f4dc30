// Integer intrinsics.

#pragma once

#include <cuemu/kernel.h>

inline int __popc(unsigned x)
{
    return __builtin_popcount(x);
}
inline int __popcll(unsigned long long x)
{
    return __builtin_popcountll(x);
}
inline int __clz(int x)
{
    return x ? __builtin_clz(x) : 32;
}
inline int __clzll(long long x)
{
    return x ? __builtin_clzll(x) : 64;
}
inline int __ffs(int x)
{
    return __builtin_ffs(x);
}
inline int __ffsll(long long x)
{
    return __builtin_ffsll(x);
}

inline unsigned long long __brevll(unsigned long long x)
{
    x = (x & 0x5555555555555555) << 1 | (x >> 1 & 0x5555555555555555);
    x = (x & 0x3333333333333333) << 2 | (x >> 2 & 0x3333333333333333);
    return __builtin_bswap64((x & 0x0f0f0f0f0f0f0f0f) << 4 | (x >> 4 & 0x0f0f0f0f0f0f0f0f));
}

inline unsigned __brev(unsigned x)
{
    return unsigned(__brevll(x) >> 32);
}

inline unsigned short __nv_bswap16(unsigned short x)
{
    return __builtin_bswap16(x);
}
inline unsigned __nv_bswap32(unsigned x)
{
    return __builtin_bswap32(x);
}
inline unsigned long long __nv_bswap64(unsigned long long x)
{
    return __builtin_bswap64(x);
}

inline unsigned __fns(unsigned mask, unsigned base, int offset)
{
    if (offset == 0)
        return mask >> base & 1 ? base : ~0U;
    int left = abs(offset);
    for (unsigned bit = base; bit<32; bit += offset> 0 ? 1 : -1) {
        if ((mask >> bit & 1) && --left == 0)
            return bit;
    }
    return ~0U;
}

inline unsigned __byte_perm(unsigned low, unsigned high, unsigned selector)
{
    const uint64_t bytes = uint64_t(high) << 32 | low;
    unsigned result = 0;
    for (int i = 0; i < 4; ++i)
        result |= unsigned(bytes >> 8 * (selector >> 4 * i & 7) & 0xff) << 8 * i;
    return result;
}

inline unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift)
{
    return unsigned((uint64_t(high) << 32 | low) << (shift < 32 ? shift : 32) >> 32);
}

inline unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift)
{
    return unsigned((uint64_t(high) << 32 | low) >> (shift < 32 ? shift : 32));
}

inline unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift)
{
    return __funnelshift_lc(low, high, shift % 32);
}
inline unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift)
{
    return __funnelshift_rc(low, high, shift % 32);
}

inline int __mul24(int x, int y)
{
    return int(int64_t(int(unsigned(x) << 8) >> 8) * (int(unsigned(y) << 8) >> 8));
}
inline unsigned __umul24(unsigned x, unsigned y)
{
    return (x & 0xffffff) * (y & 0xffffff);
}
inline int __mulhi(int x, int y)
{
    return int(int64_t(x) * y >> 32);
}
inline unsigned __umulhi(unsigned x, unsigned y)
{
    return unsigned(uint64_t(x) * y >> 32);
}
inline long long __mul64hi(long long x, long long y)
{
    return int64_t(__int128_t(x) * y >> 64);
}
inline unsigned long long __umul64hi(unsigned long long x, unsigned long long y)
{
    return uint64_t(__uint128_t(x) * y >> 64);
}
inline int __hadd(int x, int y)
{
    return int((int64_t(x) + y) >> 1);
}
inline int __rhadd(int x, int y)
{
    return int((int64_t(x) + y + 1) >> 1);
}
inline unsigned __uhadd(unsigned x, unsigned y)
{
    return unsigned((uint64_t(x) + y) >> 1);
}
inline unsigned __urhadd(unsigned x, unsigned y)
{
    return unsigned((uint64_t(x) + y + 1) >> 1);
}
inline unsigned __sad(int x, int y, unsigned sum)
{
    return unsigned(sum + llabs(int64_t(x) - y));
}
inline unsigned __usad(unsigned x, unsigned y, unsigned sum)
{
    return unsigned(sum + llabs(int64_t(x) - y));
}

namespace cuemu {

// The index-th Part of a word.
template<class Part>
inline int part(unsigned word, int index)
{
    return Part(word >> 8 * sizeof(Part) * index);
}

template<class Part>
inline int saturated(int x)
{
    const int bits = 8 * sizeof(Part) - std::is_signed<Part>::value;
    const int lowest = std::is_signed<Part>::value ? -(1 << bits) : 0;
    return x < lowest ? lowest : x >= 1 << bits ? (1 << bits) - 1 : x;
}

// Applies an operation to each pair of Parts, and packs the results, or else adds them up.
template<class Part, bool is_sum, class Operation>
inline unsigned by_parts(unsigned x, unsigned y, Operation operation)
{
    const int bits = 8 * sizeof(Part);
    unsigned result = 0;
    for (int i = 0; i < 32 / bits; ++i) {
        const unsigned value = operation(part<Part>(x, i), part<Part>(y, i));
        result += is_sum ? value : (value & ((1U << bits) - 1)) << bits * i;
    }
    return result;
}

template<class Half, class Byte>
inline unsigned dot2(unsigned halves, unsigned bytes)
{
    return part<Half>(halves, 0) * part<Byte>(bytes, 0)
            + part<Half>(halves, 1) * part<Byte>(bytes, 1);
}

} // namespace cuemu

#define CUEMU_BY_PARTS(name, Type, is_sum, result)                                   \
  inline unsigned name(unsigned x, unsigned y)                                       \
  {                                                                                  \
    using Part = Type;                                                               \
    return cuemu::by_parts<Part, is_sum>(x, y, [](int a, int b) { return result; }); \
  }
#define CUEMU_SIGNED_SIMD(name, ...) \
  CUEMU_BY_PARTS(name##2, int16_t, __VA_ARGS__) CUEMU_BY_PARTS(name##4, int8_t, __VA_ARGS__)
#define CUEMU_UNSIGNED_SIMD(name, ...) \
  CUEMU_BY_PARTS(name##2, uint16_t, __VA_ARGS__) CUEMU_BY_PARTS(name##4, uint8_t, __VA_ARGS__)
#define CUEMU_SIMD(name, ...) \
  CUEMU_SIGNED_SIMD(name##s, __VA_ARGS__) CUEMU_UNSIGNED_SIMD(name##u, __VA_ARGS__)
#define CUEMU_SIMD_COMPARISON(define, name, comparison) \
  define(__vcmp##name, false, -(comparison)) define(__vset##name, false, comparison)

CUEMU_UNSIGNED_SIMD(__vadd, false, a + b)
CUEMU_UNSIGNED_SIMD(__vsub, false, a - b)
CUEMU_SIGNED_SIMD(__vaddss, false, cuemu::saturated<Part>(a + b))
CUEMU_SIGNED_SIMD(__vsubss, false, cuemu::saturated<Part>(a - b))
CUEMU_UNSIGNED_SIMD(__vaddus, false, cuemu::saturated<Part>(a + b))
CUEMU_UNSIGNED_SIMD(__vsubus, false, cuemu::saturated<Part>(a - b))
CUEMU_UNSIGNED_SIMD(__vhaddu, false, (a + b) >> 1)
CUEMU_SIMD(__vavg, false, (a + b + (a + b >= 0)) >> 1)
CUEMU_SIMD(__vabsdiff, false, abs(a - b))
CUEMU_SIMD(__vsad, true, abs(a - b))
CUEMU_SIMD(__vmin, false, a < b ? a : b)
CUEMU_SIMD(__vmax, false, a > b ? a : b)
CUEMU_SIMD_COMPARISON(CUEMU_UNSIGNED_SIMD, eq, a == b)
CUEMU_SIMD_COMPARISON(CUEMU_UNSIGNED_SIMD, ne, a != b)
CUEMU_SIMD_COMPARISON(CUEMU_SIMD, lt, a < b)
CUEMU_SIMD_COMPARISON(CUEMU_SIMD, le, a <= b)
CUEMU_SIMD_COMPARISON(CUEMU_SIMD, gt, a > b)
CUEMU_SIMD_COMPARISON(CUEMU_SIMD, ge, a >= b)

inline unsigned __vneg2(unsigned x)
{
    return __vsub2(0, x);
}
inline unsigned __vneg4(unsigned x)
{
    return __vsub4(0, x);
}
inline unsigned __vnegss2(unsigned x)
{
    return __vsubss2(0, x);
}
inline unsigned __vnegss4(unsigned x)
{
    return __vsubss4(0, x);
}
inline unsigned __vabs2(unsigned x)
{
    return __vabsdiffs2(x, 0);
}
inline unsigned __vabs4(unsigned x)
{
    return __vabsdiffs4(x, 0);
}
inline unsigned __vabsss2(unsigned x)
{
    return __vmaxs2(x, __vnegss2(x));
}
inline unsigned __vabsss4(unsigned x)
{
    return __vmaxs4(x, __vnegss4(x));
}

#define CUEMU_DOT_PRODUCTS(T, Half, Byte)                                               \
  inline T __dp4a(T x, T y, T sum)                                                      \
  {                                                                                     \
    return sum + cuemu::by_parts<Byte, true>(x, y, [](int a, int b) { return a * b; }); \
  }                                                                                     \
  inline T __dp2a_lo(T x, T y, T sum)                                                   \
  {                                                                                     \
    return sum + cuemu::dot2<Half, Byte>(x, y);                                         \
  }                                                                                     \
  inline T __dp2a_hi(T x, T y, T sum)                                                   \
  {                                                                                     \
    return sum + cuemu::dot2<Half, Byte>(x, y >> 16);                                   \
  }

CUEMU_DOT_PRODUCTS(int, int16_t, int8_t)
CUEMU_DOT_PRODUCTS(unsigned, uint16_t, uint8_t)
