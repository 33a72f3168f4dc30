/* Lists the toolkit, the driver and the GPUs, or says why CUDA cannot run on this machine. */
#include <cuda_check.h>

#include <stdio.h>
#include <stdlib.h>

static void print_version(const char *name, int version)
{
    if (version > 0)
        printf("%-8s CUDA %d.%d\n", name, version / 1000, version % 1000 / 10);
    else
        printf("%-8s none\n", name);
}

static const char *explain(cudaError_t error, int driver)
{
    switch (error) {
    case cudaErrorInsufficientDriver:
        return driver == 0
                ? "no NVIDIA driver is installed. Install one; in a container, pass the GPU in."
                : "the driver is older than the toolkit. Update it, or set CUDA_DIR to a toolkit "
                  "that is no newer than the driver.";
    case cudaErrorStubLibrary:
        return "the toolkit's stub was loaded in place of the driver. Take its stubs folder out "
               "of LD_LIBRARY_PATH.";
    case cudaErrorSystemDriverMismatch:
        return "the driver's library and its kernel module differ in version, as after an "
               "update. Restart the machine.";
    case cudaErrorNoDevice:
        return getenv("CUDA_VISIBLE_DEVICES")
                ? "CUDA_VISIBLE_DEVICES names no GPU of this machine. Correct it, or unset it."
                : "the driver finds no GPU. See whether nvidia-smi lists one.";
    default:
        return cudaGetErrorString(error);
    }
}

static void print_device(int index)
{
    struct cudaDeviceProp device;
    CUDA_CHECK(cudaGetDeviceProperties(&device, index));
    printf("GPU %-4d %s: %zu MiB, %d multiprocessors, CUDA_ARCH = %d%d\n", index, device.name,
           device.totalGlobalMem >> 20, device.multiProcessorCount, device.major, device.minor);
}

int main(void)
{
    int driver = 0;
    int count = 0;
    (void)cudaDriverGetVersion(&driver); /* stays 0 on failure, which the next call explains */
    const cudaError_t error = cudaGetDeviceCount(&count);

    print_version("Toolkit", CUDART_VERSION);
    print_version("Driver", driver);
    if (error != cudaSuccess) {
        fflush(stdout);
        fprintf(stderr, "CUDA cannot run (%s): %s\n", cudaGetErrorName(error),
                explain(error, driver));
        fprintf(stderr, "To run kernels with no GPU, build with CONFIG+=cuda_emulation.\n");
        return EXIT_FAILURE;
    }
    for (int index = 0; index < count; ++index)
        print_device(index);
    return EXIT_SUCCESS;
}
