// The calls that take their types as arguments, where all of those are one of the four.

#include "handle.h"
#include "support.h"

static cublasStatus_t refuse_types(void)
{
    SPARE_LAST_ERROR();
    cuemu_refuse("a cuBLAS call in mixed or half precision, or on integers,");
    return CUBLAS_STATUS_NOT_SUPPORTED;
}

#define BY_TYPE(are_alike, type, S, D, C, Z, ...) \
  REQUIRE(are_alike, refuse_types());             \
  return (type) == CUDA_R_32F    ? S(__VA_ARGS__) \
          : (type) == CUDA_R_64F ? D(__VA_ARGS__) \
          : (type) == CUDA_C_32F ? C(__VA_ARGS__) \
          : (type) == CUDA_C_64F ? Z(__VA_ARGS__) \
                                 : refuse_types()
#define IN_TYPE(are_alike, type, name, ...) \
  BY_TYPE(are_alike, type, cublasS##name, cublasD##name, cublasC##name, cublasZ##name, __VA_ARGS__)

static bool fit(cudaDataType a, cudaDataType b, cudaDataType c, cublasComputeType_t computation)
{
    const bool is_double = a == CUDA_R_64F || a == CUDA_C_64F;
    const bool wants_double =
            computation == CUBLAS_COMPUTE_64F || computation == CUBLAS_COMPUTE_64F_PEDANTIC;
    const bool wants_single = computation == CUBLAS_COMPUTE_32F
            || computation == CUBLAS_COMPUTE_32F_PEDANTIC
            || (computation >= CUBLAS_COMPUTE_32F_FAST_16F
                && computation <= CUBLAS_COMPUTE_32F_FAST_TF32);
    return a == b && a == c && (is_double ? wants_double : wants_single);
}

cublasStatus_t cublasGemmEx(cublasHandle_t handle, cublasOperation_t transa,
                            cublasOperation_t transb, int m, int n, int k, const void *alpha,
                            const void *a, cudaDataType a_type, int lda, const void *b,
                            cudaDataType b_type, int ldb, const void *beta, void *c,
                            cudaDataType c_type, int ldc, cublasComputeType_t computation,
                            cublasGemmAlgo_t algorithm)
{
    (void)algorithm;
    IN_TYPE(fit(a_type, b_type, c_type, computation), a_type, gemm, handle, transa, transb, m, n, k,
            alpha, a, lda, b, ldb, beta, c, ldc);
}

cublasStatus_t cublasSgemmEx(cublasHandle_t handle, cublasOperation_t transa,
                             cublasOperation_t transb, int m, int n, int k, const float *alpha,
                             const void *a, cudaDataType a_type, int lda, const void *b,
                             cudaDataType b_type, int ldb, const float *beta, void *c,
                             cudaDataType c_type, int ldc)
{
    REQUIRE(a_type == CUDA_R_32F, refuse_types());
    return cublasGemmEx(handle, transa, transb, m, n, k, alpha, a, a_type, lda, b, b_type, ldb,
                        beta, c, c_type, ldc, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
}

cublasStatus_t cublasGemmBatchedEx(cublasHandle_t handle, cublasOperation_t transa,
                                   cublasOperation_t transb, int m, int n, int k, const void *alpha,
                                   const void *const a[], cudaDataType a_type, int lda,
                                   const void *const b[], cudaDataType b_type, int ldb,
                                   const void *beta, void *const c[], cudaDataType c_type, int ldc,
                                   int batch, cublasComputeType_t computation,
                                   cublasGemmAlgo_t algorithm)
{
    (void)algorithm;
    IN_TYPE(fit(a_type, b_type, c_type, computation), a_type, gemmBatched, handle, transa, transb,
            m, n, k, alpha, (const void *)a, lda, (const void *)b, ldb, beta, (const void *)c, ldc,
            batch);
}

cublasStatus_t cublasGemmStridedBatchedEx(
        cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n,
        int k, const void *alpha, const void *a, cudaDataType a_type, int lda, long long a_stride,
        const void *b, cudaDataType b_type, int ldb, long long b_stride, const void *beta, void *c,
        cudaDataType c_type, int ldc, long long c_stride, int batch,
        cublasComputeType_t computation, cublasGemmAlgo_t algorithm)
{
    (void)algorithm;
    IN_TYPE(fit(a_type, b_type, c_type, computation), a_type, gemmStridedBatched, handle, transa,
            transb, m, n, k, alpha, a, lda, a_stride, b, ldb, b_stride, beta, c, ldc, c_stride,
            batch);
}

cublasStatus_t cublasAxpyEx(cublasHandle_t handle, int n, const void *alpha,
                            cudaDataType alpha_type, const void *x, cudaDataType type, int incx,
                            void *y, cudaDataType y_type, int incy, cudaDataType execution)
{
    IN_TYPE(alpha_type == type && y_type == type && execution == type, type, axpy, handle, n, alpha,
            x, incx, y, incy);
}

cublasStatus_t cublasScalEx(cublasHandle_t handle, int n, const void *alpha,
                            cudaDataType alpha_type, void *x, cudaDataType type, int incx,
                            cudaDataType execution)
{
    IN_TYPE(alpha_type == type && execution == type, type, scal, handle, n, alpha, x, incx);
}

cublasStatus_t cublasDotEx(cublasHandle_t handle, int n, const void *x, cudaDataType type, int incx,
                           const void *y, cudaDataType y_type, int incy, void *result,
                           cudaDataType result_type, cudaDataType execution)
{
    BY_TYPE(y_type == type && result_type == type && execution == type, type, cublasSdot,
            cublasDdot, cublasCdotu, cublasZdotu, handle, n, x, incx, y, incy, result);
}

cublasStatus_t cublasNrm2Ex(cublasHandle_t handle, int n, const void *x, cudaDataType type,
                            int incx, void *result, cudaDataType result_type,
                            cudaDataType execution)
{
    const cudaDataType real = type == CUDA_C_32F ? CUDA_R_32F
            : type == CUDA_C_64F                 ? CUDA_R_64F
                                                 : type;
    BY_TYPE(result_type == real && (execution == real || execution == type), type, cublasSnrm2,
            cublasDnrm2, cublasScnrm2, cublasDznrm2, handle, n, x, incx, result);
}
