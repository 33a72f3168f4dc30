// What C++20 adds, as kernels and their callers use it.

#include <algorithm>
#include <array>
#include <bit>
#include <chrono>
#include <compare>
#include <concepts>
#include <cstdio>
#include <map>
#include <numeric>
#include <ranges>
#include <span>
#include <string>
#include <vector>

template<typename T>
concept Addable = requires(T a) { a + a; };

template<Addable T>
__device__ T twice(T value)
{
    return value + value;
}

template<typename T>
    requires requires(T a) { a - 1; }
__device__ T less(T value)
{
    return value - 1;
}

template<typename T>
__device__ T more(T value)
    requires requires { value + 1; }
{
    return value + 1;
}

consteval int square(int value)
{
    return value * value;
}

struct Version
{
    int major;
    int minor;
    bool operator==(const Version &) const = default;
};

template<typename T>
    requires std::integral<T>
__global__ void compute(T *values, Version version)
{
    __shared__ T turned[4];
    turned[3 - threadIdx.x] = more(less(twice(values[threadIdx.x])));
    __syncthreads();
    const auto add = []<typename U>(U a, U b) { return a + b; };
    if (version == Version{ .major = 1, .minor = 2 }) [[likely]]
        values[threadIdx.x] = add(turned[threadIdx.x], square(3));
}

template<std::integral T>
__global__ void negate(T *values)
{
    values[threadIdx.x] = -values[threadIdx.x];
}

int main()
{
    int *values = nullptr;
    if (cudaMallocManaged(&values, 4 * sizeof *values) != cudaSuccess)
        return 1;
    const std::span all(values, 4);
    std::iota(all.begin(), all.end(), 1);
    compute<<<1, 4>>>(values, Version{ 1, 2 });
    negate<<<1, 4>>>(values);
    cudaDeviceSynchronize();

    std::vector<int> sorted(all.begin(), all.end());
    std::ranges::sort(sorted, std::greater{});
    const std::map<std::string, int> sums{ { "bits", std::popcount(unsigned(-sorted[0])) } };
    std::printf("%d %d %d %d, %d %d\n", sorted[0], sorted[1], sorted[2], sorted[3], sums.at("bits"),
                std::is_lt(sorted <=> std::vector{ 0 }));
}
