// cuRAND's host API. The toolkit's own library has generators for the CPU, which need no GPU and
// give the numbers of those for the device. Here they are run in stream order.

#include "support.h"

#include <curand.h>
#include <dlfcn.h>

extern const char toolkit_library[]; // its path, from build.mk

// The toolkit's function of the same name as one of ours.
#define REAL(name) ((__typeof__(&(name)))find_real(#name))

static curandStatus_t missing(void)
{
    return CURAND_STATUS_INITIALIZATION_FAILED;
}

static void *library;

static void load_library(void)
{
    library = dlopen(toolkit_library, RTLD_LAZY);
    if (!library)
        fprintf(stderr, "cuda_emulation: error: cuRAND needs the toolkit's library: %s\n",
                dlerror());
}

static void *find_real(const char *name)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_library);
    return library ? dlsym(library, name) : (void *)missing;
}

// Those that have been set since numbers were last asked for.
struct options
{
    bool has_seed, has_offset, has_ordering, has_dimensions;
    unsigned long long seed, offset;
    curandOrdering_t ordering;
    unsigned dimensions;
};

struct curandGenerator_st
{
    curandRngType_t type;
    curandGenerator_t source; // of the numbers; only jobs touch it
    curandGenerator_t judge; // of each option, at once
    struct options options;
    cudaStream_t stream;
    cudaEvent_t last_job; // none for a generator that fills the host's memory
    pthread_mutex_t lock;
};

enum distribution {
    BITS,
    LONG_BITS,
    UNIFORM,
    UNIFORM_DOUBLE,
    NORMAL,
    NORMAL_DOUBLE,
    LOG_NORMAL,
    LOG_NORMAL_DOUBLE,
    POISSON
};

struct job
{
    enum distribution distribution;
    void *out;
    size_t count, element_size;
    double mean, deviation;
    curandGenerator_t generator;
    struct options options;
};

static curandStatus_t draw(const struct job *job)
{
    const struct options *options = &job->options;
    curandGenerator_t source = job->generator->source;
    if (options->has_seed)
        TRY(REAL(curandSetPseudoRandomGeneratorSeed)(source, options->seed));
    if (options->has_offset)
        TRY(REAL(curandSetGeneratorOffset)(source, options->offset));
    if (options->has_ordering)
        TRY(REAL(curandSetGeneratorOrdering)(source, options->ordering));
    if (options->has_dimensions)
        TRY(REAL(curandSetQuasiRandomGeneratorDimensions)(source, options->dimensions));

#define DRAW(name, ...) return REAL(name)(source, job->out, job->count, ##__VA_ARGS__)
    switch (job->distribution) {
    case BITS:
        DRAW(curandGenerate);
    case LONG_BITS:
        DRAW(curandGenerateLongLong);
    case UNIFORM:
        DRAW(curandGenerateUniform);
    case UNIFORM_DOUBLE:
        DRAW(curandGenerateUniformDouble);
    case NORMAL:
        DRAW(curandGenerateNormal, (float)job->mean, (float)job->deviation);
    case NORMAL_DOUBLE:
        DRAW(curandGenerateNormalDouble, job->mean, job->deviation);
    case LOG_NORMAL:
        DRAW(curandGenerateLogNormal, (float)job->mean, (float)job->deviation);
    case LOG_NORMAL_DOUBLE:
        DRAW(curandGenerateLogNormalDouble, job->mean, job->deviation);
    default:
        DRAW(curandGeneratePoisson, job->mean);
    }
}

static void run(void *arguments)
{
    const struct job *job = arguments;
    LOCK_UNTIL_RETURN(&job->generator->lock);
    const curandStatus_t status = draw(job);
    if (status != CURAND_STATUS_SUCCESS) {
        fprintf(stderr, "cuda_emulation: error: cuRAND failed in a stream, with status %d\n",
                status);
        abort();
    }
    cuemu_library_wrote(job->out, job->count * job->element_size);
}

// What the source would object to, once it is too late to tell the caller.
static curandStatus_t check(const struct job *job)
{
    const curandRngType_t type = job->generator->type;
    const bool is_long = type >= CURAND_RNG_QUASI_SOBOL64;
    const bool comes_in_pairs = job->distribution >= NORMAL && job->distribution != POISSON
            && type < CURAND_RNG_QUASI_DEFAULT && type != CURAND_RNG_PSEUDO_MTGP32
            && type != CURAND_RNG_PSEUDO_PHILOX4_32_10;
    REQUIRE(job->distribution != (is_long ? BITS : LONG_BITS), CURAND_STATUS_TYPE_ERROR);
    REQUIRE(job->count % (comes_in_pairs ? 2 : job->options.dimensions) == 0,
            CURAND_STATUS_LENGTH_NOT_MULTIPLE);
    REQUIRE(job->distribution != POISSON || (job->mean > 0 && job->mean <= 400000),
            CURAND_STATUS_OUT_OF_RANGE);
    return CURAND_STATUS_SUCCESS;
}

// Numbers come in the order of the calls, whichever streams those go to.
static cudaError_t launch(const struct job *job)
{
    curandGenerator_t it = job->generator;
    enum cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
    TRY(cudaStreamIsCapturing(it->stream, &capture));
    cuemu_library_uses(job->out, job->count * job->element_size);
    if (capture == cudaStreamCaptureStatusNone)
        cudaStreamWaitEvent(it->stream, it->last_job, 0);
    TRY(cuemu_library_launch(it->stream, run, job, sizeof *job));
    if (capture == cudaStreamCaptureStatusNone)
        cudaEventRecord(it->last_job, it->stream);
    return cudaSuccess;
}

static curandStatus_t generate(curandGenerator_t it, enum distribution distribution, void *out,
                               size_t element_size, size_t count, double mean, double deviation)
{
    REQUIRE(it, CURAND_STATUS_NOT_INITIALIZED);
    const struct job job = { distribution, out,       count, element_size,
                             mean,         deviation, it,    it->options };
    TRY(check(&job));
    REQUIRE(count > 0, CURAND_STATUS_SUCCESS);
    it->options = (struct options){ .dimensions = it->options.dimensions };
    if (!it->last_job)
        return draw(&job);
    SPARE_LAST_ERROR();
    return launch(&job) ? CURAND_STATUS_LAUNCH_FAILURE : CURAND_STATUS_SUCCESS;
}

#define GENERATE(name, distribution, mean, deviation, ...)                   \
  curandStatus_t name(curandGenerator_t it, __VA_ARGS__)                     \
  {                                                                          \
    return generate(it, distribution, out, sizeof *out, n, mean, deviation); \
  }

GENERATE(curandGenerate, BITS, 0, 0, unsigned *out, size_t n)
GENERATE(curandGenerateLongLong, LONG_BITS, 0, 0, unsigned long long *out, size_t n)
GENERATE(curandGenerateUniform, UNIFORM, 0, 0, float *out, size_t n)
GENERATE(curandGenerateUniformDouble, UNIFORM_DOUBLE, 0, 0, double *out, size_t n)
GENERATE(curandGenerateNormal, NORMAL, m, s, float *out, size_t n, float m, float s)
GENERATE(curandGenerateNormalDouble, NORMAL_DOUBLE, m, s, double *out, size_t n, double m, double s)
GENERATE(curandGenerateLogNormal, LOG_NORMAL, m, s, float *out, size_t n, float m, float s)
GENERATE(curandGenerateLogNormalDouble, LOG_NORMAL_DOUBLE, m, s, double *out, size_t n, double m,
         double s)
GENERATE(curandGeneratePoisson, POISSON, lambda, 0, unsigned *out, size_t n, double lambda)

#define SET(name, type, option)                         \
  curandStatus_t name(curandGenerator_t it, type value) \
  {                                                     \
    REQUIRE(it, CURAND_STATUS_NOT_INITIALIZED);         \
    TRY(REAL(name)(it->judge, value));                  \
    it->options.option = value;                         \
    it->options.has_##option = true;                    \
    return CURAND_STATUS_SUCCESS;                       \
  }

SET(curandSetPseudoRandomGeneratorSeed, unsigned long long, seed)
SET(curandSetGeneratorOffset, unsigned long long, offset)
SET(curandSetGeneratorOrdering, curandOrdering_t, ordering)
SET(curandSetQuasiRandomGeneratorDimensions, unsigned, dimensions)

curandStatus_t curandSetStream(curandGenerator_t it, cudaStream_t stream)
{
    REQUIRE(it, CURAND_STATUS_NOT_INITIALIZED);
    it->stream = stream;
    return CURAND_STATUS_SUCCESS;
}

// It only moves the time of the seeding, which the first job does otherwise.
curandStatus_t curandGenerateSeeds(curandGenerator_t it)
{
    return it ? CURAND_STATUS_SUCCESS : CURAND_STATUS_NOT_INITIALIZED;
}

curandStatus_t curandCreateGeneratorHost(curandGenerator_t *created, curandRngType_t type)
{
    struct curandGenerator_st it = { .type = type,
                                     .options.dimensions = 1,
                                     .lock = PTHREAD_MUTEX_INITIALIZER };
    REQUIRE(created, CURAND_STATUS_INITIALIZATION_FAILED);
    TRY(REAL(curandCreateGeneratorHost)(&it.source, type));
    TRY(REAL(curandCreateGeneratorHost)(&it.judge, type));
    *created = allocate(1, sizeof it);
    **created = it;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandCreateGenerator(curandGenerator_t *created, curandRngType_t type)
{
    SPARE_LAST_ERROR();
    TRY(curandCreateGeneratorHost(created, type));
    if (cudaEventCreateWithFlags(&(*created)->last_job, cudaEventDisableTiming) == cudaSuccess)
        return CURAND_STATUS_SUCCESS;
    curandDestroyGenerator(*created);
    return CURAND_STATUS_INITIALIZATION_FAILED;
}

curandStatus_t curandDestroyGenerator(curandGenerator_t it)
{
    REQUIRE(it, CURAND_STATUS_NOT_INITIALIZED);
    SPARE_LAST_ERROR();
    if (it->last_job) {
        cudaDeviceSynchronize(); // as freeing its state does on a GPU
        cudaEventDestroy(it->last_job);
    }
    REAL(curandDestroyGenerator)(it->source);
    REAL(curandDestroyGenerator)(it->judge);
    free(it);
    return CURAND_STATUS_SUCCESS;
}

#define PASS_ON(name, arguments, ...) \
  curandStatus_t name(__VA_ARGS__)    \
  {                                   \
    return REAL(name) arguments;      \
  }

PASS_ON(curandGetVersion, (version), int *version)
PASS_ON(curandGetProperty, (part, value), libraryPropertyType part, int *value)
PASS_ON(curandGetDirectionVectors32, (out, set), curandDirectionVectors32_t *out[],
        curandDirectionVectorSet_t set)
PASS_ON(curandGetDirectionVectors64, (out, set), curandDirectionVectors64_t *out[],
        curandDirectionVectorSet_t set)
PASS_ON(curandGetScrambleConstants32, (out), unsigned **out)
PASS_ON(curandGetScrambleConstants64, (out), unsigned long long **out)
