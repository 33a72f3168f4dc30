// What the driver says of the device, and of errors.

#include "context.h"

#include <string.h>

const char *error_name(CUresult error); // build.mk makes it from the toolkit's header

CUresult cuGetErrorName(CUresult error, const char **name)
{
    REQUIRE(name, CUDA_ERROR_INVALID_VALUE);
    *name = error_name(error);
    return *name ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuGetErrorString(CUresult error, const char **text)
{
    TRY(cuGetErrorName(error, text));
    *text = cudaGetErrorString((cudaError_t)error);
    return CUDA_SUCCESS;
}

CUresult cuDriverGetVersion(int *version)
{
    REQUIRE(version, CUDA_ERROR_INVALID_VALUE);
    *version = CUDA_VERSION;
    return CUDA_SUCCESS;
}

#define OF_DEVICE(declaration, device, call) \
  CUresult declaration                       \
  {                                          \
    ENTER(check_device(device));             \
    return (CUresult)(call);                 \
  }

OF_DEVICE(cuDeviceGetCount(int *count), 0, cudaGetDeviceCount(count))
OF_DEVICE(cuDeviceGet(CUdevice *device, int ordinal), ordinal, cudaGetDevice(device))
OF_DEVICE(cuDeviceGetAttribute(int *value, CUdevice_attribute attribute, CUdevice device), device,
          cudaDeviceGetAttribute(value, (enum cudaDeviceAttr)attribute, device))
OF_DEVICE(cuDeviceGetPCIBusId(char *id, int size, CUdevice device), device,
          cudaDeviceGetPCIBusId(id, size, device))
OF_DEVICE(cuDeviceCanAccessPeer(int *can_access, CUdevice device, CUdevice peer), device,
          cudaDeviceCanAccessPeer(can_access, device, peer))

CUresult cuDeviceGetByPCIBusId(CUdevice *device, const char *id)
{
    char own[32];
    TRY(cuDeviceGetPCIBusId(own, sizeof own, 0));
    REQUIRE(id, CUDA_ERROR_INVALID_VALUE);
    return strcmp(id, own) == 0 ? cuDeviceGet(device, 0) : CUDA_ERROR_INVALID_DEVICE;
}

CUresult cuDeviceComputeCapability(int *major, int *minor, CUdevice device)
{
    TRY(cuDeviceGetAttribute(major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device));
    return cuDeviceGetAttribute(minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device);
}

static CUresult get_properties(struct cudaDeviceProp *properties, CUdevice device,
                               bool has_destination)
{
    ENTER(check_device(device));
    REQUIRE(has_destination, CUDA_ERROR_INVALID_VALUE);
    return (CUresult)cudaGetDeviceProperties(properties, device);
}

CUresult cuDeviceGetName(char *name, int size, CUdevice device)
{
    struct cudaDeviceProp properties;
    TRY(get_properties(&properties, device, name && size > 0));
    snprintf(name, (size_t)size, "%s", properties.name);
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetUuid(CUuuid *uuid, CUdevice device)
{
    struct cudaDeviceProp properties;
    TRY(get_properties(&properties, device, uuid));
    *uuid = properties.uuid;
    return CUDA_SUCCESS;
}

CUresult cuDeviceTotalMem(size_t *size, CUdevice device)
{
    struct cudaDeviceProp properties;
    TRY(get_properties(&properties, device, size));
    *size = properties.totalGlobalMem;
    return CUDA_SUCCESS;
}
