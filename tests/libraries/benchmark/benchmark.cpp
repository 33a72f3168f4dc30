#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <cufft.h>
#include <fftw3.h>

#include <algorithm>
#include <chrono>
#include <cstdio>

extern "C" void sgemm_(const char *, const char *, const int *, const int *, const int *,
                       const float *, const float *, const int *, const float *, const int *,
                       const float *, float *, const int *);

template<class Work>
static double milliseconds(Work work)
{
    const auto start = std::chrono::steady_clock::now();
    work();
    cudaDeviceSynchronize();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
            .count();
}

// The two take turns, and the best of each counts.
template<class Emulated, class Direct>
static void compare(const char *name, Emulated emulated, Direct direct)
{
    double ours = 1e9, theirs = 1e9;
    for (int i = 0; i < 30; ++i) {
        ours = std::min(ours, milliseconds(emulated));
        theirs = std::min(theirs, milliseconds(direct));
    }
    std::printf("%-40s %7.2f ms, direct %7.2f ms: %.2f\n", name, ours, theirs, ours / theirs);
}

int main()
{
    const int side = 1024, count = side * side;
    const float one = 1, zero = 0;
    float *in = nullptr, *out = nullptr;
    cudaMallocManaged(&in, 2 * count * sizeof *in);
    cudaMallocManaged(&out, 2 * count * sizeof *out);
    const auto fill = [&] {
        std::generate_n(in, 2 * count, [i = 0]() mutable { return float(++i % 7); });
    };

    cublasHandle_t blas = nullptr;
    cublasCreate(&blas);
    fill();
    compare(
            "1024 x 1024 product",
            [&] {
                cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, side, side, side, &one, in, side,
                            in + count, side, &zero, out, side);
            },
            [&] {
                sgemm_("N", "N", &side, &side, &side, &one, in, &side, in + count, &side, &zero,
                       out, &side);
            });

    // The emulator plans first, so it does not profit from what FFTW learns by measuring.
    cufftHandle ours = 0;
    cufftPlan1d(&ours, count, CUFFT_C2C, 1);
    for (const unsigned effort : { FFTW_ESTIMATE, FFTW_MEASURE }) {
        fftwf_plan theirs =
                fftwf_plan_dft_1d(count, reinterpret_cast<fftwf_complex *>(in),
                                  reinterpret_cast<fftwf_complex *>(out), FFTW_FORWARD, effort);
        fill();
        compare(
                effort == FFTW_ESTIMATE ? "2^20 transform, FFTW_ESTIMATE"
                                        : "2^20 transform, FFTW_MEASURE",
                [&] {
                    cufftExecC2C(ours, reinterpret_cast<cufftComplex *>(in),
                                 reinterpret_cast<cufftComplex *>(out), CUFFT_FORWARD);
                },
                [&] { fftwf_execute(theirs); });
        fftwf_destroy_plan(theirs);
    }
}
