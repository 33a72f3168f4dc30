// NaNs, zero factors, long sums, and memory that is not the device's.

#include "../../runtime/probes/probe.h"

#include <cublas_v2.h>

#include <algorithm>
#include <cmath>
#include <vector>

static cublasHandle_t blas;
static float *x, *y, *c;
static const float zero[2] = { 0, 0 }, one[2] = { 1, 0 }, two[2] = { 2, 0 };
static const cublasOperation_t N = CUBLAS_OP_N;

template<class T, class Real>
static T *as(Real *values)
{
    return reinterpret_cast<T *>(values);
}

static void prepare()
{
    cudaDeviceSynchronize();
    const float special[] = { NAN, INFINITY, 3, 4, 5, 6, 7, 8 },
                plain[] = { 1, 2, 3, 4, 5, 6, 7, 8 };
    std::copy_n(special, 8, x);
    std::copy_n(plain, 8, y);
    std::copy_n(plain, 8, c);
}

static void show(const char *call, int status, const float *values)
{
    cudaDeviceSynchronize();
    std::printf("%s: %d,", call, status);
    for (int i = 0; i < 4; ++i)
        std::isnan(values[i]) ? std::printf(" nan") : std::printf(" %g", values[i] + 0.0);
    std::printf("\n");
}

// x begins with a NaN and an infinity.
#define GIVES(values, ...) (prepare(), show(#__VA_ARGS__, __VA_ARGS__, values))

static void checkZeroFactors()
{
    GIVES(x, cublasSscal(blas, 4, zero, x, 1));
    GIVES(x, cublasCscal(blas, 2, as<const cuComplex>(zero), as<cuComplex>(x), 1));
    GIVES(x, cublasCsscal(blas, 2, zero, as<cuComplex>(x), 1));
    GIVES(y, cublasSaxpy(blas, 4, zero, x, 1, y, 1));
    GIVES(c, cublasSgemv(blas, N, 2, 2, zero, x, 2, y, 1, two, c, 1));
    GIVES(x, cublasSgemv(blas, N, 2, 2, one, c, 2, y, 1, zero, x, 1));
    GIVES(c, cublasSger(blas, 2, 2, zero, x, 1, y, 1, c, 2));
    GIVES(c, cublasSgemm(blas, N, N, 2, 2, 2, zero, x, 2, y, 2, two, c, 2));
    GIVES(x, cublasSgemm(blas, N, N, 2, 2, 2, one, c, 2, y, 2, zero, x, 2));
    GIVES(x, cublasSgemm(blas, N, N, 2, 2, 2, zero, c, 2, y, 2, zero, x, 2));
    GIVES(c, cublasSgemm(blas, N, N, 2, 2, 2, zero, nullptr, 2, nullptr, 2, two, c, 2));
    GIVES(c, cublasSgemm(blas, N, N, 2, 2, 0, one, nullptr, 2, nullptr, 2, two, c, 2));
    GIVES(c,
          cublasSgemmStridedBatched(blas, N, N, 2, 2, 2, zero, x, 2, 0, y, 2, 0, two, c, 2, 0, 1));
    GIVES(c, cublasSgeam(blas, N, N, 2, 2, zero, x, 2, two, y, 2, c, 2));
}

static void checkPositions()
{
    const std::vector<float> vectors[] = { { NAN, 2, 9, 4 },
                                           { 1, 9, NAN, 4 },
                                           { 5, 2, 9, NAN },
                                           { NAN, NAN, NAN, NAN },
                                           { 0, 0, 0, 0 },
                                           { NAN, 0, 0, 0 },
                                           { NAN, 1, INFINITY, -INFINITY },
                                           { 3, -3, 1, 5 } };
    for (const auto &values : vectors) {
        int at[6] = {};
        std::copy_n(values.data(), 4, x);
        std::copy_n(values.data(), 4, as<double>(y));
        cublasIsamax(blas, 4, x, 1, &at[0]);
        cublasIsamin(blas, 4, x, 1, &at[1]);
        cublasIdamax(blas, 4, as<double>(y), 1, &at[2]);
        cublasIdamin(blas, 4, as<double>(y), 1, &at[3]);
        cublasIcamax(blas, 2, as<cuComplex>(x), 1, &at[4]);
        cublasIcamin(blas, 2, as<cuComplex>(x), 1, &at[5]);
        std::printf("largest and least of %g %g %g %g: %d %d, %d %d, %d %d\n", x[0], x[1], x[2],
                    x[3], at[0], at[1], at[2], at[3], at[4], at[5]);
    }
}

static void checkLongSums()
{
    const int n = 1 << 22;
    const std::vector<float> values(n, 0.3F);
    const double value = values[0], square = value * value;
    float *many = deviceZeros<float>(n), sum[2] = {};
    cudaMemcpy(many, values.data(), n * sizeof *many, cudaMemcpyHostToDevice);
    const auto isClose = [](const char *name, const float *result, double exact) {
        cudaDeviceSynchronize();
        std::printf("%s is close: %d\n", name, std::fabs(*result / exact - 1) < 5e-5);
    };
    isClose("asum", (cublasSasum(blas, n, many, 1, sum), sum), value * n);
    isClose("strided asum", (cublasSasum(blas, n / 2, many, 2, sum), sum), value * n / 2);
    isClose("dot", (cublasSdot(blas, n, many, 1, many, 1, sum), sum), square * n);
    isClose("backward dot", (cublasSdot(blas, n / 2, many, -2, many, 1, sum), sum), square * n / 2);
    isClose("nrm2", (cublasSnrm2(blas, n, many, 1, sum), sum), std::sqrt(square * n));
    isClose("dotc",
            (cublasCdotc(blas, n / 2, as<cuComplex>(many), 1, as<cuComplex>(many), 1,
                         as<cuComplex>(sum)),
             sum),
            square * n);
    isClose("gemv", (cublasSgemv(blas, N, 2, n / 2, one, many, 2, many, 1, zero, c, 1), c),
            square * n / 2);
    isClose("transposed gemv",
            (cublasSgemv(blas, CUBLAS_OP_T, n / 2, 2, one, many, n / 2, many, 1, zero, c, 1), c),
            square * n / 2);
    isClose("gemm",
            (cublasSgemm(blas, N, N, 2, 2, n / 2, one, many, 2, many, n / 2, zero, c, 2), c),
            square * n / 2);
}

static void start()
{
    cublasCreate(&blas);
    x = managedZeros<float>(64);
    y = managedZeros<float>(64);
    c = managedZeros<float>(64);
}

template<class Call>
static void misuse(const char *title, Call call)
{
    isolated(title, [=] {
        start();
        std::printf("%d\n", call());
        STATUS(cudaDeviceSynchronize());
    });
}

int main()
{
    isolated("values", [] {
        start();
        checkZeroFactors();
        checkPositions();
        checkLongSums();
    });
    static float plain[4];
    misuse("a plain vector", [] { return cublasSscal(blas, 4, two, plain, 1); });
    misuse("a plain vector, and a result", [] { return cublasSasum(blas, 4, plain, 1, plain); });
    misuse("a plain matrix",
           [] { return cublasSgemm(blas, N, N, 2, 2, 2, one, plain, 2, y, 2, zero, c, 2); });
    misuse("no vector", [] { return cublasSaxpy(blas, 4, two, nullptr, 1, y, 1); });
    misuse("a plain factor in device mode", [] {
        cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE);
        return cublasSscal(blas, 4, two, x, 1);
    });
    misuse("a factor on the device in host mode",
           [] { return cublasSscal(blas, 4, deviceZeros<float>(1), x, 1); });
    misuse("a result on the device in host mode",
           [] { return cublasSasum(blas, 4, x, 1, deviceZeros<float>(1)); });
    misuse("a plain list of matrices", [] {
        return cublasSgemmBatched(blas, N, N, 2, 2, 2, one, &x, 2, &y, 2, zero, &c, 2, 1);
    });
    isolated("no device", [] {
        setenv("CUDA_VISIBLE_DEVICES", "", 1);
        NUMBER(cublasCreate(&blas));
    });
}
