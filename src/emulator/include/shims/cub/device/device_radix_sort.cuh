// The toolkit's own, but for the calls that thrust::sort makes on numbers. CUB's kernels rank each
// key by votes of its warp, which is very slow on a CPU, so those get a sort that is made for one.

#pragma once

#define DeviceRadixSort ToolkitRadixSort
#include_next <cub/device/device_radix_sort.cuh>
#undef DeviceRadixSort

#include <cuemu/radix_sort.h>

// With Thrust's types for the count, these are a better match than the toolkit's templates.
#define CUEMU_RADIX_SORT(suffix, is_descending, Count)                                       \
  template<class Key, class = ::cuemu::radix::if_number<Key>>                                \
  CUB_RUNTIME_FUNCTION static cudaError_t SortKeys##suffix(                                  \
          void *storage, size_t &size, DoubleBuffer<Key> &keys, Count count, int first_bit,  \
          int end_bit, cudaStream_t stream)                                                  \
  {                                                                                          \
    DoubleBuffer<char> none;                                                                 \
    return ::cuemu::radix::sort(storage, size, keys, none, count, first_bit, end_bit,        \
                                is_descending, stream);                                      \
  }                                                                                          \
  template<class Key, class Value, class = ::cuemu::radix::if_number<Key>>                   \
  CUB_RUNTIME_FUNCTION static cudaError_t SortPairs##suffix(                                 \
          void *storage, size_t &size, DoubleBuffer<Key> &keys, DoubleBuffer<Value> &values, \
          Count count, int first_bit, int end_bit, cudaStream_t stream)                      \
  {                                                                                          \
    return ::cuemu::radix::sort(storage, size, keys, values, count, first_bit, end_bit,      \
                                is_descending, stream);                                      \
  }

CUB_NAMESPACE_BEGIN

struct DeviceRadixSort : ToolkitRadixSort
{
    using ToolkitRadixSort::SortKeys;
    using ToolkitRadixSort::SortKeysDescending;
    using ToolkitRadixSort::SortPairs;
    using ToolkitRadixSort::SortPairsDescending;
    CUEMU_RADIX_SORT(, false, int)
    CUEMU_RADIX_SORT(, false, ptrdiff_t)
    CUEMU_RADIX_SORT(Descending, true, int)
    CUEMU_RADIX_SORT(Descending, true, ptrdiff_t)
};

CUB_NAMESPACE_END
