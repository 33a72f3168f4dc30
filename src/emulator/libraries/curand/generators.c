// cuRAND's host API: the toolkit's generators for the CPU, run in stream order.

#include "lanes.h"
#include "support.h"

struct options
{
    struct seeding seeding;
    unsigned dimensions;
    unsigned long long position; // the offset, and the items drawn since it was set
};

// What has been set since the generator was last seeded.
enum change { SEED = 1, OFFSET = 2, ORDERING = 4, DIMENSIONS = 8, ANY = 16 };

struct curandGenerator_st
{
    curandGenerator_t judge; // of each option, at once
    struct options options;
    unsigned changes;
    cudaStream_t stream;
    cudaEvent_t last_job; // none for a generator that fills the host's memory

    // Only jobs touch these.
    pthread_mutex_t lock;
    curandGenerator_t source;
    bool is_seeded, has_warned;
    unsigned long long position; // of the source
    struct lanes *lanes;
};

struct job
{
    struct request request;
    curandGenerator_t generator;
    struct options options;
    unsigned changes;
};

static bool is_quasirandom(const struct options *options)
{
    return options->seeding.type >= CURAND_RNG_QUASI_DEFAULT;
}

static unsigned long long end_position(const struct job *job)
{
    const bool is_paired = comes_in_pairs(job->options.seeding.type, job->request.distribution);
    return job->options.position + job->request.count / (is_paired ? 2 : job->options.dimensions);
}

static curandStatus_t seed(const struct job *job)
{
    curandGenerator_t it = job->generator;
    const struct options *options = &job->options;
    // On a GPU, MTGP32 keeps to its first seed.
    if (options->seeding.type == CURAND_RNG_PSEUDO_MTGP32 && it->is_seeded && it->last_job)
        return CURAND_STATUS_SUCCESS;
    if (job->changes & SEED)
        TRY(REAL(curandSetPseudoRandomGeneratorSeed)(it->source, options->seeding.seed));
    if (job->changes & ORDERING)
        TRY(REAL(curandSetGeneratorOrdering)(it->source, options->seeding.ordering));
    if (job->changes & DIMENSIONS)
        TRY(REAL(curandSetQuasiRandomGeneratorDimensions)(it->source, options->dimensions));
    if (job->changes & OFFSET || (it->lanes && it->position != options->position))
        TRY(REAL(curandSetGeneratorOffset)(it->source, options->position));
    it->is_seeded = true;
    it->position = options->position;
    lanes_destroy(it->lanes);
    it->lanes = lanes_create(options->seeding, options->position);
    return REAL(curandGenerateSeeds)(it->source);
}

// Only a graph's jobs run at another position than the source's.
static curandStatus_t carry_out(const struct job *job)
{
    curandGenerator_t it = job->generator;
    const unsigned long long position = job->options.position;
    LOCK_UNTIL_RETURN(&it->lock);
    if (job->changes)
        TRY(seed(job));
    REQUIRE(job->request.count, CURAND_STATUS_SUCCESS);
    if (is_quasirandom(&job->options) && it->position != position) {
        TRY(REAL(curandSetGeneratorOffset)(it->source, position));
        it->position = position;
    }
    if (!it->lanes && it->position != position && !it->has_warned) {
        fputs("cuda_emulation: warning: a Mersenne Twister in a graph that is launched again gives "
              "new numbers here, where a GPU may repeat the old ones\n",
              stderr);
        it->has_warned = true;
    }
    if (it->lanes && !lanes_are_in_step(it->lanes, position)) {
        TRY(lanes_draw(it->lanes, position, &job->request));
    } else {
        TRY(draw(it->source, &job->request));
        it->position += end_position(job) - position;
    }
    if (it->lanes)
        lanes_advance(it->lanes, position, &job->request);
    return CURAND_STATUS_SUCCESS;
}

static void run(void *arguments)
{
    const struct job *job = arguments;
    if (job->request.count && !cuemu_library_reaches(job->request.out))
        return;
    const curandStatus_t status = carry_out(job);
    if (status != CURAND_STATUS_SUCCESS) {
        fprintf(stderr, "cuda_emulation: error: cuRAND failed in a stream, with status %d\n",
                status);
        abort();
    }
    cuemu_library_wrote(job->request.out, job->request.count * job->request.element_size);
}

// What the source would object to, once it is too late to tell the caller.
static curandStatus_t check(const struct request *request, const struct options *options)
{
    const curandRngType_t type = options->seeding.type;
    const bool is_long = type >= CURAND_RNG_QUASI_SOBOL64;
    REQUIRE(request->distribution != (is_long ? BITS : LONG_BITS), CURAND_STATUS_TYPE_ERROR);
    REQUIRE(request->count % (comes_in_pairs(type, request->distribution) ? 2 : options->dimensions)
                    == 0,
            CURAND_STATUS_LENGTH_NOT_MULTIPLE);
    REQUIRE(request->distribution != POISSON || (request->mean > 0 && request->mean <= 400000),
            CURAND_STATUS_OUT_OF_RANGE);
    return CURAND_STATUS_SUCCESS;
}

// Numbers come in the order of the calls, whichever streams those go to.
static cudaError_t launch(const struct job *job)
{
    curandGenerator_t it = job->generator;
    enum cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
    TRY(cudaStreamIsCapturing(it->stream, &capture));
    // Seeding waits for the stream on a GPU, which a capture forbids.
    if (capture != cudaStreamCaptureStatusNone && job->changes && !is_quasirandom(&job->options))
        TRY(cudaStreamSynchronize(it->stream));
    cuemu_library_uses(job->request.out, job->request.count * job->request.element_size);
    if (capture == cudaStreamCaptureStatusNone)
        cudaStreamWaitEvent(it->stream, it->last_job, 0);
    TRY(cuemu_library_launch(it->stream, run, job, sizeof *job));
    if (capture == cudaStreamCaptureStatusNone)
        cudaEventRecord(it->last_job, it->stream);
    return cudaSuccess;
}

static curandStatus_t submit(curandGenerator_t it, struct request request)
{
    const struct job job = { request, it, it->options, it->changes };
    if (it->last_job) {
        SPARE_LAST_ERROR();
        REQUIRE(launch(&job) == cudaSuccess, CURAND_STATUS_LAUNCH_FAILURE);
    } else {
        TRY(carry_out(&job));
    }
    it->options.position = end_position(&job);
    it->changes = 0;
    return CURAND_STATUS_SUCCESS;
}

static curandStatus_t generate(curandGenerator_t it, struct request request)
{
    REQUIRE(it, CURAND_STATUS_NOT_INITIALIZED);
    TRY(check(&request, &it->options));
    return request.count ? submit(it, request) : CURAND_STATUS_SUCCESS;
}

#define GENERATE(name, distribution, mean, deviation, ...)                                       \
  curandStatus_t name(curandGenerator_t it, __VA_ARGS__)                                         \
  {                                                                                              \
    return generate(it, (struct request){ distribution, out, n, sizeof *out, mean, deviation }); \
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

#define SET(name, type, option, change)                        \
  curandStatus_t name(curandGenerator_t it, type value)        \
  {                                                            \
    REQUIRE(it, CURAND_STATUS_NOT_INITIALIZED);                \
    TRY(REAL(name)(it->judge, value));                         \
    it->changes |= it->options.option != value ? (change) : 0; \
    it->options.option = value;                                \
    return CURAND_STATUS_SUCCESS;                              \
  }

SET(curandSetPseudoRandomGeneratorSeed, unsigned long long, seeding.seed, SEED)
SET(curandSetGeneratorOffset, unsigned long long, position, OFFSET)
SET(curandSetGeneratorOrdering, curandOrdering_t, seeding.ordering, ORDERING)
SET(curandSetQuasiRandomGeneratorDimensions, unsigned, dimensions, DIMENSIONS)

curandStatus_t curandSetStream(curandGenerator_t it, cudaStream_t stream)
{
    REQUIRE(it, CURAND_STATUS_NOT_INITIALIZED);
    it->stream = stream;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandGenerateSeeds(curandGenerator_t it)
{
    REQUIRE(it, CURAND_STATUS_NOT_INITIALIZED);
    it->changes |= ANY;
    return submit(it, (struct request){ .distribution = BITS });
}

curandStatus_t curandCreateGeneratorHost(curandGenerator_t *created, curandRngType_t type)
{
    const curandOrdering_t ordering = type >= CURAND_RNG_QUASI_DEFAULT
            ? CURAND_ORDERING_QUASI_DEFAULT
            : CURAND_ORDERING_PSEUDO_DEFAULT;
    struct curandGenerator_st it = { .options = { .seeding = { type, ordering, 0 },
                                                  .dimensions = 1 },
                                     .changes = ANY,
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
    lanes_destroy(it->lanes);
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
