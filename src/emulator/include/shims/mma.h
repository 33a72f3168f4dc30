// nvcuda::wmma, in place of the toolkit's header, which is made of nvcc's built-ins.

#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cuemu/ptx/tensors.h>

namespace nvcuda {
namespace wmma {

struct row_major;
struct col_major;
struct matrix_a;
struct matrix_b;
struct accumulator;

enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
} // namespace precision

// Declared to be refused.
namespace experimental {
namespace precision {
struct u4;
struct s4;
struct b1;
} // namespace precision
} // namespace experimental

} // namespace wmma
} // namespace nvcuda

#include <cuemu/wmma.h>

namespace nvcuda {
namespace wmma {

template<class Use, int m, int n, int k, class T, class Layout = void>
struct alignas(8) fragment
{
    using traits = cuemu::wmma::traits<Use, m, n, k, T>;
    using element_type = T;
    using storage_element_type = typename traits::stored;
    enum { num_elements = traits::held, num_storage_elements = num_elements };

    storage_element_type x[num_elements];
};

inline __device__ float __float_to_tf32(float value)
{
    using namespace cuemu::ptx;
    return from_bits<float>(narrow(value, tf32, ties_away));
}

template<class Use, int m, int n, int k, class T, class Layout>
CUEMU_BUILTIN void
fill_fragment(fragment<Use, m, n, k, T, Layout> &to,
              const typename fragment<Use, m, n, k, T, Layout>::storage_element_type &value)
{
    for (auto &element : to.x)
        element = value;
}

template<class Use, int m, int n, int k, class T, class Layout>
CUEMU_BUILTIN void
load_matrix_sync(fragment<Use, m, n, k, T, Layout> &to,
                 const typename fragment<Use, m, n, k, T, Layout>::storage_element_type *from,
                 unsigned stride, cuemu_site site = CUEMU_CALLER)
{
    static_assert(!std::is_void<Layout>::value, "an accumulator is loaded with a layout");
    cuemu::wmma::load(to, from, stride, std::is_same<Layout, col_major>::value, site);
}

template<int m, int n, int k, class T>
CUEMU_BUILTIN void
load_matrix_sync(fragment<accumulator, m, n, k, T> &to,
                 const typename fragment<accumulator, m, n, k, T>::storage_element_type *from,
                 unsigned stride, layout_t layout, cuemu_site site = CUEMU_CALLER)
{
    cuemu::wmma::load(to, from, stride, layout == mem_col_major, site);
}

template<int m, int n, int k, class T>
CUEMU_BUILTIN void
store_matrix_sync(typename fragment<accumulator, m, n, k, T>::storage_element_type *to,
                  const fragment<accumulator, m, n, k, T> &from, unsigned stride, layout_t layout,
                  cuemu_site site = CUEMU_CALLER)
{
    cuemu::wmma::store(to, from, stride, layout == mem_col_major, site);
}

template<int m, int n, int k, class D, class T, class LayoutOfA, class LayoutOfB, class C>
CUEMU_BUILTIN void mma_sync(fragment<accumulator, m, n, k, D> &d,
                            const fragment<matrix_a, m, n, k, T, LayoutOfA> &a,
                            const fragment<matrix_b, m, n, k, T, LayoutOfB> &b,
                            const fragment<accumulator, m, n, k, C> &c, bool saturates = false,
                            cuemu_site site = CUEMU_CALLER)
{
    using cuemu::wmma::elements_of;
    using input = cuemu::wmma::element<T>;
    static_assert(input::template adds_to<C>::value && input::template adds_to<D>::value,
                  "tensor cores do not add such products to such an accumulator");
    cuemu::ptx::product_of<m, n, k, input::per_register, input::step>::multiply_add(
            elements_of(d), elements_of(a), elements_of(b), elements_of(c),
            saturates ? unsigned(cuemu::ptx::stays_finite) : 0, site);
}

} // namespace wmma
} // namespace nvcuda
