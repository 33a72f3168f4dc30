// What the fragments of mma.h hold, and how they are loaded and stored. Included by mma.h.

#pragma once

namespace cuemu {
namespace wmma {

template<class T>
struct element
{
    static_assert(sizeof(T *) == 0, "cuda_emulation does not emulate fragments of this type");
};

// The accumulators that its products are added to, and how many in one step.
#define CUEMU_WMMA_ELEMENT(T, Stored, of, Sum, OtherSum, products)                        \
  template<>                                                                              \
  struct element<T>                                                                       \
  {                                                                                       \
    using stored = Stored;                                                                \
    enum { per_register = sizeof(Stored) < 4 ? 4 / sizeof(Stored) : 1, step = products }; \
    static constexpr ptx::format format() { return ptx::of; }                             \
    template<class C>                                                                     \
    using adds_to = std::integral_constant<                                               \
            bool, std::is_same<C, Sum>::value || std::is_same<C, OtherSum>::value>;       \
  };

CUEMU_WMMA_ELEMENT(__half, __half, f16, float, __half, 16)
CUEMU_WMMA_ELEMENT(__nv_bfloat16, __nv_bfloat16, bf16, float, void, 16)
CUEMU_WMMA_ELEMENT(nvcuda::wmma::precision::tf32, float, tf32, float, void, 4)
CUEMU_WMMA_ELEMENT(double, double, f64, double, void, 4)
CUEMU_WMMA_ELEMENT(signed char, signed char, whole<signed char>(), int, void, 16)
CUEMU_WMMA_ELEMENT(unsigned char, unsigned char, whole<unsigned char>(), int, void, 16)
CUEMU_WMMA_ELEMENT(float, float, f32, void, void, 0)
CUEMU_WMMA_ELEMENT(int, int, whole<int>(), void, void, 0)

template<class Use, int m, int n, int k, class T>
struct traits
{
    using stored = typename element<T>::stored;
    using layout = ptx::shape<m, n, k, element<T>::per_register>;
    static constexpr bool is_a = std::is_same<Use, nvcuda::wmma::matrix_a>::value;
    static constexpr bool is_b = std::is_same<Use, nvcuda::wmma::matrix_b>::value;
    static constexpr int count = m * n * k / (is_a * n + is_b * m + !(is_a || is_b) * k) / warpSize;
    // A factor of halves repeats its elements to fill 16.
    static constexpr int held = (is_a || is_b) && std::is_same<T, __half>::value ? 16 : count;

    static_assert((k == 16 && m * n == 256 && m >= 8 && n >= 8) || (k == 8 && m == 16 && n == 16)
                          || (k == 4 && m == 8 && n == 8),
                  "cuda_emulation does not emulate fragments of this shape");
    static_assert(!(is_a || is_b)
                          || (element<T>::step > 0
                              && k * sizeof(stored) == (sizeof(stored) == 1 ? 16 : 32)),
                  "tensor cores have no factor of this type and shape");

    static CUEMU_BUILTIN size_t offset(int index, size_t stride, bool by_columns)
    {
        const int own = int(lane());
        const ptx::cell at = is_a ? layout::in_a(own, index % count)
                : is_b            ? layout::in_b(own, index % count)
                                  : layout::in_c(own, index);
        return by_columns != is_b ? at.column * stride + at.row : at.row * stride + at.column;
    }
};

template<class Fragment>
CUEMU_BUILTIN ptx::elements elements_of(const Fragment &fragment)
{
    return { const_cast<Fragment &>(fragment).x,
             element<typename Fragment::element_type>::format() };
}

// The lanes wait for each other before and after, so that none sees another's work half done.
template<class Fragment, class T>
CUEMU_BUILTIN void load(Fragment &to, const T *from, size_t stride, bool by_columns,
                        cuemu_site site)
{
    __syncwarp(ptx::whole_warp, site);
    for (int i = 0; i < Fragment::num_elements; ++i)
        to.x[i] = from[Fragment::traits::offset(i, stride, by_columns)];
    __syncwarp(ptx::whole_warp, site);
}

template<class Fragment, class T>
CUEMU_BUILTIN void store(T *to, const Fragment &from, size_t stride, bool by_columns,
                         cuemu_site site)
{
    __syncwarp(ptx::whole_warp, site);
    for (int i = 0; i < Fragment::num_elements; ++i)
        to[Fragment::traits::offset(i, stride, by_columns)] = from.x[i];
    __syncwarp(ptx::whole_warp, site);
}

} // namespace wmma
} // namespace cuemu
