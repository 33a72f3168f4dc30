#pragma once

#include <cuda_runtime_api.h>

constexpr unsigned binCount = 256;

// Counts how often each byte value occurs. Both pointers are to host memory.
cudaError_t histogram(const char *bytes, size_t size, unsigned *bins);
