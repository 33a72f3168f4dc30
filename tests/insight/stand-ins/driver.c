// A libcuda.so.1 that has one GPU of compute capability 9.0 and runs nothing. In a program that is
// being profiled, it leaves the captured trace that REPLAYED_TRACE names.
#include <stdlib.h>

enum { CapabilityMajor = 75, InvalidDevice = 101 };

__attribute__((constructor)) static void replay_trace(void)
{
    // NOLINTNEXTLINE(cert-env33-c)
    if (getenv("QMAKE_CUDA_TRACE_FOLDER")
        && system("cp \"$REPLAYED_TRACE\" \"$QMAKE_CUDA_TRACE_FOLDER/1\"") != 0)
        abort();
}

int cuInit(unsigned flags)
{
    return (int)flags;
}

int cuDeviceGetAttribute(int *value, int attribute, int device)
{
    *value = attribute == CapabilityMajor ? 9 : 0;
    return device == 0 ? 0 : InvalidDevice;
}
