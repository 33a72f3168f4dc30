// cuBLAS's handles, and its helpers for copies.

#include "handle.h"

#include "support.h"

cublasStatus_t cublasCreate(cublasHandle_t *handle)
{
    SPARE_LAST_ERROR();
    REQUIRE(handle, CUBLAS_STATUS_INVALID_VALUE);
    REQUIRE(cudaFree(NULL) == cudaSuccess, CUBLAS_STATUS_NOT_INITIALIZED);
    *handle = calloc(1, sizeof **handle);
    return *handle ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_ALLOC_FAILED;
}

// Programs rely on the wait, which the manual promises.
cublasStatus_t cublasDestroy(cublasHandle_t handle)
{
    SPARE_LAST_ERROR();
    REQUIRE(handle, CUBLAS_STATUS_NOT_INITIALIZED);
    cudaDeviceSynchronize();
    free(handle);
    return CUBLAS_STATUS_SUCCESS;
}

#define SETTING(setter, getter, field, is_valid)                                 \
  cublasStatus_t setter(cublasHandle_t handle, __typeof__(handle->field) value)  \
  {                                                                              \
    REQUIRE(handle, CUBLAS_STATUS_NOT_INITIALIZED);                              \
    REQUIRE(is_valid, CUBLAS_STATUS_INVALID_VALUE);                              \
    handle->field = value;                                                       \
    return CUBLAS_STATUS_SUCCESS;                                                \
  }                                                                              \
  cublasStatus_t getter(cublasHandle_t handle, __typeof__(handle->field) *value) \
  {                                                                              \
    REQUIRE(handle, CUBLAS_STATUS_NOT_INITIALIZED);                              \
    REQUIRE(value, CUBLAS_STATUS_INVALID_VALUE);                                 \
    *value = handle->field;                                                      \
    return CUBLAS_STATUS_SUCCESS;                                                \
  }

SETTING(cublasSetStream, cublasGetStream, stream, true)
SETTING(cublasSetPointerMode, cublasGetPointerMode, pointer_mode,
        value <= CUBLAS_POINTER_MODE_DEVICE)
SETTING(cublasSetAtomicsMode, cublasGetAtomicsMode, atomics_mode, value <= CUBLAS_ATOMICS_ALLOWED)
SETTING(cublasSetMathMode, cublasGetMathMode, math_mode,
        value < 2 * CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION)
SETTING(cublasSetSmCountTarget, cublasGetSmCountTarget, multiprocessors, value >= 0)

cublasStatus_t cublasSetWorkspace(cublasHandle_t handle, void *workspace, size_t size)
{
    (void)workspace, (void)size;
    return handle ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_NOT_INITIALIZED;
}

cublasStatus_t cublasGetVersion(cublasHandle_t handle, int *version)
{
    (void)handle;
    REQUIRE(version, CUBLAS_STATUS_INVALID_VALUE);
    *version = CUBLAS_VERSION;
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasGetProperty(libraryPropertyType part, int *value)
{
    return give_version(part, value, CUBLAS_VER_MAJOR, CUBLAS_VER_MINOR, CUBLAS_VER_PATCH)
            ? CUBLAS_STATUS_SUCCESS
            : CUBLAS_STATUS_INVALID_VALUE;
}

size_t cublasGetCudartVersion(void)
{
    return CUDART_VERSION;
}

#define STATUS(name, text) [CUBLAS_STATUS_##name] = { "CUBLAS_STATUS_" #name, text }
static const char *const statuses[][2] = {
    STATUS(SUCCESS, "success"),
    STATUS(NOT_INITIALIZED, "the library was not initialized"),
    STATUS(ALLOC_FAILED, "the resource allocation failed"),
    STATUS(INVALID_VALUE, "an unsupported value or parameter was passed to the function"),
    STATUS(ARCH_MISMATCH, "the function requires an architectural feature absent from the device"),
    STATUS(MAPPING_ERROR, "an access to GPU memory space failed"),
    STATUS(EXECUTION_FAILED, "the function failed to launch on the GPU"),
    STATUS(INTERNAL_ERROR, "an internal operation failed"),
    STATUS(NOT_SUPPORTED, "the requested functionality is not supported"),
    STATUS(LICENSE_ERROR, "the license check failed"),
};

static const char *describe(cublasStatus_t status, int column)
{
    return status < COUNT_OF(statuses) && *statuses[status] ? statuses[status][column]
                                                            : "unrecognized status";
}

const char *cublasGetStatusName(cublasStatus_t status)
{
    return describe(status, 0);
}

const char *cublasGetStatusString(cublasStatus_t status)
{
    return describe(status, 1);
}

// With no stream it waits.
static cublasStatus_t copy(int64_t rows, int64_t columns, int64_t size, const void *from,
                           int64_t from_step, void *to, int64_t to_step, const cudaStream_t *stream)
{
    SPARE_LAST_ERROR();
    REQUIRE(rows >= 0 && columns >= 0 && size > 0 && from_step > 0 && to_step > 0,
            CUBLAS_STATUS_INVALID_VALUE);
    REQUIRE(rows && columns, CUBLAS_STATUS_SUCCESS);
    const bool is_dense = columns == 1 || (from_step == rows && to_step == rows);
    const size_t width = (size_t)(rows * size * (is_dense ? columns : 1));
    const size_t height = is_dense ? 1 : (size_t)columns;
    const size_t to_pitch = is_dense ? width : (size_t)(to_step * size);
    const size_t pitch = is_dense ? width : (size_t)(from_step * size);
    const cudaError_t error = stream
            ? cudaMemcpy2DAsync(to, to_pitch, from, pitch, width, height, cudaMemcpyDefault,
                                *stream)
            : cudaMemcpy2D(to, to_pitch, from, pitch, width, height, cudaMemcpyDefault);
    return error ? CUBLAS_STATUS_MAPPING_ERROR : CUBLAS_STATUS_SUCCESS;
}

#define COPIES(name, index, waits, queues, shape, ...)                                             \
  cublasStatus_t name##waits(__VA_ARGS__, index size, const void *from, index from_step, void *to, \
                             index to_step)                                                        \
  {                                                                                                \
    return copy(shape, size, from, from_step, to, to_step, NULL);                                  \
  }                                                                                                \
  cublasStatus_t name##queues(__VA_ARGS__, index size, const void *from, index from_step,          \
                              void *to, index to_step, cudaStream_t stream)                        \
  {                                                                                                \
    return copy(shape, size, from, from_step, to, to_step, &stream);                               \
  }
#define ONE_ROW 1, count
#define RECTANGLE rows, columns
#define ALL_COPIES(index, waits, queues)                                              \
  COPIES(cublasSetVector, index, waits, queues, ONE_ROW, index count)                 \
  COPIES(cublasGetVector, index, waits, queues, ONE_ROW, index count)                 \
  COPIES(cublasSetMatrix, index, waits, queues, RECTANGLE, index rows, index columns) \
  COPIES(cublasGetMatrix, index, waits, queues, RECTANGLE, index rows, index columns)

ALL_COPIES(int, , Async)
ALL_COPIES(int64_t, _64, Async_64)
