// The functions that CUDA adds to math.h, to fewer digits than their rounding can change.

#include "show.h"

#include <initializer_list>

// clang-format off
#define EXPRESSIONS(E) \
    E(rsqrt(x)) E(rsqrtf(x)) E(rcbrt(x)) E(sinpi(x) + 0) E(cospif(x) + 0) E(erfinv(x)) E(erfinvf(x)) E(erfcinv(x)) \
    E(erfcx(x)) E(normcdf(x)) E(normcdfinv(x) + 0) E(cyl_bessel_i0(x)) E(cyl_bessel_i1f(x)) E(rhypot(x, 2.0)) \
    E(norm3d(x, 2, 3)) E(rnorm4df(x, 2, 3, 4)) E(exp10(x)) E(__expf(x)) E(__log2f(x)) E(__powf(x, 2)) \
    E(__fdividef(x, 3)) E(__fdividef(x, 1e38f)) E(sqrt(float(x))) E(abs(x)) E(pow(float(x), 2)) E(sizeof(sin(float(x))))
// clang-format on

#define CASE(expression) \
  if (index-- == 0)      \
    return expression;
#define NAME(expression) #expression,

constexpr int count = 9;
__constant__ double arguments[count] = { -2.25, -0.6, 0, 1e-9, 0.3, 0.5, 0.999, 1, 130 };

__device__ double evaluate(int index, double x)
{
    EXPRESSIONS(CASE)
    return 0;
}

__global__ void tabulate(double *out, int index)
{
    const double value = evaluate(index, arguments[threadIdx.x]);
    out[threadIdx.x] = isnan(value) ? NAN : value;
}

__global__ void vectors(double *out)
{
    const float4 quad = make_float4(1, 2, 3, 4);
    float sine = 0;
    float cosine = 0;
    sincospif(0.25f, &sine, &cosine);
    const double values[count] = {
        quad.w, alignof(float4), sizeof(double3),  alignof(short2),     sine,
        cosine, __ldg(out),      double(warpSize), make_double2(1, 2).y
    };
    for (int i = 0; i < count; ++i)
        out[i] = values[i];
}

int main()
{
    const Results<double> results(count);
    vectors<<<1, 1>>>(results);
    results.show("vectors", " %.4g");
    int index = 0;
    for (const char *name : { EXPRESSIONS(NAME) }) {
        tabulate<<<1, count>>>(results, index++);
        results.show(name, " %.4g");
    }
}
