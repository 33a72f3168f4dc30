// What the programs of this folder print with. Their output is compared with a real GPU's.

#pragma once

#include <cuda_runtime.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>

// Prints a call and its status, and clears the last error.
#define SHOW(...) show_status(#__VA_ARGS__, (__VA_ARGS__))
#define SHOW_LAUNCH(...) ((__VA_ARGS__), show_status(#__VA_ARGS__, cudaGetLastError()))

inline void show_status(const char *call, cudaError_t status)
{
    printf("%s: %s\n", call, cudaGetErrorName(status));
    cudaGetLastError();
}

inline void finish()
{
    const cudaError_t launch = cudaGetLastError();
    const cudaError_t run = cudaDeviceSynchronize();
    if (launch != cudaSuccess || run != cudaSuccess) {
        printf("failed: %s, %s\n", cudaGetErrorName(launch), cudaGetErrorName(run));
        exit(EXIT_FAILURE);
    }
}

// Zeroed managed memory.
template<class T>
class Results
{
public:
    explicit Results(int count) : m_count(count)
    {
        cudaMallocManaged(&m_values, count * sizeof(T));
        cudaMemset(m_values, 0, count * sizeof(T));
        finish();
    }
    Results(const Results &) = delete;
    ~Results() { cudaFree(m_values); }

    operator T *() const { return m_values; }

    void show(const char *label, const char *format = " %d") const
    {
        finish();
        printf("%s:", label);
        for (int i = 0; i < m_count; ++i)
            printf(format, m_values[i]);
        printf("\n");
    }

    void showDigest(const char *label) const
    {
        finish();
        uint32_t digest = 0;
        for (size_t i = 0; i < m_count * sizeof(T); ++i)
            digest = digest * 16777619 + reinterpret_cast<const unsigned char *>(m_values)[i] + 1;
        printf("%s: %08x\n", label, digest);
    }

private:
    T *m_values = nullptr;
    int m_count;
};
