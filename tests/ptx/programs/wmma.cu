// nvcuda::wmma in each type, shape and layout: which elements a lane holds, and random products.

#include "results.h"

#include <mma.h>

#include <string>

using namespace nvcuda::wmma;

enum { STRIDE = 32, TILE = STRIDE * STRIDE, WARPS = 4 };

template<class T>
using Stored = typename std::conditional<std::is_same<T, precision::tf32>::value, float, T>::type;

template<class T>
struct Matrices
{
    T *elements = managed<T>(WARPS * TILE);

    ~Matrices() { cudaFree(elements); }
};

// The last warp gets zeros, infinities and subnormal numbers too.
template<class T>
static void fill(T *elements, Random &random)
{
    const unsigned exponent = std::is_same<T, half>::value ? 5 : sizeof(T) == 8 ? 11 : 8;
    const unsigned fraction = sizeof(T) > 1 ? 8 * sizeof(T) - 1 - exponent : 0;
    for (int i = 0; i < WARPS * TILE; ++i) {
        const bool isWild = i / TILE == WARPS - 1 && sizeof(T) < 8 && random.below(4) == 0;
        const uint64_t bits = std::is_integral<T>::value ? random.integer(8 * sizeof(T))
                : isWild                                 ? random.real(exponent, fraction)
                         : random.ordinary(exponent, fraction, 1 + 2 * (i / TILE));
        memcpy(static_cast<void *>(elements + i), &bits, sizeof(T));
    }
}

template<class Fragment, class T>
__device__ T *keep(const Fragment &fragment, T *held)
{
    for (int i = 0; i < Fragment::num_elements; ++i)
        // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): it cannot see into the loads
        held[threadIdx.x * Fragment::num_elements + i] = fragment.x[i];
    return held + blockDim.x * Fragment::num_elements;
}

template<int m, int n, int k, class T, class C, class D, class OfA, class OfB>
__global__ void multiply(const Stored<T> *a, const Stored<T> *b, const C *c, D *d, layout_t layout,
                         Stored<T> *heldFactors, C *heldSums)
{
    const unsigned tile = threadIdx.x / warpSize * TILE;
    fragment<matrix_a, m, n, k, T, OfA> left;
    fragment<matrix_b, m, n, k, T, OfB> right;
    fragment<accumulator, m, n, k, C> addend;
    fragment<accumulator, m, n, k, D> sum;
    load_matrix_sync(left, a + tile, STRIDE);
    load_matrix_sync(right, b + tile, STRIDE);
    load_matrix_sync(addend, c + tile, STRIDE, layout);
    keep(right, keep(left, heldFactors));
    keep(addend, heldSums);
    if (tile == 0)
        fill_fragment(addend, C(1));
    if constexpr (std::is_same<T, precision::tf32>::value) {
        for (float &element : left.x)
            element = tile == TILE ? __float_to_tf32(element) : element;
    }
    if constexpr (std::is_integral<T>::value)
        mma_sync(sum, left, right, addend, layout == mem_col_major);
    else
        mma_sync(sum, left, right, addend);
    store_matrix_sync(d + tile, sum, STRIDE, layout);
}

template<int m, int n, int k, class T, class C, class D, class OfA, class OfB>
static void check(const std::string &types, layout_t layout)
{
    static Random random;
    const Matrices<Stored<T>> a, b, heldFactors;
    const Matrices<C> c, heldSums;
    const Matrices<D> d;
    fill(a.elements, random);
    fill(b.elements, random);
    fill(c.elements, random);
    multiply<m, n, k, T, C, D, OfA, OfB>
            <<<1, WARPS * 32>>>(a.elements, b.elements, c.elements, d.elements, layout,
                                heldFactors.elements, heldSums.elements);
    const std::string name = std::to_string(m) + "x" + std::to_string(n) + "x" + std::to_string(k)
            + " " + types + (layout == mem_row_major ? ", by rows" : ", by columns");
    report((name + ": factors held").c_str(), heldFactors.elements,
           WARPS * TILE * sizeof(Stored<T>));
    report((name + ": addend held").c_str(), heldSums.elements, WARPS * TILE * sizeof(C));
    report((name + ": sum").c_str(), d.elements, WARPS * TILE * sizeof(D));
}

template<int m, int n, int k, class T, class C, class D = C>
static void checkLayouts(const char *types)
{
    check<m, n, k, T, C, D, row_major, col_major>(types, mem_row_major);
    check<m, n, k, T, C, D, col_major, row_major>(types, mem_col_major);
}

template<class T, class C>
static void checkShapes(const char *types)
{
    checkLayouts<16, 16, 16, T, C>(types);
    checkLayouts<32, 8, 16, T, C>(types);
    checkLayouts<8, 32, 16, T, C>(types);
}

int main()
{
    checkShapes<half, float>("half to float");
    checkShapes<half, half>("half to half");
    checkLayouts<16, 16, 16, half, half, float>("half and half to float");
    checkLayouts<16, 16, 16, half, float, half>("half and float to half");
    checkShapes<__nv_bfloat16, float>("bfloat16");
    checkShapes<signed char, int>("signed bytes");
    checkLayouts<16, 16, 16, unsigned char, int>("unsigned bytes");
    checkLayouts<16, 16, 8, precision::tf32, float>("tf32");
    checkLayouts<8, 8, 4, double, double>("double");
}
