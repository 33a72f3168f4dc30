#include "reductions.h"

#include "support.h"

#include <math.h>
#include <stddef.h>

enum { LONGEST_RUN = 256 }; // of terms that are added one by one

struct value
{
    double real, imaginary;
};

static bool is_single(const struct call *call)
{
    return call->type->real_size == sizeof(float);
}

static bool is_complex(const struct call *call)
{
    return call->type->size > call->type->real_size;
}

// A negative increment goes through the vector from its end.
static inline struct value element(const struct call *call, const struct operand *vector, int index)
{
    const ptrdiff_t place =
            (ptrdiff_t)(vector->step < 0 ? index - call->n + 1 : index) * vector->step;
    const void *parts = vector->start + place * (ptrdiff_t)call->type->size;
    if (is_single(call))
        return (struct value){ *(const float *)parts,
                               is_complex(call) ? ((const float *)parts)[1] : 0 };
    return (struct value){ *(const double *)parts,
                           is_complex(call) ? ((const double *)parts)[1] : 0 };
}

static inline double magnitude(const struct call *call, int index)
{
    const struct value it = element(call, &call->x, index);
    const double sum = fabs(it.real) + fabs(it.imaginary);
    return is_single(call) ? (float)sum : sum;
}

// The first of the largest magnitudes, times a sign, that are above a bound. A NaN never is.
static void find(struct call *call, double sign, double bound)
{
    int position = 1;
    for (int i = 0; i < call->n; ++i) {
        const double value = sign * magnitude(call, i);
        if (value > bound)
            bound = value, position = i + 1;
    }
    if (call->is_wide)
        *(int64_t *)call->result = position;
    else
        *(int *)call->result = position;
}

void run_amax(struct call *call)
{
    find(call, 1, 0);
}

void run_amin(struct call *call)
{
    find(call, -1, -INFINITY);
}

enum term { MAGNITUDES, PRODUCTS, CONJUGATE_PRODUCTS };

static inline struct value term_at(const struct call *call, enum term term, int index)
{
    if (term == MAGNITUDES)
        return (struct value){ magnitude(call, index), 0 };
    struct value x = element(call, &call->x, index);
    const struct value y = element(call, &call->y, index);
    if (term == CONJUGATE_PRODUCTS)
        x.imaginary = -x.imaginary;
    return (struct value){ x.real * y.real - x.imaginary * y.imaginary,
                           x.real * y.imaginary + x.imaginary * y.real };
}

static struct value sum(const struct call *call, enum term term, int first, int count)
{
    if (count > LONGEST_RUN) {
        const struct value low = sum(call, term, first, count / 2);
        const struct value high = sum(call, term, first + count / 2, count - count / 2);
        return (struct value){ low.real + high.real, low.imaginary + high.imaginary };
    }
    struct value total = { 0, 0 };
    for (int i = first; i < first + count; ++i) {
        const struct value it = term_at(call, term, i);
        total.real += it.real;
        total.imaginary += it.imaginary;
    }
    return total;
}

static void give_sum(struct call *call, enum term term)
{
    const struct value total = sum(call, term, 0, call->n);
    for (int i = 0; i <= (is_complex(call) && term != MAGNITUDES); ++i) {
        const double part = i ? total.imaginary : total.real;
        if (is_single(call))
            ((float *)call->result)[i] = (float)part;
        else
            ((double *)call->result)[i] = part;
    }
}

void run_asum(struct call *call)
{
    give_sum(call, MAGNITUDES);
}

void run_dot(struct call *call)
{
    give_sum(call, PRODUCTS);
}

void run_dotc(struct call *call)
{
    give_sum(call, CONJUGATE_PRODUCTS);
}
