// For the four kernels of the emulator's benchmark: the CPU time of a launch, and the memory that
// the launches add to the process for each byte that they touch.

#include "../emulator/kernels.cuh"

#include <cuda_check.h>

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <vector>

namespace {

double residentBytes()
{
    double pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    return pages * double(sysconf(_SC_PAGESIZE));
}

// launch is given a buffer of each size, in elements of four bytes.
template<class T, class Launch>
void measure(const char *name, std::initializer_list<int> sizes, Launch launch)
{
    std::vector<T *> buffers;
    double touched = 0;
    for (const int size : sizes) {
        const size_t bytes = size_t(size) * sizeof(T);
        CUDA_CHECK(cudaMalloc(&buffers.emplace_back(), bytes));
        CUDA_CHECK(cudaMemset(buffers.back(), 0, bytes));
        touched += double(bytes);
    }
    CUDA_CHECK(cudaDeviceSynchronize());
    const double before = residentBytes();
    double times[3];
    for (double &time : times) {
        const clock_t start = clock();
        launch(buffers.data());
        CUDA_CHECK(cudaDeviceSynchronize());
        time = double(clock() - start) / CLOCKS_PER_SEC;
    }
    const double first = times[0];
    std::sort(std::begin(times), std::end(times));
    printf("%-18s %9.1f ms (the first %9.1f) %6.2f bytes a byte\n", name, times[1] * 1e3,
           first * 1e3, (residentBytes() - before) / touched);
    for (T *buffer : buffers)
        CUDA_CHECK(cudaFree(buffer));
}

} // namespace

int main(int argc, char **argv)
{
    const double scale = argc > 1 ? strtod(argv[1], nullptr) : 1;
    const int blocks = int(scale * (1 << 22)) / blockSize;
    const int count = blocks * blockSize;
    const int side = int(512 * std::cbrt(scale)) / tile * tile;
    measure<float>("saxpy", { 4 * count, 4 * count }, [=](float **it) {
        saxpy<<<4 * blocks, blockSize>>>(4 * count, 2, it[0], it[1]);
    });
    measure<int>("tree reduction", { count, blocks },
                 [=](int **it) { treeReduction<<<blocks, blockSize>>>(it[0], it[1]); });
    measure<float>("tiled product", { side * side, side * side, side * side }, [=](float **it) {
        tiledProduct<<<dim3(side / tile, side / tile), dim3(tile, tile)>>>(side, it[0], it[1],
                                                                           it[2]);
    });
    measure<int>("shuffle reduction", { count, blocks },
                 [=](int **it) { shuffleReduction<<<blocks, blockSize>>>(it[0], it[1]); });
}
