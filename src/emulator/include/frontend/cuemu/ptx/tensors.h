// Tensor cores, for PTX's mma and for nvcuda::wmma. The lanes of a warp hold the same elements of
// a matrix as on an H100, and sums are rounded as it rounds them.

#pragma once

#include <cuemu/ptx/reals.h>
#include <cuemu/ptx/threads.h>

namespace cuemu {
namespace ptx {

constexpr unsigned whole_warp = ~0U;

struct cell
{
    int row, column;
};

// Where the elements of a lane's fragments lie in D = A * B + C. A matrix is dealt out in tiles of
// 8 rows by 4 registers, one register to a lane. B is transposed.
template<int m, int n, int k, int per_register>
struct shape
{
    enum { depth = k / (4 * per_register), a_count = m * k / 32, b_count = n * k / 32 };
    enum { c_count = m * n / 32 };

    static CUEMU_BUILTIN cell in_tile(int down, int across, int width, int lane, int index)
    {
        return { 8 * down + lane / 4, (4 * across + lane % 4) * width + index % width };
    }

    // The tiles of the longer factor go in pairs, one above the other.
    static CUEMU_BUILTIN cell in_factor(bool is_paired, int lane, int index)
    {
        const int tile = index / per_register;
        return is_paired ? in_tile(tile / 2 / depth * 2 + tile % 2, tile / 2 % depth, per_register,
                                   lane, index)
                         : in_tile(tile / depth, tile % depth, per_register, lane, index);
    }

    static CUEMU_BUILTIN cell in_a(int lane, int index) { return in_factor(m > 8, lane, index); }
    static CUEMU_BUILTIN cell in_b(int lane, int index) { return in_factor(n > 16, lane, index); }

    static CUEMU_BUILTIN cell in_c(int lane, int index)
    {
        const int tile = index / 2;
        if (n <= 16)
            return in_tile(tile % (m / 8), tile / (m / 8), 2, lane, index);
        const cell transposed = in_tile(tile, 0, 2, lane, index);
        return { transposed.column, transposed.row };
    }
};

// A number, and the power of two that its exponent stands for.
struct term
{
    double value, scale;
};

CUEMU_BUILTIN term term_of(u64 bits, format of)
{
    if (!of.exponent_bits) {
        const bool is_signed = of.fraction_bits < of.bits;
        return {
            double(is_signed ? field_of(s64(bits), 0, u8(of.bits)) : s64(bits & ones(of.bits))), 0
        };
    }
    const double x = widen(bits, of, 0);
    return { x, x == 0 ? 0 : power_of_2(int(greatest(exponent_of(x), of.lowest_exponent()))) };
}

// The products are exact. All are cut off 25 bits below the largest exponent among them and the
// addend, and then added.
template<int count>
CUEMU_UNCHECKED inline double aligned_sum(const term *a, const term *b, term addend)
{
    double scale = addend.scale;
    double plain = addend.value;
    for (int i = 0; i < count; ++i) {
        scale = a[i].scale * b[i].scale > scale ? a[i].scale * b[i].scale : scale;
        plain += a[i].value * b[i].value;
    }
    if (scale == 0 || !__builtin_isfinite(plain))
        return plain + 0.0;
    const double per_unit = power_of_2(25) / scale;
    s64 units = s64(addend.value * per_unit);
    for (int i = 0; i < count; ++i)
        units += s64(a[i].value * b[i].value * per_unit);
    return double(units) / per_unit;
}

template<int count>
CUEMU_UNCHECKED CUEMU_OUT_OF_LINE u64 dot_product(const term *a, const term *b, term addend,
                                                  format to, unsigned flags)
{
    if (to.exponent_bits && to.bits < 64) {
        const double sum = aligned_sum<count>(a, b, addend);
        const bool overflows = exponent_of(sum) > 127;
        return encoded(sum, to, to.bits == 32 && !overflows ? unsigned(toward_zero) : 0);
    }
    double sum = addend.value;
    for (int i = 0; i < count; ++i)
        sum = to.bits == 64 ? __builtin_fma(a[i].value, b[i].value, sum)
                            : sum + a[i].value * b[i].value;
    if (to.bits == 64)
        return bits_of<u64>(sum);
    return u32(flags & stays_finite ? clamp<s32>(s64(sum)) : s64(sum));
}

// The elements of a lane's fragment, side by side.
struct elements
{
    void *bytes;
    format of;

    CUEMU_BUILTIN term operator[](int index) const
    {
        const void *at = static_cast<char *>(bytes) + index * of.bits / 8;
        return term_of(u64(of.bits == 8            ? read<1>(at, false)
                                   : of.bits == 16 ? read<2>(at, false)
                                   : of.bits == 32 ? read<4>(at, false)
                                                   : read<8>(at, false)),
                       of);
    }
};

// The lanes gather the factors on the stack of the first, and each works out its own sums. One
// step of the hardware adds so many products.
template<int m, int n, int k, int per_register, int step = k>
struct product_of
{
    using layout = shape<m, n, k, per_register>;
    term a[m][k], b[n][k];

    CUEMU_UNCHECKED void put(term (*factor)[k], cell at, term value)
    {
        factor[at.row][at.column].value = value.value;
        factor[at.row][at.column].scale = value.scale;
    }

    static CUEMU_OUT_OF_LINE void multiply_add(elements d, elements a, elements b, elements c,
                                               unsigned flags, cuemu_site site)
    {
        product_of own;
        const int number = int(lane());
        product_of &all = *from_bits<product_of *>(
                __shfl_sync(whole_warp, bits_of<u64>(&own), 0, warpSize, site));
        for (int i = 0; i < layout::a_count; ++i)
            all.put(all.a, layout::in_a(number, i), a[i]);
        for (int i = 0; i < layout::b_count; ++i)
            all.put(all.b, layout::in_b(number, i), b[i]);
        __syncwarp(whole_warp, site);

        u64 sums[layout::c_count];
        for (int i = 0; i < layout::c_count; ++i) {
            const cell at = layout::in_c(number, i);
            const format between = c.of.bits > d.of.bits ? c.of : d.of;
            for (int done = 0; done < k; done += step) {
                sums[i] =
                        dot_product<step>(all.a[at.row] + done, all.b[at.column] + done,
                                          done ? term_of(sums[i], between) : c[i], between, flags);
            }
            if (between.bits != d.of.bits)
                sums[i] = narrow(widen(sums[i], between, 0), d.of, 0);
        }
        for (int i = 0; i < layout::c_count; ++i)
            __builtin_memcpy(static_cast<char *>(d.bytes) + i * d.of.bits / 8, sums + i,
                             d.of.bits / 8);
        __syncwarp(whole_warp, site);
    }
};

template<int m, int n, int k, int per_register>
CUEMU_BUILTIN u128 mma(u128 a, u128 b, u128 c, format of_d, format of_a, format of_b, format of_c,
                       unsigned flags, cuemu_site site = CUEMU_CALLER)
{
    u128 d = 0;
    product_of<m, n, k, per_register>::multiply_add({ &d, of_d }, { &a, of_a }, { &b, of_b },
                                                    { &c, of_c }, flags, site);
    return d;
}

// Of ldmatrix and stmatrix, where each lane names a row of an 8 x 8 matrix, and holds two elements.
CUEMU_OUT_OF_LINE u16 &matrix_element(u64 own_row, unsigned index, unsigned flags, cuemu_site site)
{
    const unsigned across = lane() % 4 * 2 + index % 2;
    const unsigned row = flags & transposes ? across : lane() / 4;
    const u64 start = __shfl_sync(whole_warp, own_row, int(index / 2 * 8 + row), warpSize, site);
    return static_cast<u16 *>(
            address(start, 16, flags, site))[flags & transposes ? lane() / 4 : across];
}

template<unsigned count>
CUEMU_BUILTIN u128 load_matrices(u64 row, unsigned flags, cuemu_site site = CUEMU_CALLER)
{
    u128 held = 0;
    for (unsigned i = 0; i < 2 * count; ++i)
        held |= place(matrix_element(row, i, flags, site), i, 16);
    __syncwarp(whole_warp, site);
    return held;
}

template<unsigned count>
CUEMU_BUILTIN void store_matrices(u64 row, u128 held, unsigned flags,
                                  cuemu_site site = CUEMU_CALLER)
{
    for (unsigned i = 0; i < 2 * count; ++i)
        matrix_element(row, i, flags, site) = u16(held >> 16 * i);
    __syncwarp(whole_warp, site);
}

} // namespace ptx
} // namespace cuemu
