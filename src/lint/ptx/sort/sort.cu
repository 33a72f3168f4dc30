// For the linters. The other shims are not for a real CUDA compiler, so this one is named by its
// path.

#include "../../../emulator/include/shims/cub/device/device_radix_sort.cuh"

cudaError_t sort(size_t &size, cub::DoubleBuffer<float> &keys, ptrdiff_t count)
{
    return cub::DeviceRadixSort::SortKeys(nullptr, size, keys, count, 0, 32, nullptr);
}
