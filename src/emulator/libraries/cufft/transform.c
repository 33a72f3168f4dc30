// Has FFTW carry out a transform. An FFTW plan depends on the arrays too, so it is made when the
// transform's turn comes, and kept for the next of its shape. Nothing in a stream then refers to
// the cuFFT plan, which the program may have destroyed.

#include "transform.h"

#include "support.h"

#include <fftw3.h>
#include <stdint.h>
#include <string.h>

enum { KEPT_PLANS = 32, WIDEST_ALIGNMENT = 64, ELEMENTS_FOR_A_THREAD = 1 << 16 };

// All that an FFTW plan depends on. It is compared as bytes, and has no padding.
struct shape
{
    fftw_iodim64 dimensions[MAX_RANK], batch;
    cufftType type;
    int rank, direction, is_in_place;
    unsigned flags;
    short in_offset, out_offset;
};

struct array
{
    void *start;
    size_t size; // from its first element to its last
    bool has_gaps;
};

struct job
{
    struct shape shape;
    struct array in, out;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct kept_plan
{
    struct shape shape;
    void *plan;
    unsigned long long last_use;
} kept_plans[KEPT_PLANS];

// The program may be planning with FFTW too.
__attribute__((constructor)) static void share_planner(void)
{
    fftw_init_threads();
    fftwf_init_threads();
    fftw_make_planner_thread_safe();
    fftwf_make_planner_thread_safe();
}

#define PLAN(kind, ...)                                                                            \
  (is_double(it->type)                                                                             \
           ? (void *)fftw_plan_guru64_##kind(it->rank, it->dimensions, 1, &it->batch, __VA_ARGS__) \
           : (void *)fftwf_plan_guru64_##kind(it->rank, it->dimensions, 1, &it->batch,             \
                                              __VA_ARGS__))
#define CALL(type, name, ...) \
  (is_double(type) ? fftw_##name(__VA_ARGS__) : fftwf_##name(__VA_ARGS__))

// FFTW has had these since 3.3.9.
__attribute__((weak)) int fftw_planner_nthreads(void), fftwf_planner_nthreads(void);

static int thread_count(const struct shape *it)
{
    int cores = 1;
    ptrdiff_t count = it->batch.n;
    cudaDeviceGetAttribute(&cores, cudaDevAttrMultiProcessorCount, 0);
    for (int i = 0; i < it->rank; ++i)
        count *= it->dimensions[i].n;
    return (int)MIN(cores, MAX(count / ELEMENTS_FOR_A_THREAD, 1));
}

// An estimated plan leaves the arrays alone, and gives the same bits in every run, as cuFFT does.
static void *make_plan(const struct shape *it, void *in, void *out, unsigned flags)
{
    const int programs_count = fftw_planner_nthreads ? CALL(it->type, planner_nthreads, ) : 1;
    flags |= FFTW_ESTIMATE;
    CALL(it->type, plan_with_nthreads, thread_count(it));
    void *plan = takes_real(it->type) ? PLAN(dft_r2c, in, out, flags)
            : gives_real(it->type)    ? PLAN(dft_c2r, in, out, flags)
                                      : PLAN(dft, in, out, it->direction, flags);
    CALL(it->type, plan_with_nthreads, programs_count);
    return plan;
}

// Fails if FFTW cannot do it in place, or without spoiling the input.
static bool execute(struct shape shape, void *in, void *out, unsigned flags)
{
    shape.is_in_place = in == out;
    shape.flags = flags;
    shape.in_offset = (short)((uintptr_t)in % WIDEST_ALIGNMENT);
    shape.out_offset = (short)((uintptr_t)out % WIDEST_ALIGNMENT);

    LOCK_UNTIL_RETURN(&lock);
    static unsigned long long uses;
    struct kept_plan *kept = kept_plans;
    bool is_known = false;
    for (struct kept_plan *it = kept_plans; !is_known && it < kept_plans + KEPT_PLANS; ++it) {
        is_known = memcmp(&it->shape, &shape, sizeof shape) == 0;
        if (is_known || it->last_use < kept->last_use)
            kept = it;
    }
    if (!is_known) {
        void *plan = make_plan(&shape, in, out, flags);
        REQUIRE(plan, false);
        CALL(kept->shape.type, destroy_plan, kept->plan);
        *kept = (struct kept_plan){ shape, plan, 0 };
    }
    kept->last_use = ++uses;
    if (takes_real(shape.type))
        CALL(shape.type, execute_dft_r2c, kept->plan, in, out);
    else if (gives_real(shape.type))
        CALL(shape.type, execute_dft_c2r, kept->plan, in, out);
    else
        CALL(shape.type, execute_dft, kept->plan, in, out);
    return true;
}

// From complex to real in several dimensions, cuFFT works in its input, and so does FFTW.
static bool spoils_input(const struct shape *it)
{
    int dimensions = 0;
    for (int i = 0; i < it->rank; ++i)
        dimensions += it->dimensions[i].n > 1;
    return gives_real(it->type) && dimensions > 1;
}

static void run(void *arguments)
{
    const struct job *job = arguments;
    void *in = job->in.start;
    void *out = job->out.start;
    if (!cuemu_library_reaches(in) || !cuemu_library_reaches(out))
        return;
    if (!job->in.has_gaps)
        cuemu_library_reads(in, job->in.size);
    if (!execute(job->shape, in, out,
                 in == out || spoils_input(&job->shape) ? 0 : FFTW_PRESERVE_INPUT)) {
        void *copy = memcpy(allocate(job->in.size, 1), in, job->in.size);
        if (!execute(job->shape, copy, out, 0)) {
            cuemu_refuse("a cuFFT layout for which FFTW has no plan");
            abort();
        }
        free(copy);
    }
    cuemu_library_wrote(out, job->out.size);
}

// Gives the steps of one side, for each dimension and then for the batch.
static struct array lay_out(ptrdiff_t *steps, const struct transform *transform, bool is_output,
                            void *start, bool is_in_place)
{
    const struct layout *layout = is_output ? &transform->out : &transform->in;
    const cufftType type = transform->type;
    const bool is_real = is_output ? gives_real(type) : takes_real(type);
    const bool is_halved = is_output ? takes_real(type) : gives_real(type);
    long long step = MAX(layout->stride, 1);
    long long last = 0;
    long long count = transform->batch;
    for (int i = transform->rank - 1; i >= 0; --i) {
        const bool is_innermost = i == transform->rank - 1;
        const long long half = transform->sizes[i] / 2 + 1;
        const long long size = is_innermost && is_halved ? half : transform->sizes[i];
        const long long packed = is_innermost && is_real && is_in_place ? 2 * half : size;
        steps[i] = step;
        last += (size - 1) * step;
        count *= size;
        step *= layout->stride ? layout->embedding[i] : packed;
    }
    steps[MAX_RANK] = layout->stride ? layout->distance : step;
    last += (transform->batch - 1) * steps[MAX_RANK];
    const size_t element = (is_double(type) ? sizeof(double) : sizeof(float)) * (is_real ? 1 : 2);
    return (struct array){ start, (size_t)(last + 1) * element, last + 1 != count };
}

cudaError_t transform_launch(const struct transform *transform, void *in, void *out, int direction,
                             cudaStream_t stream)
{
    ptrdiff_t in_steps[MAX_RANK + 1] = { 0 };
    ptrdiff_t out_steps[MAX_RANK + 1] = { 0 };
    struct job job = { { .type = transform->type, .rank = transform->rank, .direction = direction },
                       lay_out(in_steps, transform, false, in, in == out),
                       lay_out(out_steps, transform, true, out, in == out) };
    for (int i = 0; i < transform->rank; ++i)
        job.shape.dimensions[i] = (fftw_iodim64){ transform->sizes[i], in_steps[i], out_steps[i] };
    job.shape.batch = (fftw_iodim64){ transform->batch, in_steps[MAX_RANK], out_steps[MAX_RANK] };
    cuemu_library_uses(in, job.in.size);
    cuemu_library_uses(out, job.out.size);
    // With only one side in plain host memory, cuFFT does not notice, and its kernel faults.
    REQUIRE(cuemu_block_at(in).start || cuemu_block_at(out).start, cudaErrorInvalidValue);
    return cuemu_library_launch(stream, run, &job, sizeof job);
}
