// What the programs of this folder share. Their output is compared with a real GPU's.

#pragma once

#include <cuda_runtime.h>

#include <cstdio>
#include <vector>

// Prints a call and its status.
#define SHOW(...) std::printf("%s: %d\n", #__VA_ARGS__, int(__VA_ARGS__))

// Device memory, full of real numbers whose size is between 1 and 2.
template<class Real>
class Buffer
{
public:
    explicit Buffer(size_t count) : m_count(count)
    {
        cudaMalloc(&m_values, count * sizeof(Real));
        fill();
    }
    Buffer(const Buffer &) = delete;
    ~Buffer() { cudaFree(m_values); }

    template<class T = Real>
    T *at(size_t index = 0) const
    {
        return reinterpret_cast<T *>(m_values) + index;
    }

    void fill()
    {
        std::vector<Real> values(m_count);
        unsigned state = 1;
        for (Real &value : values) {
            state = state * 1664525 + 1013904223;
            value = (1 + Real(state >> 20 & 255) / 256) * (state >> 31 ? -1 : 1);
        }
        cudaMemcpy(m_values, values.data(), m_count * sizeof(Real), cudaMemcpyHostToDevice);
    }

    std::vector<Real> read() const
    {
        std::vector<Real> values(m_count);
        cudaMemcpy(values.data(), m_values, m_count * sizeof(Real), cudaMemcpyDeviceToHost);
        return values;
    }

    // A sum that changes when a value does, or moves.
    double digest() const
    {
        double sum = 0;
        unsigned state = 7;
        for (const Real value : read()) {
            state = state * 1664525 + 1013904223;
            sum += value * (double(state >> 20) / 2048 - 1);
        }
        return sum;
    }

private:
    Real *m_values = nullptr;
    size_t m_count;
};
