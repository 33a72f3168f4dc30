// Results that need no GPU to be known. It prints those that are wrong.

#include "buffer.h"

#include <cuda.h>
#include <cufft.h>

#include <cmath>

static int failures;
#define EXPECT(...) ((__VA_ARGS__) || (std::printf("wrong: %s\n", #__VA_ARGS__), ++failures))

// Enough sizes to outnumber the plans that are kept, and one that is shared among threads.
static void checkTransformsComeBack()
{
    for (int i = 0; i <= 40; ++i) {
        const int n = i == 40 ? 3 << 17 : 2 + i % 35;
        Buffer<float> signal(n), spectrum(n + 2), result(n);
        cufftHandle there = 0, home = 0;
        cufftPlan1d(&there, n, CUFFT_R2C, 1);
        cufftPlan1d(&home, n, CUFFT_C2R, 1);
        cufftExecR2C(there, signal.at(), spectrum.at<cufftComplex>());
        cufftExecC2R(home, spectrum.at<cufftComplex>(), result.at());
        EXPECT(cufftDestroy(there) == CUFFT_SUCCESS && cufftDestroy(home) == CUFFT_SUCCESS);
        EXPECT(std::abs(result.digest() / n - signal.digest()) < 0.01);
    }
}

static void checkArraysAreTheRuntimes()
{
    const CUDA_ARRAY_DESCRIPTOR wanted = { 3, 2, CU_AD_FORMAT_SIGNED_INT16, 2 };
    CUDA_ARRAY_DESCRIPTOR given = {};
    short in[2][4] = { { 1, 2, 3, 4 }, { 5, 6, 7, 8 } }, out[2] = {};
    CUDA_MEMCPY2D copy = {};
    EXPECT(cuArrayCreate(&copy.dstArray, &wanted) == CUDA_SUCCESS);
    cuArrayGetDescriptor(&given, copy.dstArray);
    EXPECT(given.Width == 3 && given.Format == wanted.Format && given.NumChannels == 2);
    copy.srcMemoryType = CU_MEMORYTYPE_HOST, copy.srcHost = in, copy.srcPitch = sizeof *in;
    copy.dstMemoryType = CU_MEMORYTYPE_ARRAY, copy.dstXInBytes = 4;
    copy.WidthInBytes = sizeof *in, copy.Height = 2;
    EXPECT(cuMemcpy2D(&copy) == CUDA_SUCCESS);
    cudaMemcpy2DFromArray(out, 4, cudaArray_t(copy.dstArray), 8, 1, 4, 1, cudaMemcpyDefault);
    EXPECT(out[0] == 7 && out[1] == 8);
    EXPECT(cuArrayDestroy(copy.dstArray) == CUDA_SUCCESS);
}

int main()
{
    checkTransformsComeBack();
    checkArraysAreTheRuntimes();
    return failures != 0;
}
