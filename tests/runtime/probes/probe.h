// What the probes of the API share. Their output is compared with a real GPU's.

#pragma once

#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <sys/wait.h>
#include <unistd.h>

// Prints a call and its status, and clears the last error.
#define STATUS(...) showStatus(#__VA_ARGS__, (__VA_ARGS__))
#define NUMBER(...) std::printf("%s: %lld\n", #__VA_ARGS__, static_cast<long long>((__VA_ARGS__)))

inline void showStatus(const char *call, cudaError_t status)
{
    std::printf("%s: %s\n", call, cudaGetErrorName(status));
    cudaGetLastError();
}

// For sweeps, which print a character for each call.
inline void showBriefly(cudaError_t status)
{
    const char *letter = status == cudaSuccess          ? "."
            : status == cudaErrorInvalidValue           ? "V"
            : status == cudaErrorInvalidPitchValue      ? "P"
            : status == cudaErrorInvalidMemcpyDirection ? "D"
                                                        : nullptr;
    letter ? std::printf("%s", letter) : std::printf("(%d)", status);
    cudaGetLastError();
}

// Runs a probe in a process of its own, so that a sticky error or a crash spoils no other. The
// caller must not have used CUDA.
template<class Probe>
void isolated(const char *title, Probe probe)
{
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    std::printf("--%s%s\n", *title ? " " : "", title);
    if (fork() == 0) {
        alarm(100);
        probe();
        _exit(0);
    }
    int status = 0;
    wait(&status);
    if (WIFSIGNALED(status))
        std::printf("%s\n", strsignal(WTERMSIG(status)));
}

template<class T>
T *deviceZeros(size_t count)
{
    T *memory = nullptr;
    cudaMalloc(&memory, count * sizeof(T));
    cudaMemset(memory, 0, count * sizeof(T));
    return memory;
}

template<class T>
T *managedZeros(size_t count)
{
    T *memory = nullptr;
    cudaMallocManaged(&memory, count * sizeof(T));
    cudaMemset(memory, 0, count * sizeof(T));
    return memory;
}
