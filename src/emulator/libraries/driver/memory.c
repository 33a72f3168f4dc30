// The driver's allocations, copies and fills.

#include "context.h"

#include <string.h>

static cudaError_t adopted(cudaError_t status, void *const *memory)
{
    if (status == cudaSuccess && *memory)
        context_adopt(*memory);
    return status;
}

#define ALLOCATE(is_valid, function, memory, ...)                                   \
  (is_valid) ? adopted(function((void **)(memory), __VA_ARGS__), (void **)(memory)) \
             : cudaErrorInvalidValue

AS_RUNTIME(cuMemAlloc(CUdeviceptr *memory, size_t size), ALLOCATE(size, cudaMalloc, memory, size))
AS_RUNTIME(cuMemAllocPitch(CUdeviceptr *memory, size_t *pitch, size_t width, size_t height,
                           unsigned element),
           ALLOCATE(width &&height && (element == 4 || element == 8 || element == 16),
                    cudaMallocPitch, memory, pitch, width, height))
AS_RUNTIME(cuMemAllocManaged(CUdeviceptr *memory, size_t size, unsigned flags),
           ALLOCATE(size, cudaMallocManaged, memory, size, flags))
AS_RUNTIME(cuMemAllocHost(void **memory, size_t size), ALLOCATE(true, cudaMallocHost, memory, size))
AS_RUNTIME(cuMemHostAlloc(void **memory, size_t size, unsigned flags),
           ALLOCATE(true, cudaHostAlloc, memory, size, flags))
AS_RUNTIME(cuMemAllocAsync(CUdeviceptr *memory, size_t size, CUstream stream),
           cudaMallocAsync((void **)memory, size, stream))
AS_RUNTIME(cuMemFree(CUdeviceptr memory), cudaFree(pointer(memory)))
AS_RUNTIME(cuMemFreeHost(void *memory), cudaFreeHost(memory))
AS_RUNTIME(cuMemFreeAsync(CUdeviceptr memory, CUstream stream),
           cudaFreeAsync(pointer(memory), stream))
AS_RUNTIME(cuMemGetInfo(size_t *available, size_t *total), cudaMemGetInfo(available, total))
AS_RUNTIME(cuMemHostRegister(void *memory, size_t size, unsigned flags),
           cudaHostRegister(memory, size, flags))
AS_RUNTIME(cuMemHostUnregister(void *memory), cudaHostUnregister(memory))
AS_RUNTIME(cuMemHostGetFlags(unsigned *flags, void *memory), cudaHostGetFlags(flags, memory))
AS_RUNTIME(cuMemHostGetDevicePointer(CUdeviceptr *address, void *memory, unsigned flags),
           cudaHostGetDevicePointer((void **)address, memory, flags))

#if CUDA_VERSION >= 13000
#  define PLACE CUmemLocation
#  define TO_RUNTIME(place) \
    ((struct cudaMemLocation){ (enum cudaMemLocationType)(place).type, (place).id })
AS_RUNTIME(cuMemPrefetchAsync(CUdeviceptr memory, size_t size, PLACE place, unsigned flags,
                              CUstream stream),
           cudaMemPrefetchAsync(pointer(memory), size, TO_RUNTIME(place), flags, stream))
#else
#  define PLACE CUdevice
#  define TO_RUNTIME(place) (place)
AS_RUNTIME(cuMemPrefetchAsync(CUdeviceptr memory, size_t size, PLACE place, CUstream stream),
           cudaMemPrefetchAsync(pointer(memory), size, place, stream))
#endif
AS_RUNTIME(cuMemAdvise(CUdeviceptr memory, size_t size, CUmem_advise advice, PLACE place),
           cudaMemAdvise(pointer(memory), size, (enum cudaMemoryAdvise)advice, TO_RUNTIME(place)))

CUresult cuMemGetAddressRange(CUdeviceptr *start, size_t *size, CUdeviceptr address)
{
    const struct cuemu_block block = cuemu_block_at(pointer(address));
    TRY(check_context());
    REQUIRE(block.start, CUDA_ERROR_NOT_FOUND);
    if (start)
        *start = (CUdeviceptr)block.start;
    if (size)
        *size = block.size;
    return CUDA_SUCCESS;
}

// Memory that CUDA does not know has attributes of 0.
static CUresult get_attribute(void *value, CUpointer_attribute attribute, CUdeviceptr address)
{
    const struct cuemu_block block = cuemu_block_at(pointer(address));
    struct cudaPointerAttributes it;
    TRY((CUresult)cudaPointerGetAttributes(&it, pointer(address)));
#define GIVE(type, expression) \
  return *(type *)value = (expression), CUDA_SUCCESS // NOLINT(*-macro-parentheses)
    switch (attribute) {
    case CU_POINTER_ATTRIBUTE_CONTEXT:
        return cuCtxGetCurrent(value);
    case CU_POINTER_ATTRIBUTE_MEMORY_TYPE:
        GIVE(unsigned, it.type == cudaMemoryTypeManaged ? cudaMemoryTypeDevice : it.type);
    case CU_POINTER_ATTRIBUTE_DEVICE_POINTER:
        GIVE(void *, it.devicePointer);
    case CU_POINTER_ATTRIBUTE_HOST_POINTER:
        GIVE(void *, it.hostPointer);
    case CU_POINTER_ATTRIBUTE_IS_MANAGED:
        GIVE(unsigned, it.type == cudaMemoryTypeManaged);
    case CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL:
        GIVE(int, it.device);
    case CU_POINTER_ATTRIBUTE_BUFFER_ID:
        GIVE(unsigned long long, block.serial);
    case CU_POINTER_ATTRIBUTE_RANGE_START_ADDR:
        GIVE(void *, block.start);
    case CU_POINTER_ATTRIBUTE_RANGE_SIZE:
        GIVE(size_t, block.size);
    default:
        return (CUresult)cuemu_refuse("this attribute of a pointer");
    }
}

CUresult cuPointerGetAttribute(void *value, CUpointer_attribute attribute, CUdeviceptr address)
{
    ENTER(check_started());
    REQUIRE(value && cuemu_block_at(pointer(address)).start, CUDA_ERROR_INVALID_VALUE);
    return get_attribute(value, attribute, address);
}

CUresult cuPointerGetAttributes(unsigned count, CUpointer_attribute *attributes, void **values,
                                CUdeviceptr address)
{
    ENTER(check_started());
    REQUIRE(count && attributes && values, CUDA_ERROR_INVALID_VALUE);
    for (unsigned i = 0; i < count; ++i)
        TRY(get_attribute(values[i], attributes[i], address));
    return CUDA_SUCCESS;
}

#define COPY(name, async_name, to_type, from_type, kind)                                       \
  AS_RUNTIME(name(to_type to, from_type from, size_t size),                                    \
             cudaMemcpy(pointer((CUdeviceptr)to), pointer((CUdeviceptr)from), size, kind))     \
  AS_RUNTIME(async_name(to_type to, from_type from, size_t size, CUstream stream),             \
             cudaMemcpyAsync(pointer((CUdeviceptr)to), pointer((CUdeviceptr)from), size, kind, \
                             stream))

COPY(cuMemcpy, cuMemcpyAsync, CUdeviceptr, CUdeviceptr, cudaMemcpyDefault)
COPY(cuMemcpyHtoD, cuMemcpyHtoDAsync, CUdeviceptr, const void *, cudaMemcpyHostToDevice)
COPY(cuMemcpyDtoH, cuMemcpyDtoHAsync, void *, CUdeviceptr, cudaMemcpyDeviceToHost)
COPY(cuMemcpyDtoD, cuMemcpyDtoDAsync, CUdeviceptr, CUdeviceptr, cudaMemcpyDeviceToDevice)

static size_t element_size(CUarray array)
{
    struct cudaChannelFormatDesc it = { .x = 8 };
    if (array)
        cudaGetChannelDesc(&it, (cudaArray_t)array);
    return (size_t)(it.x + it.y + it.z + it.w) / 8;
}

// The runtime counts an array's columns in elements, and the driver in bytes.
#define SIDE(side)                                                                         \
  if (it->side##MemoryType == CU_MEMORYTYPE_ARRAY)                                         \
    copy.side##Array = (cudaArray_t)it->side##Array;                                       \
  else                                                                                     \
    copy.side##Ptr = (struct cudaPitchedPtr){                                              \
        it->side##MemoryType == CU_MEMORYTYPE_HOST ? (void *)it->side##Host                \
                                                   : pointer(it->side##Device),            \
        it->side##Pitch ? it->side##Pitch : it->side##XInBytes + it->WidthInBytes, 0,      \
        it->side##Height ? it->side##Height : it->side##Y + it->Height                     \
    };                                                                                     \
  copy.side##Pos = (struct cudaPos)                                                        \
  {                                                                                        \
    it->side##XInBytes / element_size((CUarray)copy.side##Array), it->side##Y, it->side##Z \
  }

// With no stream it waits.
static cudaError_t copy_3d(const CUDA_MEMCPY3D *it, const CUstream *stream)
{
    struct cudaMemcpy3DParms copy = { .kind = cudaMemcpyDefault };
    REQUIRE(it, cudaErrorInvalidValue);
    SIDE(src);
    SIDE(dst);
    const size_t element = element_size((CUarray)(copy.srcArray ? copy.srcArray : copy.dstArray));
    copy.extent = (struct cudaExtent){ it->WidthInBytes / element, it->Height, it->Depth };
    return stream ? cudaMemcpy3DAsync(&copy, *stream) : cudaMemcpy3D(&copy);
}

static cudaError_t copy_2d(const CUDA_MEMCPY2D *it, const CUstream *stream)
{
#define SAME(field) .field = it->field
#define SAME_SIDE(side)                                                          \
  SAME(side##XInBytes), SAME(side##Y), SAME(side##MemoryType), SAME(side##Host), \
          SAME(side##Device), SAME(side##Array), SAME(side##Pitch)
    REQUIRE(it, cudaErrorInvalidValue);
    return copy_3d(&(CUDA_MEMCPY3D){ SAME_SIDE(src), SAME_SIDE(dst), SAME(WidthInBytes),
                                     SAME(Height), .Depth = 1 },
                   stream);
}

AS_RUNTIME(cuMemcpy2D(const CUDA_MEMCPY2D *copy), copy_2d(copy, NULL))
AS_RUNTIME(cuMemcpy2DUnaligned(const CUDA_MEMCPY2D *copy), copy_2d(copy, NULL))
AS_RUNTIME(cuMemcpy2DAsync(const CUDA_MEMCPY2D *copy, CUstream stream), copy_2d(copy, &stream))
AS_RUNTIME(cuMemcpy3D(const CUDA_MEMCPY3D *copy), copy_3d(copy, NULL))
AS_RUNTIME(cuMemcpy3DAsync(const CUDA_MEMCPY3D *copy, CUstream stream), copy_3d(copy, &stream))

// The runtime fills with bytes only.
struct fill
{
    char *start;
    size_t pitch, width, height, element;
    unsigned value;
};

static void run_fill(void *arguments)
{
    const struct fill *it = arguments;
    for (size_t y = 0; y < it->height; ++y) {
        char *row = it->start + y * it->pitch;
        for (size_t x = 0; x < it->width; ++x)
            memcpy(row + x * it->element, &it->value, it->element);
        cuemu_library_wrote(row, it->width * it->element);
    }
}

static cudaError_t fill(struct fill it, const CUstream *stream)
{
    REQUIRE(it.width && it.height, cudaSuccess);
    const size_t size = (it.height - 1) * it.pitch + it.width * it.element;
    const struct cuemu_block block = cuemu_block_at(it.start);
    struct cudaPointerAttributes attributes;
    cuemu_library_uses(it.start, size);
    REQUIRE(block.start && size <= block.size - (size_t)(it.start - (char *)block.start)
                    && ((size_t)it.start | it.pitch) % it.element == 0
                    && (it.height == 1 || it.pitch >= it.width * it.element),
            cudaErrorInvalidValue);
    TRY(cudaPointerGetAttributes(&attributes, it.start));
    TRY(cuemu_library_launch(stream ? *stream : NULL, run_fill, &it, sizeof it));
    return stream || attributes.type == cudaMemoryTypeDevice ? cudaSuccess
                                                             : cudaStreamSynchronize(NULL);
}

#define ROWS(pitch, width, height)                         \
  (struct fill)                                            \
  {                                                        \
    pointer(to), pitch, width, height, sizeof value, value \
  }
#define FILLS(bits, type)                                                                       \
  AS_RUNTIME(cuMemsetD##bits(CUdeviceptr to, type value, size_t count),                         \
             fill(ROWS(0, count, 1), NULL))                                                     \
  AS_RUNTIME(cuMemsetD##bits##Async(CUdeviceptr to, type value, size_t count, CUstream stream), \
             fill(ROWS(0, count, 1), &stream))                                                  \
  AS_RUNTIME(cuMemsetD2D##bits(CUdeviceptr to, size_t pitch, type value, size_t width,          \
                               size_t height),                                                  \
             fill(ROWS(pitch, width, height), NULL))                                            \
  AS_RUNTIME(cuMemsetD2D##bits##Async(CUdeviceptr to, size_t pitch, type value, size_t width,   \
                                      size_t height, CUstream stream),                          \
             fill(ROWS(pitch, width, height), &stream))

FILLS(8, unsigned char)
FILLS(16, unsigned short)
FILLS(32, unsigned)
