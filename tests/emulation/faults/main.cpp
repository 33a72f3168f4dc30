// Usage: faults NAME [mended]. With no argument, lists the names.

#include "faults.h"

#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

bool isMended;
int *device, *managed, *pinned, *fresh;

static Fault faults[128];
static int faultCount;

Faults::Faults(std::initializer_list<Fault> added)
{
    for (const Fault &fault : added)
        faults[faultCount++] = fault;
}

int main(int argc, char **argv)
{
    isMended = argc > 2;
    for (const Fault *fault = faults; fault->name; ++fault) {
        if (argc < 2) {
            puts(fault->name);
        } else if (strcmp(argv[1], fault->name) == 0) {
            cudaMalloc(&device, bytes); // note: global-overrun global-underrun host-writes copy-too-long
            cudaMalloc(&fresh, bytes); // note: uninitialised-global
            cudaMallocManaged(&managed, bytes);
            cudaMallocHost(&pinned, bytes);
            cudaMemset(device, 0, bytes);
            cudaDeviceSynchronize();
            fault->run();
            return cudaDeviceSynchronize() == cudaSuccess ? EXIT_SUCCESS : EXIT_FAILURE;
        }
    }
    return argc < 2 ? EXIT_SUCCESS : EXIT_FAILURE;
}
