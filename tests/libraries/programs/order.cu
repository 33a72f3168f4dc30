// Library calls return at once, take their turn in a stream, and can be captured and replayed.

#include "buffer.h"

#include <cublas_v2.h>
#include <cufft.h>
#include <curand.h>

enum { Count = 64 };

__global__ void await(const volatile int *gate, float *values)
{
    while (!*gate) { }
    for (int i = 0; i < 2 * Count; ++i)
        values[i] = -1;
}

__global__ void pick(const float *spectrum, const float *norm, float *picked)
{
    *picked = spectrum[0] + spectrum[5] + *norm;
}

int main()
{
    cudaStream_t stream;
    cublasHandle_t blas;
    cufftHandle plan;
    curandGenerator_t generator;
    float *values, *spectrum, *norm, *picked;
    int *gate;
    cudaMalloc(&values, 2 * Count * sizeof *values);
    cudaMalloc(&spectrum, 2 * Count * sizeof *spectrum);
    cudaMalloc(&norm, sizeof *norm);
    cudaMallocHost(&picked, sizeof *picked);
    cudaMallocHost(&gate, sizeof *gate);
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    cublasCreate(&blas);
    cublasSetStream(blas, stream);
    cufftPlan1d(&plan, Count, CUFFT_C2C, 1);
    cufftSetStream(plan, stream);
    curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);
    curandSetStream(generator, stream);

    float factor = 0;
    const auto submit = [&] {
        int status = curandGenerateUniform(generator, values, 2 * Count);
        factor = 3;
        cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_HOST);
        status += cublasSscal(blas, 2 * Count, &factor, values, 1);
        factor = 100; // too late to count
        status += cufftExecC2C(plan, reinterpret_cast<cufftComplex *>(values),
                               reinterpret_cast<cufftComplex *>(spectrum), CUFFT_FORWARD);
        cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE);
        status += cublasSnrm2(blas, 2 * Count, spectrum, 1, norm);
        pick<<<1, 1, 0, stream>>>(spectrum, norm, picked);
        return status;
    };
    const auto finish = [&](const char *label) {
        const int status = cudaStreamSynchronize(stream);
        std::printf("%s: %d %.2f\n", label, status, *picked);
    };

    // A GPU loads a library's kernels when they are first used, and waits to do so.
    SHOW(submit());
    finish("first");

    *gate = 0;
    await<<<1, 1, 0, stream>>>(gate, values);
    SHOW(submit());
    SHOW(cudaStreamQuery(stream));
    *static_cast<volatile int *>(gate) = 1;
    finish("behind a kernel that waits");

    cudaGraph_t graph;
    cudaGraphExec_t executable;
    SHOW(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    SHOW(submit());
    SHOW(cudaStreamEndCapture(stream, &graph));
    finish("captured, and not run");
    SHOW(cudaGraphInstantiateWithFlags(&executable, graph, 0));
    cudaGraphLaunch(executable, stream);
    finish("launched");
    const float before = *picked;
    SHOW(cudaGraphLaunch(executable, stream));
    SHOW(cudaStreamSynchronize(stream));
    SHOW(*picked != before);
    SHOW(curandDestroyGenerator(generator) + cufftDestroy(plan) + cublasDestroy(blas));
}
