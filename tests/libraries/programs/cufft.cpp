// Each kind of transform in each layout, and the errors of bad plans and calls.

#include "buffer.h"

#include <cufftXt.h>

#include <cmath>

struct Layout
{
    const char *name;
    std::vector<int> n;
    int batch;
    std::vector<int> realEmbed, complexEmbed; // a complex transform has the first on its input
    int realStride, realDistance, complexStride, complexDistance;
    bool fitsInPlace;
};

// Forwards and back, since the way back from complex to real needs a symmetric spectrum.
template<class Real>
static void check(const Layout &layout, cufftType forward, cufftType back, bool isInPlace)
{
    Layout it = layout;
    Buffer<Real> first(4000), second(4000), third(4000);
    Buffer<Real> &spectrum = isInPlace ? first : second, &result = isInPlace ? first : third;
    int *realEmbed = it.realEmbed.empty() ? nullptr : it.realEmbed.data();
    int *complexEmbed = it.complexEmbed.empty() ? nullptr : it.complexEmbed.data();
    const int rank = int(it.n.size());
    cufftHandle there = 0, home = 0;
    int status =
            cufftPlanMany(&there, rank, it.n.data(), realEmbed, it.realStride, it.realDistance,
                          complexEmbed, it.complexStride, it.complexDistance, forward, it.batch);
    status += cufftPlanMany(&home, rank, it.n.data(), complexEmbed, it.complexStride,
                            it.complexDistance, realEmbed, it.realStride, it.realDistance, back,
                            it.batch);
    status += cufftXtExec(there, first.at(), spectrum.at(), CUFFT_FORWARD);
    const double middle = spectrum.digest();
    status += cufftXtExec(home, spectrum.at(), result.at(), CUFFT_INVERSE);
    std::printf("%s, %#x%s: %d %.2f", it.name, forward, isInPlace ? ", in place" : "", status,
                middle);
    // What is left in the padding of real rows is not defined.
    if (isInPlace && forward != back)
        std::printf(" %.2f %.2f\n", result.read()[0], result.read()[it.n.back() - 1]);
    else
        std::printf(" %.2f\n", result.digest());
    cufftDestroy(there);
    cufftDestroy(home);
}

static void checkLayouts()
{
    const Layout layouts[] = {
        { "1", { 1 }, 1, {}, {}, 1, 0, 1, 0, true },
        { "64", { 64 }, 1, {}, {}, 1, 0, 1, 0, true },
        { "a prime, in a batch", { 131 }, 3, {}, {}, 1, 0, 1, 0, true },
        { "strides that are ignored", { 30 }, 3, {}, {}, 2, 70, 3, 100, true },
        { "2-D", { 6, 10 }, 2, {}, {}, 1, 0, 1, 0, true },
        { "3-D", { 3, 4, 7 }, 2, {}, {}, 1, 0, 1, 0, true },
        { "columns", { 12 }, 5, { 12 }, { 12 }, 5, 1, 5, 1, false },
        { "strided", { 10 }, 3, { 0 }, { 0 }, 2, 25, 3, 40, false },
        { "embedded 2-D", { 4, 6 }, 2, { 5, 9 }, { 4, 7 }, 2, 100, 1, 30, false },
        { "embedded 3-D", { 2, 3, 4 }, 2, { 2, 4, 6 }, { 2, 5, 4 }, 1, 50, 2, 90, false },
    };
    for (const Layout &layout : layouts) {
        for (int isInPlace = 0; isInPlace <= layout.fitsInPlace; ++isInPlace) {
            check<float>(layout, CUFFT_C2C, CUFFT_C2C, isInPlace);
            check<float>(layout, CUFFT_R2C, CUFFT_C2R, isInPlace);
            check<double>(layout, CUFFT_Z2Z, CUFFT_Z2Z, isInPlace);
            check<double>(layout, CUFFT_D2Z, CUFFT_Z2D, isInPlace);
        }
    }
    check<float>({ "padded", { 4, 6 }, 2, { 4, 8 }, { 4, 4 }, 1, 32, 1, 16, true }, CUFFT_R2C,
                 CUFFT_C2R, true);
    check<float>({ "columns", { 12 }, 5, { 12 }, { 12 }, 5, 1, 5, 1, true }, CUFFT_C2C, CUFFT_C2C,
                 true);
    check<float>({ "half a layout", { 12 }, 2, { 12 }, {}, 2, 30, 3, 50, false }, CUFFT_C2C,
                 CUFFT_C2C, false);
}

static void checkSimplePlans()
{
    Buffer<float> in(2000), out(2000);
    Buffer<double> wide(2000);
    cufftHandle plan = 0;
    size_t size = 0;
    SHOW(cufftPlan1d(&plan, 20, CUFFT_R2C, 3));
    SHOW(cufftExecR2C(plan, in.at(), out.at<cufftComplex>(1)));
    SHOW(cufftPlan1d(&plan, 20, CUFFT_C2R, 3));
    SHOW(cufftExecC2R(plan, out.at<cufftComplex>(1), in.at(100)));
    SHOW(cufftPlan2d(&plan, 5, 8, CUFFT_C2C));
    SHOW(cufftExecC2C(plan, in.at<cufftComplex>(1), out.at<cufftComplex>(), CUFFT_INVERSE));
    std::printf("%.2f\n", out.digest());
    SHOW(cufftCreate(&plan));
    SHOW(cufftSetAutoAllocation(plan, 0));
    SHOW(cufftMakePlan3d(plan, 2, 3, 4, CUFFT_Z2Z, &size));
    SHOW(cufftGetSize(plan, &size));
    Buffer<double> area(size + 1);
    SHOW(cufftSetWorkArea(plan, area.at()));
    SHOW(cufftExecZ2Z(plan, wide.at<cuDoubleComplex>(), wide.at<cuDoubleComplex>(), CUFFT_FORWARD));
    long long n = 18;
    SHOW(cufftCreate(&plan));
    SHOW(cufftXtMakePlanMany(plan, 1, &n, nullptr, 1, 0, CUDA_R_64F, nullptr, 1, 0, CUDA_C_64F, 2,
                             &size, CUDA_C_64F));
    SHOW(cufftExecD2Z(plan, wide.at(), wide.at<cuDoubleComplex>(100)));
    SHOW(cufftCreate(&plan));
    SHOW(cufftMakePlanMany64(plan, 1, &n, nullptr, 1, 0, nullptr, 1, 0, CUFFT_Z2D, 1, &size));
    SHOW(cufftExecZ2D(plan, wide.at<cuDoubleComplex>(100), wide.at(500)));
    std::printf("%.2f %.2f\n", wide.read()[500], wide.read()[517]);
}

static void checkErrors()
{
    Buffer<float> memory(1000);
    auto *data = memory.at<cufftComplex>();
    cufftHandle plan = 0;
    size_t size = 0;
    int n[] = { 8, 8, 8, 8 }, narrow[] = { 8, 4 };
    SHOW(cufftPlan1d(&plan, 0, CUFFT_C2C, 1));
    SHOW(cufftPlan1d(&plan, -1, CUFFT_C2C, 1));
    SHOW(cufftPlan1d(&plan, 8, CUFFT_C2C, 0));
    SHOW(cufftPlan1d(&plan, 8, CUFFT_C2C, -1));
    SHOW(cufftPlan1d(&plan, 8, cufftType(0), 1));
    SHOW(cufftPlan2d(&plan, 0, 8, CUFFT_C2C));
    SHOW(cufftPlanMany(&plan, 0, n, nullptr, 1, 0, nullptr, 1, 0, CUFFT_C2C, 1));
    SHOW(cufftPlanMany(&plan, 4, n, nullptr, 1, 0, nullptr, 1, 0, CUFFT_C2C, 1));
    SHOW(cufftPlanMany(&plan, 1, n, n, 0, 8, n, 1, 8, CUFFT_C2C, 2));
    SHOW(cufftPlanMany(&plan, 1, n, n, -1, 8, n, 1, 8, CUFFT_C2C, 2));
    SHOW(cufftPlanMany(&plan, 1, n, n, 1, 0, n, 1, 8, CUFFT_C2C, 2));
    SHOW(cufftPlanMany(&plan, 1, n, n, 1, 0, n, 1, 0, CUFFT_C2C, 1));
    SHOW(cufftPlanMany(&plan, 1, n, n, 1, -8, n, 1, 8, CUFFT_C2C, 2));
    SHOW(cufftPlanMany(&plan, 2, n, narrow, 1, 64, n, 1, 64, CUFFT_C2C, 1));
    SHOW(cufftEstimate1d(0, CUFFT_C2C, 1, &size));
    SHOW(cufftEstimate2d(8, 8, CUFFT_C2C, &size));
    SHOW(cufftExecC2C(12345, data, data, CUFFT_FORWARD));
    SHOW(cufftSetStream(12345, nullptr));
    SHOW(cufftDestroy(12345));
    SHOW(cufftDestroy(0));
    SHOW(cufftCreate(&plan));
    SHOW(cufftExecC2C(plan, data, data, CUFFT_FORWARD));
    SHOW(cufftGetSize(plan, &size));
    SHOW(cufftGetSize1d(plan, 8, CUFFT_C2C, 1, &size));
    SHOW(cufftMakePlan1d(plan, 8, CUFFT_C2C, 1, &size));
    SHOW(cufftMakePlan1d(plan, 16, CUFFT_C2C, 1, &size));
    SHOW(cufftPlan1d(&plan, 8, CUFFT_C2C, 1));
    SHOW(cufftExecC2C(plan, data, data, 0));
    SHOW(cufftExecR2C(plan, memory.at(), data + 100));
    SHOW(cufftExecC2R(plan, data, memory.at(200)));
    SHOW(cufftExecZ2Z(plan, memory.at<cuDoubleComplex>(), memory.at<cuDoubleComplex>(), 1));
    std::printf("%.2f\n", memory.digest());
    SHOW(cufftDestroy(plan));
    SHOW(cufftDestroy(plan));
    SHOW(cufftExecC2C(plan, data, data, CUFFT_FORWARD));
    SHOW(cufftPlan1d(&plan, 8, CUFFT_R2C, 1));
    SHOW(cufftExecR2C(plan, memory.at(1), data + 100));
    SHOW(cudaDeviceSynchronize());
    SHOW(cufftPlan1d(nullptr, 8, CUFFT_C2C, 1));
    SHOW(cufftPlanMany(&plan, 1, nullptr, nullptr, 1, 0, nullptr, 1, 0, CUFFT_C2C, 1));
}

int main()
{
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    checkLayouts();
    checkSimplePlans();
    checkErrors();
}
