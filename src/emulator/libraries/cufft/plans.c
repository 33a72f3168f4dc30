// cuFFT's calls. A plan only describes a transform. It asks for a work area where a GPU's is
// likely to, and never uses it.

#include "support.h"
#include "transform.h"

#include <cufftXt.h>
#include <stdint.h>

struct plan
{
    bool is_alive, lacks_area;
    cudaStream_t stream;
    struct transform transform; // of rank 0 until the plan is made
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct plan *plans; // a handle is an index, and 0 is never one
static int plan_count;

static struct plan *find(cufftHandle handle)
{
    return handle > 0 && handle < plan_count && plans[handle].is_alive ? &plans[handle] : NULL;
}

static struct plan copy_of(cufftHandle handle)
{
    LOCK_UNTIL_RETURN(&lock);
    return find(handle) ? *find(handle) : (struct plan){ 0 };
}

cufftResult cufftCreate(cufftHandle *handle)
{
    SPARE_LAST_ERROR();
    REQUIRE(handle, CUFFT_INVALID_VALUE);
    REQUIRE(cudaFree(NULL) == cudaSuccess, CUFFT_INTERNAL_ERROR);
    LOCK_UNTIL_RETURN(&lock);
    int unused = 1;
    while (find(unused))
        ++unused;
    if (unused >= plan_count) {
        struct plan *more = reallocarray(plans, (size_t)unused + 1, sizeof *plans);
        REQUIRE(more, CUFFT_ALLOC_FAILED);
        plans = more;
        plan_count = unused + 1;
    }
    plans[unused] = (struct plan){ .is_alive = true };
    *handle = unused;
    return CUFFT_SUCCESS;
}

cufftResult cufftDestroy(cufftHandle handle)
{
    LOCK_UNTIL_RETURN(&lock);
    REQUIRE(find(handle), CUFFT_INVALID_PLAN);
    find(handle)->is_alive = false;
    return CUFFT_SUCCESS;
}

cufftResult cufftSetStream(cufftHandle handle, cudaStream_t stream)
{
    LOCK_UNTIL_RETURN(&lock);
    REQUIRE(find(handle), CUFFT_INVALID_PLAN);
    find(handle)->stream = stream;
    return CUFFT_SUCCESS;
}

// Whether the arguments of a call describe a transform, and which.
struct request
{
    cufftResult status;
    struct transform transform;
};

static cufftResult check(const struct transform *it, bool has_input, bool has_output)
{
    REQUIRE(it->type == CUFFT_C2C || takes_real(it->type) || gives_real(it->type)
                    || is_double(it->type),
            CUFFT_INVALID_TYPE);
    REQUIRE(it->batch > 0, CUFFT_INVALID_SIZE);
    for (int i = 0; i < it->rank; ++i)
        REQUIRE(it->sizes[i] > 0, CUFFT_INVALID_SIZE);
    REQUIRE(has_input == has_output, CUFFT_INVALID_VALUE);
    REQUIRE(!has_input
                    || (it->in.stride > 0 && it->in.distance > 0 && it->out.stride > 0
                        && it->out.distance > 0),
            CUFFT_INVALID_VALUE);
    return CUFFT_SUCCESS;
}

static long long entry(const void *array, size_t width, int index)
{
    return width == sizeof(int) ? ((const int *)array)[index] : ((const long long *)array)[index];
}

// The three arrays have entries of the given width.
static struct request many(size_t width, int rank, const void *sizes, const void *in,
                           long long in_stride, long long in_distance, const void *out,
                           long long out_stride, long long out_distance, cufftType type,
                           long long batch)
{
    REQUIRE(sizes && rank >= 1 && rank <= MAX_RANK,
            (struct request){ .status = CUFFT_INVALID_VALUE });
    struct transform it = { .type = type, .rank = rank, .batch = batch };
    if (in && out) {
        it.in = (struct layout){ .stride = in_stride, .distance = in_distance };
        it.out = (struct layout){ .stride = out_stride, .distance = out_distance };
    }
    for (int i = 0; i < rank; ++i) {
        it.sizes[i] = entry(sizes, width, i);
        it.in.embedding[i] = in ? entry(in, width, i) : 0;
        it.out.embedding[i] = out ? entry(out, width, i) : 0;
    }
    return (struct request){ check(&it, in, out), it };
}

static struct request packed(int rank, int x, int y, int z, cufftType type, int batch)
{
    return many(sizeof x, rank, (int[]){ x, y, z }, NULL, 0, 0, NULL, 0, 0, type, batch);
}

static struct request typed(struct request request, cudaDataType in, cudaDataType out,
                            cudaDataType execution)
{
    static const struct
    {
        cudaDataType in, out, execution;
        cufftType type;
    } types[] = {
        { CUDA_C_32F, CUDA_C_32F, CUDA_C_32F, CUFFT_C2C },
        { CUDA_R_32F, CUDA_C_32F, CUDA_C_32F, CUFFT_R2C },
        { CUDA_C_32F, CUDA_R_32F, CUDA_C_32F, CUFFT_C2R },
        { CUDA_C_64F, CUDA_C_64F, CUDA_C_64F, CUFFT_Z2Z },
        { CUDA_R_64F, CUDA_C_64F, CUDA_C_64F, CUFFT_D2Z },
        { CUDA_C_64F, CUDA_R_64F, CUDA_C_64F, CUFFT_Z2D },
    };
    for (size_t i = 0; i < COUNT_OF(types); ++i) {
        request.transform.type = types[i].type;
        if (types[i].in == in && types[i].out == out && types[i].execution == execution)
            return request;
    }
    SPARE_LAST_ERROR();
    cuemu_refuse("a cuFFT transform that is not all in single or all in double precision");
    return (struct request){ .status = CUFFT_NOT_SUPPORTED };
}

// A GPU transforms a short row with small factors in one kernel, which needs no work area.
static bool is_simple(long long length, int rank)
{
    enum { LONGEST = 4096, LONGEST_POWER_OF_TWO = 16384, LARGEST_FACTOR = 7 };
    if (length > (rank == 1 && powerof2(length) ? LONGEST_POWER_OF_TWO : LONGEST))
        return false;
    for (int factor = 2; factor <= LARGEST_FACTOR; ++factor) {
        while (length % factor == 0)
            length /= factor;
    }
    return length == 1;
}

// As large as the data. An estimate is generous from two dimensions on.
static size_t area_size(const struct transform *it, bool is_estimate)
{
    bool is_needed = is_estimate && it->rank > 1;
    double size = (double)it->batch * (is_double(it->type) ? sizeof(double) : sizeof(float));
    for (int i = 0; i < it->rank; ++i) {
        is_needed |= !is_simple(it->sizes[i], it->rank);
        size *= (double)it->sizes[i];
    }
    size *= takes_real(it->type) || gives_real(it->type) ? 1 : 2;
    return is_needed ? (size_t)MIN(size, 0x1p62) : 0;
}

static cufftResult give_size(struct request request, size_t *work_size, bool is_estimate)
{
    TRY(request.status);
    REQUIRE(work_size, CUFFT_INVALID_VALUE);
    *work_size = area_size(&request.transform, is_estimate);
    return CUFFT_SUCCESS;
}

static cufftResult measure(cufftHandle handle, struct request request, size_t *work_size)
{
    return copy_of(handle).is_alive ? give_size(request, work_size, false) : CUFFT_INVALID_PLAN;
}

static cufftResult make(cufftHandle handle, struct request request, size_t *work_size)
{
    SPARE_LAST_ERROR();
    LOCK_UNTIL_RETURN(&lock);
    struct plan *plan = find(handle);
    REQUIRE(plan && plan->transform.rank == 0, CUFFT_INVALID_PLAN);
    TRY(request.status);
    const size_t size = area_size(&request.transform, false);
    size_t available = 0;
    REQUIRE(cudaMemGetInfo(&available, NULL) == cudaSuccess
                    && (plan->lacks_area || size <= available),
            CUFFT_INTERNAL_ERROR);
    if (work_size)
        *work_size = size;
    plan->transform = request.transform;
    return CUFFT_SUCCESS;
}

static cufftResult create(cufftHandle *handle, struct request request)
{
    REQUIRE(handle, CUFFT_INVALID_VALUE);
    *handle = 0;
    TRY(cufftCreate(handle));
    const cufftResult status = make(*handle, request, NULL);
    if (status != CUFFT_SUCCESS) {
        cufftDestroy(*handle);
        *handle = 0;
    }
    return status;
}

// Each way to describe a transform has up to four calls.
#define ON_HANDLE(maker, measurer, request, ...)                           \
  cufftResult maker(cufftHandle handle, __VA_ARGS__, size_t *work_size)    \
  {                                                                        \
    return make(handle, request, work_size);                               \
  }                                                                        \
  cufftResult measurer(cufftHandle handle, __VA_ARGS__, size_t *work_size) \
  {                                                                        \
    return measure(handle, request, work_size);                            \
  }
#define ALL_CALLS(form, request, ...)                                      \
  ON_HANDLE(cufftMakePlan##form, cufftGetSize##form, request, __VA_ARGS__) \
  cufftResult cufftPlan##form(cufftHandle *handle, __VA_ARGS__)            \
  {                                                                        \
    return create(handle, request);                                        \
  }                                                                        \
  cufftResult cufftEstimate##form(__VA_ARGS__, size_t *work_size)          \
  {                                                                        \
    return give_size(request, work_size, true);                            \
  }
#define MANY(type) \
  many(sizeof *n, rank, n, in, in_stride, in_distance, out, out_stride, out_distance, type, batch)

ALL_CALLS(1d, packed(1, x, 0, 0, type, batch), int x, cufftType type, int batch)
ALL_CALLS(2d, packed(2, x, y, 0, type, 1), int x, int y, cufftType type)
ALL_CALLS(3d, packed(3, x, y, z, type, 1), int x, int y, int z, cufftType type)
ALL_CALLS(Many, MANY(type), int rank, int *n, int *in, int in_stride, int in_distance, int *out,
          int out_stride, int out_distance, cufftType type, int batch)
ON_HANDLE(cufftMakePlanMany64, cufftGetSizeMany64, MANY(type), int rank, long long *n,
          long long *in, long long in_stride, long long in_distance, long long *out,
          long long out_stride, long long out_distance, cufftType type, long long batch)

cufftResult cufftXtMakePlanMany(cufftHandle handle, int rank, long long *n, long long *in,
                                long long in_stride, long long in_distance, cudaDataType in_type,
                                long long *out, long long out_stride, long long out_distance,
                                cudaDataType out_type, long long batch, size_t *work_size,
                                cudaDataType execution)
{
    return make(handle, typed(MANY(CUFFT_C2C), in_type, out_type, execution), work_size);
}

cufftResult cufftXtGetSizeMany(cufftHandle handle, int rank, long long *n, long long *in,
                               long long in_stride, long long in_distance, cudaDataType in_type,
                               long long *out, long long out_stride, long long out_distance,
                               cudaDataType out_type, long long batch, size_t *work_size,
                               cudaDataType execution)
{
    return measure(handle, typed(MANY(CUFFT_C2C), in_type, out_type, execution), work_size);
}

cufftResult cufftGetSize(cufftHandle handle, size_t *work_size)
{
    const struct transform transform = copy_of(handle).transform;
    REQUIRE(transform.rank, CUFFT_INVALID_PLAN);
    return give_size((struct request){ CUFFT_SUCCESS, transform }, work_size, false);
}

cufftResult cufftSetWorkArea(cufftHandle handle, void *area)
{
    LOCK_UNTIL_RETURN(&lock);
    REQUIRE(find(handle), CUFFT_INVALID_PLAN);
    find(handle)->lacks_area &= !area;
    return CUFFT_SUCCESS;
}

// It counts when the plan is made.
cufftResult cufftSetAutoAllocation(cufftHandle handle, int is_on)
{
    LOCK_UNTIL_RETURN(&lock);
    REQUIRE(find(handle), CUFFT_INVALID_PLAN);
    if (find(handle)->transform.rank == 0)
        find(handle)->lacks_area = !is_on;
    return CUFFT_SUCCESS;
}

// As on a GPU, the plan's type counts, whichever call is used.
cufftResult cufftXtExec(cufftHandle handle, void *in, void *out, int direction)
{
    const struct plan plan = copy_of(handle);
    const cufftType type = plan.transform.type;
    const size_t alignment = is_double(type) ? sizeof(cufftDoubleComplex) : sizeof(cufftComplex);
    REQUIRE(plan.transform.rank, CUFFT_INVALID_PLAN);
    if (takes_real(type) || gives_real(type))
        direction = takes_real(type) ? CUFFT_FORWARD : CUFFT_INVERSE;
    REQUIRE(in && out && ((uintptr_t)in | (uintptr_t)out) % alignment == 0
                    && (direction == CUFFT_FORWARD || direction == CUFFT_INVERSE),
            CUFFT_INVALID_VALUE);
    REQUIRE(!plan.lacks_area || !area_size(&plan.transform, false), CUFFT_NO_WORKSPACE);
    SPARE_LAST_ERROR();
    return transform_launch(&plan.transform, in, out, direction, plan.stream) ? CUFFT_EXEC_FAILED
                                                                              : CUFFT_SUCCESS;
}

cufftResult cufftExecC2C(cufftHandle handle, cufftComplex *in, cufftComplex *out, int direction)
{
    return cufftXtExec(handle, in, out, direction);
}

cufftResult cufftExecR2C(cufftHandle handle, cufftReal *in, cufftComplex *out)
{
    return cufftXtExec(handle, in, out, CUFFT_FORWARD);
}

cufftResult cufftExecC2R(cufftHandle handle, cufftComplex *in, cufftReal *out)
{
    return cufftXtExec(handle, in, out, CUFFT_INVERSE);
}

cufftResult cufftExecZ2Z(cufftHandle handle, cufftDoubleComplex *in, cufftDoubleComplex *out,
                         int direction)
{
    return cufftXtExec(handle, in, out, direction);
}

cufftResult cufftExecD2Z(cufftHandle handle, cufftDoubleReal *in, cufftDoubleComplex *out)
{
    return cufftXtExec(handle, in, out, CUFFT_FORWARD);
}

cufftResult cufftExecZ2D(cufftHandle handle, cufftDoubleComplex *in, cufftDoubleReal *out)
{
    return cufftXtExec(handle, in, out, CUFFT_INVERSE);
}

cufftResult cufftGetVersion(int *version)
{
    REQUIRE(version, CUFFT_INVALID_VALUE);
    *version = CUFFT_VERSION;
    return CUFFT_SUCCESS;
}

cufftResult cufftGetProperty(libraryPropertyType part, int *value)
{
    return give_version(part, value, CUFFT_VER_MAJOR, CUFFT_VER_MINOR, CUFFT_VER_PATCH)
            ? CUFFT_SUCCESS
            : CUFFT_INVALID_VALUE;
}
