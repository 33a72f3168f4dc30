#include "composed.h"

#include "support.h"

#include <string.h>

#define TYPE(letter, prefix, real, parts, lacgv)                                       \
  extern fortran_routine prefix##copy_, prefix##axpy_, prefix##lacpy_, prefix##getrf_, \
          prefix##getri_, prefix##gemm_;                                               \
  const struct type cuemu_blas_##letter = {                                            \
      #letter[0],     (parts) * sizeof(real), sizeof(real),   (const real[]){ 1, 0 },  \
      prefix##copy_,  prefix##axpy_,          prefix##lacpy_, prefix##getrf_,          \
      prefix##getri_, prefix##gemm_,          lacgv                                    \
  }

extern fortran_routine clacgv_, zlacgv_;
TYPE(S, s, float, 1, NULL);
TYPE(D, d, double, 1, NULL);
TYPE(C, c, float, 2, clacgv_);
TYPE(Z, z, double, 2, zlacgv_);

enum { LONGEST_SUM = 2048 };

static const int one = 1;

static char *element(const struct call *call, const struct operand *it, int row, int column)
{
    return it->start + ((size_t)column * (size_t)it->step + (size_t)row) * call->type->size;
}

static struct operand temporary(const struct call *call, int rows, int columns)
{
    return (struct operand){ .start = allocate((size_t)rows * (size_t)columns, call->type->size),
                             .step = MAX(rows, 1),
                             .rows = rows,
                             .columns = columns };
}

// The part is 'U' or 'L' for a triangle, and 'A' for all.
static void copy_matrix(const struct call *call, char part, const struct operand *from,
                        const struct operand *to)
{
    const int rows = (int)to->rows;
    const int columns = (int)to->columns;
    if (from->start != to->start)
        FORTRAN(call->type->lacpy, &part, &rows, &columns, from->start, &from->step, to->start,
                &to->step);
}

static void copy_vector(const struct call *call, const struct operand *from,
                        const struct operand *to)
{
    const int count = (int)to->columns;
    FORTRAN(call->type->copy, &count, from->start, &from->step, to->start, &to->step);
}

static struct operand gathered(const struct call *call, const struct operand *vector)
{
    const struct operand copy = temporary(call, 1, (int)vector->columns);
    copy_vector(call, vector, &copy);
    return copy;
}

// Unlike OpenBLAS, cuBLAS multiplies by 0 too, so that NaNs and infinities give NaNs.
static void scale(struct call *call, size_t factor_size)
{
    struct type of_factor = *call->type;
    of_factor.size = factor_size;
    if (!is_zero(&of_factor, value_of(&call->alpha))) {
        run_as_it_is(call);
        return;
    }
    const size_t parts = call->type->size / call->type->real_size;
    const bool is_single = call->type->real_size == sizeof(float);
    for (int i = 0; i < call->n; ++i) {
        void *value = element(call, &call->x, 0, i);
        double products[2] = { 0 };
        for (size_t j = 0; j < parts; ++j)
            products[j] = 0 * (is_single ? ((float *)value)[j] : ((double *)value)[j]);
        for (size_t j = 0; j < parts; ++j) {
            const double product =
                    factor_size > call->type->real_size ? products[0] + products[1] : products[j];
            if (is_single)
                ((float *)value)[j] = (float)product;
            else
                ((double *)value)[j] = product;
        }
    }
}

void run_scal(struct call *call)
{
    scale(call, call->type->size);
}

void run_real_scal(struct call *call)
{
    scale(call, call->type->real_size);
}

// OpenBLAS adds up a product's terms nearly one by one. A GPU splits a thin product's long sums
// among many threads, which rounds far less.
static bool has_long_sums(int m, int n, int k)
{
    return k > LONGEST_SUM && k / 4 > MAX(m, n);
}

// Gives C the product of k terms from the first on, as the sum of two halves.
static void multiply(struct call *call, int first, int k, const void *beta, const struct operand *c)
{
    if (has_long_sums(call->m, call->n, k)) {
        const struct operand half = temporary(call, call->m, call->n);
        multiply(call, first, k / 2, beta, c);
        multiply(call, first + k / 2, k - k / 2, (const double[2]){ 0 }, &half);
        for (int i = 0; i < call->n; ++i)
            FORTRAN(call->type->axpy, &call->m, call->type->one, element(call, &half, 0, i), &one,
                    element(call, c, 0, i), &one);
        free(half.start);
        return;
    }
    const bool is_plain_a = call->transa == 'N';
    const bool is_plain_b = call->transb == 'N';
    FORTRAN(call->type->gemm, &call->transa, &call->transb, &call->m, &call->n, &k,
            value_of(&call->alpha),
            element(call, &call->a, is_plain_a ? 0 : first, is_plain_a ? first : 0), &call->a.step,
            element(call, &call->b, is_plain_b ? first : 0, is_plain_b ? 0 : first), &call->b.step,
            beta, c->start, &c->step);
}

// Some of OpenBLAS's kernels read A and B even where alpha is 0.
void run_gemm(struct call *call)
{
    multiply(call, 0, is_zero(call->type, value_of(&call->alpha)) ? 0 : call->k,
             value_of(&call->beta), &call->c);
}

// cuBLAS takes an increment of 0 here.
void run_gemv(struct call *call)
{
    const struct operand y = call->y;
    const int m = (int)y.columns;
    const int k = (int)call->x.columns;
    const bool is_long = has_long_sums(m, 1, k);
    if (!call->x.start || (call->x.step && y.step && !is_long)) {
        run_as_it_is(call);
        return;
    }
    call->x = gathered(call, &call->x);
    call->y = gathered(call, &y);
    if (is_long) {
        call->m = m, call->n = 1, call->k = k, call->transb = 'N';
        call->b = (struct operand){ .start = call->x.start, .step = k };
        call->c = (struct operand){ .start = call->y.start, .step = m };
        run_gemm(call);
    } else {
        run_as_it_is(call);
    }
    copy_vector(call, &call->y, &y);
    free(call->x.start);
    free(call->y.start);
}

// The routine is syr2k, here of rank 1.
void run_complex_syr2(struct call *call)
{
    const struct operand x = gathered(call, &call->x);
    const struct operand y = gathered(call, &call->y);
    FORTRAN(call->routine, &call->uplo, "T", &call->n, &one, value_of(&call->alpha), x.start, &one,
            y.start, &one, call->type->one, call->a.start, &call->a.step);
    free(x.start);
    free(y.start);
}

// The routine is gemm, of whose product one triangle is kept.
static void update_triangle(struct call *call, const char *transposed, const void *beta)
{
    const struct operand whole = temporary(call, call->n, call->n);
    const bool is_first = call->transa != 'N';
    copy_matrix(call, call->uplo, &call->c, &whole);
    FORTRAN(call->routine, is_first ? transposed : "N", is_first ? "N" : transposed, &call->n,
            &call->n, &call->k, value_of(&call->alpha), call->a.start, &call->a.step, call->b.start,
            &call->b.step, beta, whole.start, &whole.step);
    copy_matrix(call, call->uplo, &whole, &call->c);
    free(whole.start);
}

void run_syrkx(struct call *call)
{
    update_triangle(call, "T", value_of(&call->beta));
}

void run_herkx(struct call *call)
{
    const size_t real_size = call->type->real_size;
    double beta[2] = { 0 };
    update_triangle(call, "C", memcpy(beta, value_of(&call->beta), real_size));
    for (int i = 0; i < call->n; ++i)
        memset(element(call, &call->c, i, i) + real_size, 0, real_size);
}

// BLAS works in place, and has no C.
void run_trmm(struct call *call)
{
    copy_matrix(call, 'A', &call->b, &call->c);
    call->b = call->c;
    call->argument_count -= 2;
    run_as_it_is(call);
}

// Adds a multiple of a column of op(matrix) to the first column of sum. The second is scratch.
static void add_column(struct call *call, const struct operand *sum, struct scalar *factor,
                       const struct operand *matrix, char operation, int column)
{
    if (is_zero(call->type, value_of(factor)))
        return;
    const bool is_plain = operation == 'N';
    char *term = element(call, sum, 0, 1);
    FORTRAN(call->type->copy, &call->m,
            element(call, matrix, is_plain ? 0 : column, is_plain ? column : 0),
            is_plain ? &one : &matrix->step, term, &one);
    if (operation == 'C' && call->type->lacgv)
        FORTRAN(call->type->lacgv, &call->m, term, &one);
    FORTRAN(call->type->axpy, &call->m, value_of(factor), term, &one, sum->start, &one);
}

// Column by column, as C may be A or B.
void run_geam(struct call *call)
{
    const struct operand sum = temporary(call, call->m, 2);
    const size_t size = (size_t)call->m * call->type->size;
    for (int column = 0; column < call->n; ++column) {
        memset(sum.start, 0, size);
        add_column(call, &sum, &call->alpha, &call->a, call->transa, column);
        add_column(call, &sum, &call->beta, &call->b, call->transb, column);
        memcpy(element(call, &call->c, 0, column), sum.start, size);
    }
    free(sum.start);
}

// The routine is tbmv, with a band that is only the diagonal.
void run_dgmm(struct call *call)
{
    const struct operand diagonal = gathered(call, &call->x);
    const bool is_left = call->side == 'L';
    const int none = 0;
    copy_matrix(call, 'A', &call->a, &call->c);
    for (int i = 0; call->m && call->n && i < (is_left ? call->n : call->m); ++i)
        FORTRAN(call->routine, "U", "N", "N", is_left ? &call->m : &call->n, &none, diagonal.start,
                &one, element(call, &call->c, is_left ? 0 : i, is_left ? i : 0),
                is_left ? &one : &call->c.step);
    free(diagonal.start);
}

// LAPACK has one more argument, for errors that have been ruled out.
void run_repacking(struct call *call)
{
    call->arguments[call->argument_count++] = (struct argument){ offsetof(struct call, k), ITSELF };
    run_as_it_is(call);
}

static int *pivots_of(const struct call *call)
{
    return call->pivots + (size_t)call->index_in_batch * (size_t)call->n;
}

static int *info_of(const struct call *call)
{
    cuemu_library_wrote(&call->info[call->index_in_batch], sizeof *call->info);
    return &call->info[call->index_in_batch];
}

void run_getrf(struct call *call)
{
    FORTRAN(call->routine, &call->n, &call->n, call->a.start, &call->a.step, pivots_of(call),
            info_of(call));
    cuemu_library_wrote(pivots_of(call), (size_t)call->n * sizeof *call->pivots);
}

void run_getrs(struct call *call)
{
    int info = 0;
    FORTRAN(call->routine, &call->transa, &call->n, &call->k, call->a.start, &call->a.step,
            pivots_of(call), call->b.start, &call->b.step, &info);
}

// Turns the factors in C into the inverse.
static void invert(struct call *call, const int *pivots)
{
    const struct operand work = temporary(call, call->n, 1);
    FORTRAN(call->type->getri, &call->n, call->c.start, &call->c.step, pivots, work.start,
            &work.step, info_of(call));
    free(work.start);
}

void run_getri(struct call *call)
{
    copy_matrix(call, 'A', &call->a, &call->c);
    invert(call, pivots_of(call));
}

void run_matinv(struct call *call)
{
    int *pivots = allocate((size_t)call->n, sizeof *pivots);
    copy_matrix(call, 'A', &call->a, &call->c);
    FORTRAN(call->type->getrf, &call->n, &call->n, call->c.start, &call->c.step, pivots,
            info_of(call));
    invert(call, pivots);
    free(pivots);
}
