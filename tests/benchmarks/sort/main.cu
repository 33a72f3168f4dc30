// The reference app's sort of 2^24 keys beside CUB, bare copies and the textbook Thrust program.
// The contestants take turns, so that a drifting clock or a busy bus slows them all alike.
#include "keys.h"
#include "sorter.h"

#include <cub/device/device_radix_sort.cuh>
#include <cuda_check.h>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/sort.h>

#include <algorithm>
#include <functional>
#include <vector>

namespace {

constexpr int keyCount = 1 << 24;
constexpr size_t keyBytes = keyCount * sizeof(int32_t);
constexpr int warmUps = 5;
constexpr int rounds = 101;

struct Contestant
{
    const char *name;
    std::function<void()> run;
    std::vector<double> ms = {};
};

// Prints each contestant's median, and its ratio to that of the first.
void compare(const char *title, const std::function<void()> &prepare,
             std::vector<Contestant> contestants)
{
    for (int round = -warmUps; round < rounds; ++round) {
        for (Contestant &contestant : contestants) {
            prepare();
            CUDA_CHECK(cudaDeviceSynchronize());
            const double start = sorter_clock_ms();
            contestant.run();
            CUDA_CHECK(cudaDeviceSynchronize());
            if (round >= 0)
                contestant.ms.push_back(sorter_clock_ms() - start);
        }
    }
    printf("\n%s\n", title);
    for (Contestant &contestant : contestants) {
        std::sort(contestant.ms.begin(), contestant.ms.end());
        const double median = contestant.ms[rounds / 2];
        printf("  %-40s %8.3f ms %6.2fx\n", contestant.name, median,
               median / contestants.front().ms[rounds / 2]);
    }
}

void compareOnDevice(Sorter &sorter)
{
    int32_t *keys = sorter.device_keys;
    const thrust::device_vector<int32_t> unsorted(sorter.input, sorter.input + keyCount);
    thrust::device_vector<int32_t> spare(keyCount);
    size_t scratchBytes = 0;
    const auto cubSort = [&](void *scratch) {
        cub::DoubleBuffer<int32_t> buffers(keys, spare.data().get());
        CUDA_CHECK(cub::DeviceRadixSort::SortKeys(scratch, scratchBytes, buffers, keyCount));
    };
    cubSort(nullptr);
    thrust::device_vector<char> scratch(scratchBytes);

    const auto restore = [&] {
        CUDA_CHECK(cudaMemcpy(keys, unsorted.data().get(), keyBytes, cudaMemcpyDeviceToDevice));
    };
    const auto cub = [&] { cubSort(scratch.data().get()); };
    const auto app = [&] { CUDA_CHECK(thrust_sort(keys, keyCount, &sorter.scratch)); };
    const auto plain = [&] { thrust::sort(thrust::device, keys, keys + keyCount); };
    compare("Keys already on the device", restore,
            { { "CUB with kept scratch", cub },
              { "QtCuda", app },
              { "plain thrust::sort", plain } });
}

void compareHostToHost(Sorter &sorter)
{
    const thrust::host_vector<int32_t> unsorted(sorter.input, sorter.input + keyCount);
    thrust::host_vector<int32_t> sorted(keyCount);

    const auto copies = [&] {
        CUDA_CHECK(cudaMemcpyAsync(sorter.device_keys, sorter.input, keyBytes, cudaMemcpyDefault));
        CUDA_CHECK(cudaMemcpyAsync(sorter.output, sorter.device_keys, keyBytes, cudaMemcpyDefault));
    };
    const auto app = [&] {
        double phaseMs[PHASE_COUNT];
        CUDA_CHECK(sorter_run(&sorter, phaseMs));
    };
    const auto textbook = [&] {
        thrust::device_vector<int32_t> keys = unsorted;
        thrust::sort(keys.begin(), keys.end());
        thrust::copy(keys.begin(), keys.end(), sorted.begin());
    };
    compare("Host to host", [] {},
            { { "the two pinned copies alone", copies },
              { "QtCuda", app },
              { "host_vector to device_vector and back", textbook } });

    if (!std::equal(sorted.begin(), sorted.end(), sorter.output))
        throw std::runtime_error("QtCuda and the textbook program disagree");
}

size_t freeDeviceBytes()
{
    size_t free = 0;
    size_t total = 0;
    CUDA_CHECK(cudaMemGetInfo(&free, &total));
    return free;
}

} // namespace

int main()
try {
    const double start = sorter_clock_ms();
    const size_t freeBefore = freeDeviceBytes();
    Sorter sorter;
    CUDA_CHECK(sorter_create(&sorter, keyCount));
    const double created = sorter_clock_ms();
    keys_fill_random(sorter.input, keyCount, 1);
    double first[PHASE_COUNT];
    CUDA_CHECK(sorter_run(&sorter, first));

    cudaDeviceProp device;
    CUDA_CHECK(cudaGetDeviceProperties(&device, 0));
    printf("%s, %d keys, medians of %d rounds\n", device.name, keyCount, rounds);
    printf("Set-up, once: %.0f ms for the context and memory, %.1f ms for the first sort\n",
           created - start, first[PHASE_SORT]);
    printf("Device memory, as the driver counts it: %.2fx the keys\n",
           double(freeBefore - freeDeviceBytes()) / keyBytes);

    compareOnDevice(sorter);
    compareHostToHost(sorter);
    sorter_destroy(&sorter);
} catch (const std::exception &error) {
    fprintf(stderr, "error: %s\n", error.what());
    return EXIT_FAILURE;
}
