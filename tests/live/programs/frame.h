#pragma once

#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

#define CHECK(call) check((call), __FILE__, __LINE__)

inline void check(cudaError_t error, const char *file, int line)
{
    if (error == cudaSuccess)
        return;
    std::fprintf(stderr, "%s:%d: %s\n", file, line, cudaGetErrorString(error));
    std::exit(EXIT_FAILURE);
}

inline int *zeroed(int count)
{
    int *numbers = nullptr;
    CHECK(cudaMalloc(&numbers, count * sizeof(int)));
    CHECK(cudaMemset(numbers, 0, count * sizeof(int)));
    CHECK(cudaDeviceSynchronize());
    return numbers;
}

inline std::vector<int> fetched(const int *numbers, int count)
{
    std::vector<int> copy(count);
    CHECK(cudaGetLastError());
    CHECK(cudaDeviceSynchronize());
    CHECK(cudaMemcpy(copy.data(), numbers, count * sizeof(int), cudaMemcpyDeviceToHost));
    return copy;
}

std::vector<int> frame();
