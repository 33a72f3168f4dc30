// A call of any routine. The routine adds its parameters in order, which checks them and lists them
// for Fortran, whose routines take nearly the same ones, each by its address.

#ifndef CUEMU_CUBLAS_CALL_H
#define CUEMU_CUBLAS_CALL_H

#include <cuda_runtime_api.h>
#include <stdbool.h>
#include <stdint.h>

// routines.c must not see cuBLAS's header, whose prototypes have other pointer types.
typedef unsigned status_code;
struct cublasContext;
enum { NO_HANDLE = 1, INVALID_VALUE = 7 };

typedef void fortran_routine(void);

enum { MAX_ARGUMENTS = 16, OPERAND_COUNT = 5, LARGEST_SCALAR = 5 * sizeof(double) };

// One of the four types, with the routines that others are composed of.
struct type
{
    char letter;
    size_t size, real_size;
    const void *one;
    fortran_routine *copy, *axpy, *lacpy, *getrf, *getri, *gemm, *lacgv;
};

extern const struct type cuemu_blas_S, cuemu_blas_D, cuemu_blas_C, cuemu_blas_Z;

// How an operand is used, for the sanitizer. Of a triangle or a band, only SOME is read.
enum access { UNUSED, SOME, IN, OUT };

// A matrix. A vector is one of a single row, and its increment is the step from column to column.
struct operand
{
    char *start;
    int step;
    int64_t rows, columns;
    long long stride; // from one of a batch to the next
    enum access access;
    bool is_list; // of pointers, one for each of a batch
};

// It is read during the call if it is on the host, and in stream order if it is on the device.
struct scalar
{
    void *on_device;
    _Alignas(double) char value[LARGEST_SCALAR];
};

enum result { NO_RESULT, ELEMENT, MAGNITUDE, POSITION };

struct call
{
    const struct type *type;
    fortran_routine *routine;
    void (*run)(struct call *call);
    bool is_wide; // a _64 form

    char transa, transb, uplo, side, diag;
    int m, n, k, kl, ku;
    struct scalar alpha, beta;
    union {
        struct
        {
            struct operand a, b, c, x, y;
        };
        struct operand operands[OPERAND_COUNT];
    };
    int *pivots, *info;
    int batch, index_in_batch;
    enum result result_kind;
    void *result;

    struct cublasContext *handle;
    struct argument
    {
        size_t offset; // in this struct, which gets copied
        enum { ITSELF, BY_POINTER, BY_SCALAR } kind;
    } arguments[MAX_ARGUMENTS];
    int argument_count;
    int illegal_argument; // the first, counted from 1
    status_code status;
    bool is_empty, gives_to_host;
    bool has_factor; // alpha: where it is 0, the operands that are only read need not exist
    bool has_second_factor; // beta, for B
};

// An option's value is an index into letters.
void add_option(struct call *call, char *field, int value, const char *letters);
void add_size(struct call *call, int *field, int64_t value);
// A size that cannot be wrong: with less than 1 there is nothing to do.
void add_count(struct call *call, int *field, int64_t value);
void add_batch(struct call *call, int64_t value);
void add_scalar(struct call *call, struct scalar *field, void *pointer, size_t size);
void add_result(struct call *call, enum result kind, void *pointer);
// A scalar that the routine changes.
void add_variable(struct call *call, struct operand *field, void *pointer, size_t size);
void add_operand(struct call *call, struct operand *field, void *start, enum access access,
                 int64_t rows, int64_t columns);
// A leading dimension or an increment.
void add_step(struct call *call, struct operand *field, int64_t value, bool is_legal);
void refuse(struct call *call, const char *feature);

// Queues the call, or complains of an illegal argument under the given name, if that is not empty.
status_code submit(struct call *call, const char *name);

void *value_of(struct scalar *scalar);
bool is_zero(const struct type *type, const void *scalar);
void call_fortran(fortran_routine *routine, const void *arguments[MAX_ARGUMENTS]);
#define FORTRAN(routine, ...) call_fortran(routine, (const void *[MAX_ARGUMENTS]){ __VA_ARGS__ })

// Runs the call's routine on the call's own arguments.
void run_as_it_is(struct call *call);

#endif
