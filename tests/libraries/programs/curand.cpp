// The numbers of each generator over a run of calls of uneven lengths, and the errors of bad calls.

#include "buffer.h"

#include <curand.h>

#include <cstdint>

enum { Room = 300000 };

// The mean of the values, with weights, is large enough to show one that is out of place.
template<class T, class Generate>
static void show(const char *name, size_t count, Generate generate)
{
    static Buffer<double> memory(Room);
    const int status = generate(memory.at<T>(), count);
    std::vector<T> values(count);
    cudaMemcpy(values.data(), memory.at(), count * sizeof(T), cudaMemcpyDeviceToHost);
    std::printf("  %s %zu: %d", name, count, status);
    double sum = 0;
    for (size_t i = 0; i < count; ++i)
        sum += (T(0.5) ? double(values[i]) : double(uint64_t(values[i]) % 1009)) * (int(i % 7) - 3);
    if (status == 0)
        std::printf(" %.2f %.2f %.2f", double(values[0]), double(values.back()),
                    T(0.5) ? sum / 10 : sum);
    std::printf("\n");
}

#define GENERATE(T, function, count, ...) \
  show<T>(#function, count,               \
          [&](T *out, size_t n) { return curand##function(generator, out, n, ##__VA_ARGS__); })

static void checkSequence(curandRngType_t type, curandOrdering_t ordering)
{
    curandGenerator_t generator = nullptr;
    std::printf("generator %d, ordering %d: %d", type, ordering,
                curandCreateGenerator(&generator, type));
    std::printf(" %d", curandSetGeneratorOrdering(generator, ordering));
    std::printf(" %d", curandSetPseudoRandomGeneratorSeed(generator, 0x123456789ab));
    std::printf(" %d\n", curandSetQuasiRandomGeneratorDimensions(generator, 3));
    GENERATE(unsigned, Generate, 9);
    GENERATE(unsigned, Generate, Room);
    GENERATE(float, GenerateUniform, 5001);
    GENERATE(float, GenerateUniform, 4);
    GENERATE(float, GenerateNormal, 9000, 1, 2);
    GENERATE(float, GenerateNormal, 3, 1, 2);
    GENERATE(double, GenerateUniformDouble, 4101);
    GENERATE(double, GenerateNormalDouble, 8400, 1, 2);
    GENERATE(float, GenerateLogNormal, 30, 0, 0.5);
    GENERATE(double, GenerateLogNormalDouble, 30, 0, 0.5);
    GENERATE(unsigned long long, GenerateLongLong, 6);
    GENERATE(unsigned, Generate, 4500);
    // The first takes seconds to seed, and a second seed of the other gives numbers of its own.
    if (type == CURAND_RNG_PSEUDO_MRG32K3A || type == CURAND_RNG_PSEUDO_MTGP32)
        return;
    std::printf("  offset: %d\n", curandSetGeneratorOffset(generator, 70003));
    GENERATE(float, GenerateUniform, 6000);
    GENERATE(float, GenerateNormal, 600, 0, 1);
    GENERATE(double, GenerateUniformDouble, 600);
    std::printf("  seed: %d\n", curandSetPseudoRandomGeneratorSeed(generator, 5));
    GENERATE(float, GenerateNormal, Room, 0, 1);
    GENERATE(double, GenerateUniformDouble, Room);
    GENERATE(unsigned, GeneratePoisson, 300, 4.5);
    GENERATE(unsigned, GeneratePoisson, 300, 0);
    std::printf("  destroyed: %d\n", curandDestroyGenerator(generator));
}

int main()
{
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    for (const auto type : { CURAND_RNG_PSEUDO_DEFAULT, CURAND_RNG_PSEUDO_PHILOX4_32_10 }) {
        for (const auto ordering : { CURAND_ORDERING_PSEUDO_DEFAULT, CURAND_ORDERING_PSEUDO_LEGACY,
                                     CURAND_ORDERING_PSEUDO_BEST, CURAND_ORDERING_PSEUDO_SEEDED })
            checkSequence(type, ordering);
    }
    for (const auto type : { CURAND_RNG_PSEUDO_MRG32K3A, CURAND_RNG_PSEUDO_MTGP32 })
        checkSequence(type, CURAND_ORDERING_PSEUDO_DEFAULT);
    for (const auto type : { CURAND_RNG_QUASI_SOBOL32, CURAND_RNG_QUASI_SCRAMBLED_SOBOL64 })
        checkSequence(type, CURAND_ORDERING_QUASI_DEFAULT);

    curandGenerator_t generator = nullptr;
    float host[4] = {};
    Buffer<float> memory(4);
    SHOW(curandCreateGenerator(&generator, curandRngType_t(7)));
    SHOW(curandGenerateUniform(nullptr, memory.at(), 4));
    SHOW(curandSetStream(nullptr, nullptr));
    SHOW(curandDestroyGenerator(nullptr));
    SHOW(curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_XORWOW));
    SHOW(curandSetGeneratorOrdering(generator, CURAND_ORDERING_QUASI_DEFAULT));
    SHOW(curandGenerateSeeds(generator));
    SHOW(curandGenerateUniform(generator, memory.at(), 0));
    GENERATE(float, GenerateUniform, 4);
    SHOW(curandCreateGeneratorHost(&generator, CURAND_RNG_PSEUDO_DEFAULT));
    SHOW(curandGenerateUniform(generator, host, 4));
    std::printf("%.2f %.2f\n", host[0], host[3]);
    curandDirectionVectors32_t *vectors = nullptr;
    SHOW(curandGetDirectionVectors32(&vectors, CURAND_DIRECTION_VECTORS_32_JOEKUO6));
    std::printf("%u\n", vectors[5][7]);
}
