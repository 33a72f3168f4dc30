// The numbers after a second seed, and those of a graph that is launched again.

#include "../../runtime/probes/probe.h"

#include <curand.h>

#include <initializer_list>

static unsigned *out;
static cudaStream_t stream;

static curandGenerator_t create(curandRngType_t type)
{
    curandGenerator_t generator = nullptr;
    curandCreateGenerator(&generator, type);
    curandSetStream(generator, stream);
    curandSetPseudoRandomGeneratorSeed(generator, 11);
    curandGenerateSeeds(generator);
    return generator;
}

static void show(const char *label, size_t count, bool isReal = false)
{
    cudaStreamSynchronize(stream);
    const float *reals = reinterpret_cast<float *>(out);
    unsigned digest = 0;
    for (size_t i = 0; i < count; ++i)
        digest = digest * 31 + out[i];
    if (isReal)
        std::printf("  %s: %.2f %.2f %.2f\n", label, reals[0], reals[count / 2], reals[count - 1]);
    else
        std::printf("  %s: %u %u %u\n", label, out[0], out[count - 1], digest);
}

static void checkSeeds(curandRngType_t type)
{
    std::printf("generator %d, seeded again\n", type);
    curandGenerator_t generator = create(type);
    curandGenerate(generator, out, 1000);
    show("first", 1000);
    for (const int seed : { 11, 12 }) {
        curandSetPseudoRandomGeneratorSeed(generator, seed);
        curandGenerate(generator, out, 20000);
        show("after a seed", 20000);
    }
    curandGenerateSeeds(generator);
    curandGenerate(generator, out, 1000);
    show("after curandGenerateSeeds", 1000);
    curandDestroyGenerator(generator);
}

static void checkGraph(curandRngType_t type, size_t count, bool isNormal, bool isSeeded = true)
{
    std::printf("generator %d, a graph of %zu%s%s\n", type, count, isNormal ? ", normal" : "",
                isSeeded ? "" : ", with its seed");
    curandGenerator_t generator = create(type);
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t exec = nullptr;
    curandGenerate(generator, out, 8);
    cudaStreamSynchronize(stream);
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed);
    if (!isSeeded)
        curandSetPseudoRandomGeneratorSeed(generator, 12);
    isNormal ? curandGenerateNormal(generator, reinterpret_cast<float *>(out), count, 0, 1)
             : curandGenerate(generator, out, count);
    if (cudaStreamEndCapture(stream, &graph) || cudaGraphInstantiate(&exec, graph)) {
        std::printf("  not captured\n");
        return;
    }
    for (int i = 0; i < 3; ++i) {
        cudaGraphLaunch(exec, stream);
        show("launch", count, isNormal);
    }
    curandGenerate(generator, out, 300000);
    show("afterwards", 300000);
    curandDestroyGenerator(generator);
}

static void checkMixedGraph(curandRngType_t type)
{
    std::printf("generator %d, a graph of three calls\n", type);
    curandGenerator_t generator = create(type);
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t exec = nullptr;
    double *doubles = managedZeros<double>(5000);
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed);
    curandGenerateUniformDouble(generator, doubles, 5000);
    curandGenerateNormalDouble(generator, doubles, 1000, 0, 1);
    curandGenerate(generator, out, 3001);
    cudaStreamEndCapture(stream, &graph);
    cudaGraphInstantiate(&exec, graph);
    for (int i = 0; i < 3; ++i) {
        cudaGraphLaunch(exec, stream);
        show("launch", 3001);
        std::printf("  %.2f %.2f\n", doubles[999], doubles[4999]);
    }
    curandSetPseudoRandomGeneratorSeed(generator, 12);
    curandGenerate(generator, out, 5000);
    show("after a seed", 5000);
    curandDestroyGenerator(generator);
}

int main()
{
    isolated("numbers", [] {
        out = managedZeros<unsigned>(300000);
        cudaStreamCreate(&stream);
        for (const auto type : { CURAND_RNG_PSEUDO_XORWOW, CURAND_RNG_PSEUDO_PHILOX4_32_10,
                                 CURAND_RNG_QUASI_SOBOL32 }) {
            checkSeeds(type);
            checkGraph(type, 6, false);
            checkGraph(type, 270001, false);
            checkGraph(type, 10002, true);
            checkGraph(type, 6, false, false);
            checkMixedGraph(type);
        }
        checkSeeds(CURAND_RNG_PSEUDO_MTGP32);
        checkGraph(CURAND_RNG_PSEUDO_MRG32K3A, 10002, true);
    });
    isolated("plain memory", [] {
        unsigned plain[4];
        NUMBER(curandGenerate(create(CURAND_RNG_PSEUDO_PHILOX4_32_10), plain, 4));
        STATUS(cudaDeviceSynchronize());
    });
    isolated("no device", [] {
        curandGenerator_t generator = nullptr;
        setenv("CUDA_VISIBLE_DEVICES", "", 1);
        NUMBER(curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT));
    });
}
