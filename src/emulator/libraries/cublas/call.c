#include "call.h"

#include "handle.h"
#include "support.h"

#include <limits.h>
#include <string.h>

static void add_argument(struct call *call, const void *field, unsigned kind, bool is_legal)
{
    call->arguments[call->argument_count++] =
            (struct argument){ (size_t)((const char *)field - (char *)call), kind };
    if (!is_legal && !call->illegal_argument)
        call->illegal_argument = call->argument_count;
}

void refuse(struct call *call, const char *feature)
{
    SPARE_LAST_ERROR();
    cuemu_refuse(feature);
    call->status = CUBLAS_STATUS_NOT_SUPPORTED;
}

static int narrowed(struct call *call, int64_t value)
{
    if (value > INT_MAX || value < -INT_MAX)
        refuse(call, "a cuBLAS size or step that does not fit in 32 bits");
    return (int)value;
}

static bool scalars_are_on_host(const struct call *call)
{
    return call->handle->pointer_mode == CUBLAS_POINTER_MODE_HOST;
}

void add_option(struct call *call, char *field, int value, const char *letters)
{
    const bool is_legal = (size_t)value < strlen(letters);
    *field = letters[is_legal ? value : 0];
    add_argument(call, field, ITSELF, is_legal);
}

void add_size(struct call *call, int *field, int64_t value)
{
    *field = narrowed(call, value);
    add_argument(call, field, ITSELF, value >= 0);
}

void add_count(struct call *call, int *field, int64_t value)
{
    call->is_empty |= value < 1;
    add_size(call, field, MAX(value, 0));
}

void add_batch(struct call *call, int64_t value)
{
    add_size(call, &call->batch, value);
    --call->argument_count;
}

void add_scalar(struct call *call, struct scalar *field, void *pointer, size_t size)
{
    if (!pointer)
        call->status = CUBLAS_STATUS_INVALID_VALUE;
    else if (scalars_are_on_host(call))
        memcpy(field->value, pointer, size);
    else
        cuemu_library_uses(field->on_device = pointer, size);
    add_argument(call, field, BY_SCALAR, true);
}

static size_t result_size(const struct call *call)
{
    return call->result_kind == ELEMENT      ? call->type->size
            : call->result_kind == MAGNITUDE ? call->type->real_size
            : call->is_wide                  ? sizeof(int64_t)
                                             : sizeof(int);
}

static void expect_output(struct call *call, void *pointer, size_t size)
{
    call->gives_to_host = scalars_are_on_host(call);
    if (!pointer)
        call->status = CUBLAS_STATUS_INVALID_VALUE;
    else if (!call->gives_to_host)
        cuemu_library_uses(pointer, size);
    else // cuBLAS stores it on the caller's thread, which must not be given device memory
        *(volatile char *)pointer = *(volatile char *)pointer;
}

void add_result(struct call *call, enum result kind, void *pointer)
{
    call->result_kind = kind;
    call->result = pointer;
    expect_output(call, pointer, result_size(call));
}

void add_variable(struct call *call, struct operand *field, void *pointer, size_t size)
{
    *field = (struct operand){ .start = pointer, .rows = (int64_t)size };
    expect_output(call, pointer, size);
    add_argument(call, &field->start, BY_POINTER, true);
}

void add_operand(struct call *call, struct operand *field, void *start, enum access access,
                 int64_t rows, int64_t columns)
{
    *field = (struct operand){ .start = start, .rows = rows, .columns = columns, .access = access };
    add_argument(call, &field->start, BY_POINTER, true);
}

void add_step(struct call *call, struct operand *field, int64_t value, bool is_legal)
{
    field->step = narrowed(call, value);
    add_argument(call, &field->step, ITSELF, is_legal);
}

void *value_of(struct scalar *scalar)
{
    return scalar->on_device ? scalar->on_device : scalar->value;
}

bool is_zero(const struct type *type, const void *scalar)
{
    for (size_t i = 0; i < type->size / type->real_size; ++i)
        REQUIRE((type->real_size == sizeof(float) ? ((const float *)scalar)[i]
                                                  : ((const double *)scalar)[i])
                        == 0,
                false);
    return true;
}

typedef const void *word;

// Fortran expects the length of each option after the arguments, and ignores any more.
void call_fortran(fortran_routine *routine, word arguments[MAX_ARGUMENTS])
{
    uintptr_t a[MAX_ARGUMENTS];
    for (int i = 0; i < MAX_ARGUMENTS; ++i)
        a[i] = arguments[i] ? (uintptr_t)arguments[i] : 1;
    typedef uintptr_t u;
    ((void (*)(u, u, u, u, u, u, u, u, u, u, u, u, u, u, u, u))routine)(
            a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10], a[11], a[12], a[13],
            a[14], a[15]);
}

// The routine gives a norm.
static void keep_result(const struct call *call, word *a)
{
    if (call->type->real_size == sizeof(float))
        *(float *)call->result = ((float (*)(word, word, word))call->routine)(a[0], a[1], a[2]);
    else
        *(double *)call->result = ((double (*)(word, word, word))call->routine)(a[0], a[1], a[2]);
}

void run_as_it_is(struct call *call)
{
    word arguments[MAX_ARGUMENTS] = { 0 };
    for (int i = 0; i < call->argument_count; ++i) {
        void *field = (char *)call + call->arguments[i].offset;
        arguments[i] = call->arguments[i].kind == BY_POINTER ? *(char **)field
                : call->arguments[i].kind == BY_SCALAR       ? value_of(field)
                                                             : field;
    }
    if (call->result_kind)
        keep_result(call, arguments);
    else
        call_fortran(call->routine, arguments);
}

static void visit_columns(const struct call *call, const struct operand *it,
                          void (*visit)(const void *start, size_t size))
{
    const int64_t step = abs(it->step);
    const bool is_dense = step == it->rows;
    const size_t size = (size_t)(it->rows * (is_dense ? it->columns : 1)) * call->type->size;
    for (int64_t i = 0; size && i < (is_dense ? 1 : it->columns); ++i)
        visit(it->start + (size_t)(i * step) * call->type->size, size);
}

static bool is_used(struct call *call, const struct operand *it)
{
    struct scalar *factor = it == &call->b && call->has_second_factor ? &call->beta : &call->alpha;
    return it->access != UNUSED && it->rows > 0 && it->columns > 0
            && (it->access == OUT || !call->has_factor || !is_zero(call->type, value_of(factor)));
}

static bool run_one(struct call call, int index)
{
    call.index_in_batch = index;
    for (struct operand *it = call.operands; it < call.operands + OPERAND_COUNT; ++it) {
        if (it->access != UNUSED && !is_used(&call, it))
            continue;
        REQUIRE(!it->is_list || cuemu_library_reaches(it->start), false);
        it->start = it->is_list ? ((char **)it->start)[index]
                                : it->start + index * it->stride * (long long)call.type->size;
        REQUIRE(it->access == UNUSED || cuemu_library_reaches(it->start), false);
        if (it->access == IN)
            visit_columns(&call, it, cuemu_library_reads);
    }
    struct call changeable = call;
    call.run(&changeable);
    for (struct operand *it = call.operands; it < call.operands + OPERAND_COUNT; ++it) {
        if (it->access == OUT)
            visit_columns(&call, it, cuemu_library_wrote);
        else if (it->access == UNUSED && it->start) // a variable
            cuemu_library_wrote(it->start, (size_t)it->rows);
    }
    return true;
}

static bool reaches_scalars(const struct call *call)
{
    const void *const addresses[] = { call->alpha.on_device, call->beta.on_device,
                                      call->gives_to_host ? NULL : call->result };
    for (size_t i = 0; i < COUNT_OF(addresses); ++i)
        REQUIRE(!addresses[i] || cuemu_library_reaches(addresses[i]), false);
    return true;
}

static void run(void *arguments)
{
    const struct call *call = arguments;
    if (!reaches_scalars(call))
        return;
    if (call->result)
        memset(call->result, 0, result_size(call));
    for (int i = 0; !call->is_empty && i < call->batch && run_one(*call, i);)
        ++i;
    if (call->result)
        cuemu_library_wrote(call->result, result_size(call));
}

static void announce(const struct call *call, const struct operand *it)
{
    if (it->access == UNUSED || !it->start || it->rows < 1 || it->columns < 1)
        return;
    const int64_t size = (int64_t)call->type->size;
    const int64_t to_last = (call->batch - 1) * it->stride;
    const int64_t span = (it->columns - 1) * abs(it->step) + it->rows + llabs(to_last);
    if (it->is_list)
        cuemu_library_uses(it->start, (size_t)call->batch * sizeof(void *));
    else
        cuemu_library_uses(it->start + MIN(to_last, 0) * size, (size_t)(span * size));
}

status_code submit(struct call *call, const char *name)
{
    SPARE_LAST_ERROR();
    REQUIRE(call->status != CUBLAS_STATUS_NOT_SUPPORTED, call->status);
    if (call->illegal_argument && *name) // cuBLAS prints this too
        printf(" ** On entry to %c%s parameter number %d had an illegal value\n",
               call->type->letter, name, call->illegal_argument);
    REQUIRE(!call->illegal_argument, CUBLAS_STATUS_INVALID_VALUE);
    TRY(call->status);
    for (int i = 0; !call->is_empty && call->batch > 0 && i < OPERAND_COUNT; ++i)
        announce(call, &call->operands[i]);
    cudaStream_t stream = call->handle->stream;
    REQUIRE(!cuemu_library_launch(stream, run, call, sizeof *call), CUBLAS_STATUS_EXECUTION_FAILED);
    REQUIRE(!call->gives_to_host || !cudaStreamSynchronize(stream), CUBLAS_STATUS_MAPPING_ERROR);
    return CUBLAS_STATUS_SUCCESS;
}
