// Work areas, plans that cannot fit, inputs that are overwritten, and memory that is not the
// device's.

#include "../../runtime/probes/probe.h"

#include <cufft.h>

#include <vector>

static void checkWorkArea(std::vector<int> n, cufftType type)
{
    static auto *data = deviceZeros<cufftComplex>(1 << 22);
    cufftHandle plan = 0;
    size_t size = 0, again = 0;
    void *area = nullptr;
    cufftCreate(&plan);
    cufftSetAutoAllocation(plan, 0);
    cufftMakePlanMany(plan, int(n.size()), n.data(), nullptr, 1, 0, nullptr, 1, 0, type, 1, &size);
    cufftGetSize(plan, &again);
    std::printf(
            "rank %zu, %d, %#x: needs an area %d %d, without %d", n.size(), n[0], type, size > 0,
            size == again,
            cufftExecC2C(plan, data, data + (1 << 21), CUFFT_INVERSE - 2 * (type == CUFFT_R2C)));
    cudaMalloc(&area, size);
    std::printf(", set %d", cufftSetWorkArea(plan, area));
    std::printf(
            ", with %d\n",
            cufftExecC2C(plan, data, data + (1 << 21), CUFFT_INVERSE - 2 * (type == CUFFT_R2C)));
    cufftDestroy(plan);
}

static void checkInput(std::vector<int> n, cufftType type)
{
    static auto *data = managedZeros<float>(1 << 22);
    std::vector<float> before(1 << 16);
    for (size_t i = 0; i < before.size(); ++i)
        before[i] = data[i] = float(i * i % 17);
    cufftHandle plan = 0;
    cufftPlanMany(&plan, int(n.size()), n.data(), nullptr, 1, 0, nullptr, 1, 0, type, 1);
    cufftExecC2R(plan, reinterpret_cast<cufftComplex *>(data), data + (1 << 21));
    cudaDeviceSynchronize();
    std::printf("rank %zu, %d, %#x: keeps its input %d\n", n.size(), n[0], type,
                std::memcmp(before.data(), data, before.size() * sizeof *data) == 0);
    cufftDestroy(plan);
}

static void checkPlans()
{
    // Which lengths with large factors need an area varies with the GPU, so only a few are here.
    const std::vector<int> shapes[] = { { 64 },        { 1000 },  { 16384 },    { 10007 },
                                        { 12000 },     { 32768 }, { 1 << 20 },  { 1, 64 },
                                        { 64, 1 },     { 8, 8 },  { 480, 640 }, { 8192, 2 },
                                        { 32, 32, 32 } };
    for (const auto &n : shapes) {
        for (const cufftType type : { CUFFT_C2C, CUFFT_R2C, CUFFT_C2R })
            checkWorkArea(n, type);
        checkInput(n, CUFFT_C2R);
    }
    cufftHandle plan = -7;
    size_t size = 0;
    NUMBER(cufftPlan1d(&plan, 0, CUFFT_C2C, 1), plan);
    NUMBER(cufftPlan3d(&plan, 4099, 4099, 4099, CUFFT_Z2Z));
    NUMBER(cufftPlan1d(&plan, 1 << 20, CUFFT_C2C, 1 << 20));
    NUMBER(cufftEstimate1d(1 << 20, CUFFT_C2C, 1 << 20, &size));
    NUMBER(cufftEstimate1d(64, CUFFT_C2C, 1, &size), size > 0);
    NUMBER(cufftEstimate2d(1080, 1920, CUFFT_R2C, &size), size > 0);
    NUMBER(cufftEstimate2d(8, 8, CUFFT_R2C, nullptr));
    cufftPlan1d(&plan, 8, CUFFT_C2C, 1);
    NUMBER(cufftSetWorkArea(plan, nullptr));
}

static void checkMemory(bool isInputOnHost)
{
    std::vector<cufftComplex> plain(64);
    cufftComplex *device = deviceZeros<cufftComplex>(64), *pinned = nullptr;
    cudaMallocHost(&pinned, 64 * sizeof *pinned);
    cufftHandle plan = 0;
    cufftPlan1d(&plan, 64, CUFFT_C2C, 1);
    NUMBER(cufftExecC2C(plan, device, pinned, CUFFT_FORWARD));
    NUMBER(cufftExecC2C(plan, isInputOnHost ? plain.data() : device,
                        isInputOnHost ? device : plain.data(), CUFFT_FORWARD));
    STATUS(cudaDeviceSynchronize());
}

int main()
{
    isolated("plans", checkPlans);
    isolated("a plain input", [] { checkMemory(true); });
    isolated("a plain output", [] { checkMemory(false); });
    isolated("no device", [] {
        cufftHandle plan = 0;
        setenv("CUDA_VISIBLE_DEVICES", "", 1);
        NUMBER(cufftCreate(&plan));
        NUMBER(cufftPlan1d(&plan, 8, CUFFT_C2C, 1));
    });
}
