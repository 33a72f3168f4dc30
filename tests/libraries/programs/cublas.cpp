// Every routine in each of its types. A line has the digest of all operands after a call with
// scalars on the host, after one with scalars on the device, and after the _64 form. For one type
// of each routine, every size and option is then replaced in turn by -1, 0 and 1.

#include "buffer.h"

#include <cublas_v2.h>

#include <cstring>
#include <type_traits>

static cublasHandle_t handle;

template<class Element, class Real>
struct Operands
{
    enum { Room = 200, Batch = 2, Scalars = 5 * Room };
    Buffer<Real> memory{ (Scalars + 16) * sizeof(Element) / sizeof(Real) };
    Buffer<double> lists{ 3 * Batch + 16 };
    Element *a = at(0), *b = at(Room), *c = at(2 * Room), *x = at(3 * Room), *y = at(4 * Room);
    Element **as = lists.at<Element *>(), **bs = as + Batch, **cs = bs + Batch;
    int *pivots = lists.at<int>(6 * Batch), *infos = pivots + 16;
    Element hostScalars[16] = {};
    Element *alpha = nullptr, *beta = nullptr, *result = nullptr;
    Real *realAlpha = nullptr, *realBeta = nullptr, *realResult = nullptr;
    int hostIndex[2] = {};
    struct // of either width
    {
        int *low;
        operator int *() const { return low; }
        operator int64_t *() const { return reinterpret_cast<int64_t *>(low); }
    } index = {};

    Element *at(size_t i) { return memory.template at<Element>(i); }

    void prepare(bool onDevice)
    {
        memory.fill();
        Element *const pointers[] = { a, a + 90, b, b + 90, c, c + 90 };
        cudaMemcpy(as, pointers, sizeof pointers, cudaMemcpyHostToDevice);
        cudaMemcpy(hostScalars, at(Scalars), sizeof hostScalars, cudaMemcpyDeviceToHost);
        cublasSetPointerMode(handle,
                             onDevice ? CUBLAS_POINTER_MODE_DEVICE : CUBLAS_POINTER_MODE_HOST);
        alpha = onDevice ? at(Scalars) : hostScalars;
        beta = alpha + 1, result = alpha + 2;
        realAlpha = reinterpret_cast<Real *>(alpha + 3), realBeta = realAlpha + 1;
        realResult = reinterpret_cast<Real *>(alpha + 5);
        hostIndex[0] = 0;
        cudaMemset(infos, 0, sizeof hostIndex);
        index.low = onDevice ? infos : hostIndex;
    }

    double digest()
    {
        if (alpha == hostScalars)
            cudaMemcpy(at(Scalars), hostScalars, sizeof hostScalars, cudaMemcpyHostToDevice);
        else
            cudaMemcpy(hostIndex, infos, sizeof hostIndex, cudaMemcpyDeviceToHost);
        return memory.digest() + hostIndex[0];
    }
};

// Calls a function with one of its arguments changed, if that is a size or an option.
struct Caller
{
    int position = -1, value = 0, count = 0;
    bool hasChanged = false;

    template<class T>
    void change(T &argument)
    {
        if (count++ != position)
            return;
        if constexpr (std::is_enum_v<T> || std::is_same_v<T, int>) {
            const int changed = std::is_enum_v<T> && value < 0 ? 9 : value;
            std::memcpy(&argument, &changed, sizeof changed);
            hasChanged = true;
        }
    }

    template<class... Parameters>
    int operator()(cublasStatus_t (*function)(cublasHandle_t, Parameters...),
                   std::common_type_t<Parameters>... arguments)
    {
        (change(arguments), ...);
        return hasChanged || position < 0 ? function(handle, arguments...) : 0;
    }
};

template<class Data>
static void check(const char *name, Data &data, int (*call)(Data &, Caller &, bool isWide),
                  bool varies)
{
    std::printf("%s:", name);
    Caller caller;
    for (int form = 0; form < 3; ++form) {
        data.prepare(form == 1);
        caller = {};
        const int status = call(data, caller, form == 2);
        std::printf(" %d %.2f", status, data.digest());
    }
    std::printf("\n");
    // A GPU computes something undefined for gemv with an illegal operation.
    for (int position = std::strstr(name, "gemv") ? 1 : 0; varies && position < caller.count;
         ++position) {
        char line[200] = "";
        for (int value = -1, length = 0; value <= 1; ++value) {
            Caller changing{ position, value };
            data.prepare(false);
            const int status = call(data, changing, false);
            // With a step of 0, many threads would write one element.
            const double digest = data.digest();
            if (changing.hasChanged)
                length += std::snprintf(line + length, sizeof line - length,
                                        status || !value ? " [ %d ]" : " [ %d %.2f ]", status,
                                        digest);
        }
        if (*line)
            std::printf("  %d:%s\n", position + 1, line);
    }
}

#define CHECK_FORMS(data, varies, name, wide, ...)                               \
  check<decltype(data)>(                                                         \
          #name, data,                                                           \
          [](decltype(data) &it, Caller &caller, bool isWide) {                  \
          return isWide ? caller(wide, __VA_ARGS__) : caller(name, __VA_ARGS__); \
          },                                                                     \
          varies)
#define CHECK(data, varies, name, ...) \
  CHECK_FORMS(data, varies, cublas##name, cublas##name##_64, __VA_ARGS__)
#define REAL(name, ...) CHECK(s, true, S##name, __VA_ARGS__), CHECK(d, false, D##name, __VA_ARGS__)
#define COMPLEX(name, ...) \
  CHECK(c, true, C##name, __VA_ARGS__), CHECK(z, false, Z##name, __VA_ARGS__)
#define NAMED(S, D, C, Z, ...)                                      \
  CHECK(s, false, S, __VA_ARGS__), CHECK(d, false, D, __VA_ARGS__), \
          CHECK(c, true, C, __VA_ARGS__), CHECK(z, false, Z, __VA_ARGS__)
#define UNVARIED(name, ...)                                                     \
  CHECK(s, false, S##name, __VA_ARGS__), CHECK(d, false, D##name, __VA_ARGS__), \
          CHECK(c, false, C##name, __VA_ARGS__), CHECK(z, false, Z##name, __VA_ARGS__)
#define ALL(name, ...) NAMED(S##name, D##name, C##name, Z##name, __VA_ARGS__)

#define N CUBLAS_OP_N
#define T CUBLAS_OP_T
#define H CUBLAS_OP_C
#define UPPER CUBLAS_FILL_MODE_UPPER
#define LOWER CUBLAS_FILL_MODE_LOWER
#define DIAGONAL CUBLAS_DIAG_NON_UNIT
#define LEFT CUBLAS_SIDE_LEFT
#define RIGHT CUBLAS_SIDE_RIGHT
#define X it.x, 2
#define Y it.y, 3
#define A it.a, 7
#define B it.b, 6
#define C it.c, 8

static Operands<float, float> s;
static Operands<double, double> d;
static Operands<cuComplex, float> c;
static Operands<cuDoubleComplex, double> z;

static void checkLevel1()
{
    NAMED(Isamax, Idamax, Icamax, Izamax, 9, X, it.index);
    NAMED(Isamin, Idamin, Icamin, Izamin, 9, X, it.index);
    NAMED(Sasum, Dasum, Scasum, Dzasum, 9, X, it.realResult);
    NAMED(Snrm2, Dnrm2, Scnrm2, Dznrm2, 9, X, it.realResult);
    NAMED(Sdot, Ddot, Cdotu, Zdotu, 9, X, Y, it.result);
    COMPLEX(dotc, 9, X, Y, it.result);
    ALL(axpy, 9, it.alpha, X, Y);
    ALL(copy, 9, X, Y);
    ALL(swap, 9, X, Y);
    ALL(scal, 9, it.alpha, X);
    NAMED(Sscal, Dscal, Csscal, Zdscal, 9, it.realAlpha, X);
    ALL(rot, 9, X, Y, it.realAlpha, it.beta);
    NAMED(Srot, Drot, Csrot, Zdrot, 9, X, Y, it.realAlpha, it.realBeta);
    CHECK_FORMS(s, false, cublasSrotg, cublasSrotg, it.alpha, it.beta, it.realAlpha, it.result);
    CHECK_FORMS(d, false, cublasDrotg, cublasDrotg, it.alpha, it.beta, it.realAlpha, it.result);
    CHECK_FORMS(c, false, cublasCrotg, cublasCrotg, it.alpha, it.beta, it.realAlpha, it.result);
    CHECK_FORMS(z, false, cublasZrotg, cublasZrotg, it.alpha, it.beta, it.realAlpha, it.result);

    s.prepare(false);
    float d1 = 2, d2 = 3, x1 = 1, y1 = 4, parameters[5] = {};
    SHOW(cublasSrotmg(handle, &d1, &d2, &x1, &y1, parameters));
    SHOW(cublasSrotm(handle, 9, s.x, 2, s.y, 3, parameters));
    std::printf("%.2f %.2f %.2f %.2f %.2f\n", d1, d2, x1, parameters[0], s.digest());
}

static void checkLevel2()
{
    ALL(gemv, H, 4, 3, it.alpha, A, X, it.beta, Y);
    ALL(gbmv, N, 5, 4, 2, 1, it.alpha, A, X, it.beta, Y);
    ALL(symv, LOWER, 4, it.alpha, A, X, it.beta, Y);
    COMPLEX(hemv, UPPER, 4, it.alpha, A, X, it.beta, Y);
    NAMED(Ssbmv, Dsbmv, Chbmv, Zhbmv, LOWER, 5, 2, it.alpha, A, X, it.beta, Y);
    NAMED(Sspmv, Dspmv, Chpmv, Zhpmv, UPPER, 4, it.alpha, it.a, X, it.beta, Y);
    ALL(trmv, UPPER, H, DIAGONAL, 4, A, X);
    ALL(trsv, LOWER, T, DIAGONAL, 4, A, X);
    ALL(tbmv, UPPER, N, DIAGONAL, 5, 2, A, X);
    ALL(tbsv, LOWER, H, DIAGONAL, 5, 2, A, X);
    ALL(tpmv, LOWER, T, DIAGONAL, 4, it.a, X);
    ALL(tpsv, UPPER, N, DIAGONAL, 4, it.a, X);
    NAMED(Sger, Dger, Cgeru, Zgeru, 4, 3, it.alpha, X, Y, A);
    COMPLEX(gerc, 4, 3, it.alpha, X, Y, A);
    ALL(syr, UPPER, 4, it.alpha, X, A);
    COMPLEX(her, LOWER, 4, it.realAlpha, X, A);
    NAMED(Sspr, Dspr, Chpr, Zhpr, UPPER, 4, it.realAlpha, X, it.a);
    ALL(syr2, LOWER, 4, it.alpha, X, Y, A);
    COMPLEX(her2, UPPER, 4, it.alpha, X, Y, A);
    NAMED(Sspr2, Dspr2, Chpr2, Zhpr2, LOWER, 4, it.alpha, X, Y, it.a);
}

static void checkLevel3()
{
    ALL(gemm, H, N, 4, 3, 5, it.alpha, A, B, it.beta, C);
    COMPLEX(gemm3m, N, H, 4, 3, 5, it.alpha, A, B, it.beta, C);
    ALL(symm, RIGHT, UPPER, 4, 3, it.alpha, A, B, it.beta, C);
    COMPLEX(hemm, LEFT, LOWER, 4, 3, it.alpha, A, B, it.beta, C);
    ALL(syrk, UPPER, T, 4, 3, it.alpha, A, it.beta, C);
    COMPLEX(herk, LOWER, H, 4, 3, it.realAlpha, A, it.realBeta, C);
    ALL(syr2k, LOWER, N, 4, 3, it.alpha, A, B, it.beta, C);
    COMPLEX(her2k, UPPER, N, 4, 3, it.alpha, A, B, it.realBeta, C);
    ALL(syrkx, LOWER, T, 4, 3, it.alpha, A, B, it.beta, C);
    COMPLEX(herkx, UPPER, H, 4, 3, it.alpha, A, B, it.realBeta, C);
    ALL(trmm, LEFT, UPPER, H, DIAGONAL, 4, 3, it.alpha, A, B, C);
    ALL(trsm, RIGHT, LOWER, N, DIAGONAL, 4, 3, it.alpha, A, B);
}

#define NARROW(name, ...)                                                   \
  CHECK_FORMS(s, false, cublasS##name, cublasS##name, __VA_ARGS__),         \
          CHECK_FORMS(d, false, cublasD##name, cublasD##name, __VA_ARGS__), \
          CHECK_FORMS(c, true, cublasC##name, cublasC##name, __VA_ARGS__),  \
          CHECK_FORMS(z, false, cublasZ##name, cublasZ##name, __VA_ARGS__)

static void checkExtensions()
{
    ALL(geam, H, N, 4, 3, it.alpha, A, it.beta, B, C);
    ALL(dgmm, LEFT, 4, 3, A, X, C);
    NARROW(tpttr, UPPER, 4, it.b, A);
    NARROW(trttp, LOWER, 4, A, it.b);
    ALL(gemmBatched, N, T, 4, 3, 5, it.alpha, it.as, 7, it.bs, 6, it.beta, it.cs, 8, 2);
    ALL(gemmStridedBatched, T, N, 4, 3, 5, it.alpha, A, 50, B, 0, it.beta, C, 70, 2);
    UNVARIED(gemvBatched, N, 4, 3, it.alpha, it.as, 7, it.bs, 2, it.beta, it.cs, 3, 2);
    UNVARIED(gemvStridedBatched, T, 4, 3, it.alpha, A, 50, X, 20, it.beta, Y, 30, 2);
    ALL(trsmBatched, LEFT, UPPER, N, DIAGONAL, 4, 3, it.alpha, it.as, 7, it.bs, 6, 2);

    int info = 1;
    d.prepare(false);
    SHOW(cublasDmatinvBatched(handle, 3, d.as, 7, d.cs, 8, d.infos, 2));
    std::printf("%.2f\n", d.digest());
    SHOW(cublasDgetrfBatched(handle, 4, d.as, 7, d.pivots, d.infos, 2));
    SHOW(cublasDgetrsBatched(handle, T, 4, 3, d.as, 7, d.pivots, d.bs, 6, &info, 2));
    SHOW(cublasDgetriBatched(handle, 4, d.as, 7, d.pivots, d.cs, 8, d.infos, 2));
    std::printf("%d %.2f\n", info, d.digest());

    s.prepare(false);
    SHOW(cublasGemmEx(handle, N, T, 4, 3, 5, s.alpha, s.a, CUDA_R_32F, 7, s.b, CUDA_R_32F, 6,
                      s.beta, s.c, CUDA_R_32F, 8, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
    SHOW(cublasGemmEx(handle, N, T, 4, 3, 5, s.alpha, s.a, CUDA_R_32F, 7, s.b, CUDA_R_64F, 6,
                      s.beta, s.c, CUDA_R_32F, 8, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
    SHOW(cublasGemmBatchedEx(handle, N, N, 4, 3, 5, s.alpha, (void **)s.as, CUDA_R_32F, 7,
                             (void **)s.bs, CUDA_R_32F, 6, s.beta, (void **)s.cs, CUDA_R_32F, 8, 2,
                             CUBLAS_COMPUTE_32F_PEDANTIC, CUBLAS_GEMM_DEFAULT));
    std::printf("%.2f\n", s.digest());
    z.prepare(false);
    SHOW(cublasGemmStridedBatchedEx(handle, H, N, 4, 3, 5, z.alpha, z.a, CUDA_C_64F, 7, 50, z.b,
                                    CUDA_C_64F, 6, 40, z.beta, z.c, CUDA_C_64F, 8, 70, 2,
                                    CUBLAS_COMPUTE_64F, CUBLAS_GEMM_DEFAULT));
    std::printf("%.2f\n", z.digest());
}

static void checkSpecialCases()
{
    const float zero = 0, one = 1;
    s.prepare(false);
    cudaMemset(s.c, 0xff, 12 * sizeof(float)); // NaN, which a factor of 0 must not read
    SHOW(cublasSgeam(handle, T, N, 4, 3, &one, s.a, 7, &zero, s.c, 4, s.c, 4));
    SHOW(cublasSgeam(handle, N, N, 4, 3, s.alpha, s.a, 7, s.beta, s.b, 6, s.a, 7));
    SHOW(cublasSgeam(handle, T, N, 4, 3, &one, s.a, 7, &zero, nullptr, 4, s.y, 4));
    SHOW(cublasSgeam(handle, T, N, 4, 4, &one, s.a, 7, &one, s.b, 6, s.a, 7));
    SHOW(cublasSgeam(handle, N, N, 4, 4, &one, s.a, 7, &one, s.b, 6, s.b, 7));
    cudaMemset(s.c, 0xff, 12 * sizeof(float));
    SHOW(cublasSgemm(handle, N, N, 4, 3, 5, &one, s.a, 7, s.b, 6, &zero, s.c, 4));
    SHOW(cublasSgemm(handle, N, N, 4, 3, 0, &one, s.a, 7, s.b, 6, s.beta, s.c, 4));
    SHOW(cublasStrmm(handle, LEFT, UPPER, N, DIAGONAL, 4, 3, &one, s.a, 7, s.b, 6, s.b, 6));
    SHOW(cublasSdgmm(handle, RIGHT, 4, 3, s.a, 7, s.x, 0, s.a, 7));
    SHOW(cublasSaxpy(handle, 5, &one, s.x, 0, s.y, 1));
    SHOW(cublasScopy(handle, 5, s.x, 0, s.b, 2));
    SHOW(cublasSdot(handle, 0, s.x, 1, s.y, 1, s.result));
    SHOW(cublasSsyrk(handle, UPPER, H, 4, 3, &one, s.a, 7, &one, s.c, 8));
    std::printf("%.2f\n", s.digest());
    c.prepare(false);
    SHOW(cublasCsyrk(handle, UPPER, H, 4, 3, c.alpha, c.a, 7, c.beta, c.c, 8));
    std::printf("%.2f\n", c.digest());
}

static void checkHelpers()
{
    float host[12] = { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12 };
    s.prepare(false);
    SHOW(cublasSetVector(4, sizeof(float), host, 3, s.x, 2));
    SHOW(cublasSetMatrix(2, 3, sizeof(float), host, 4, s.a, 5));
    SHOW(cublasGetVectorAsync(3, sizeof(float), s.x, 2, host, 1, nullptr));
    SHOW(cublasGetMatrix(2, 2, sizeof(float), s.a, 5, host + 4, 3));
    std::printf("%g %g %g %g %.2f\n", host[1], host[2], host[5], host[7], s.digest());
    SHOW(cublasSetVector(4, sizeof(float), host, 0, s.x, 1));
    SHOW(cublasSetVector(4, 0, host, 1, s.x, 1));
    SHOW(cublasSetVector(0, sizeof(float), host, 1, s.x, 1));

    cublasMath_t math = CUBLAS_PEDANTIC_MATH;
    cublasAtomicsMode_t atomics = CUBLAS_ATOMICS_ALLOWED;
    SHOW((cublasGetMathMode(handle, &math), math));
    SHOW((cublasGetAtomicsMode(handle, &atomics), atomics));
    SHOW(cublasSetMathMode(handle, CUBLAS_TF32_TENSOR_OP_MATH));
    SHOW((cublasGetMathMode(handle, &math), math));
    SHOW(cublasSetMathMode(handle, cublasMath_t(9)));
    SHOW(cublasSetPointerMode(handle, cublasPointerMode_t(2)));
    SHOW(cublasSetWorkspace(handle, s.x + 1, 64));
    SHOW(cublasSetStream(nullptr, nullptr));
    SHOW(cublasSscal(nullptr, 1, s.alpha, s.x, 1));
    SHOW(cublasDestroy(nullptr));
    for (int status : { 0, 1, 3, 7, 8, 11, 13, 14, 15, 16, 2 })
        std::printf("%s: %s\n", cublasGetStatusName(cublasStatus_t(status)),
                    cublasGetStatusString(cublasStatus_t(status)));
    SHOW(cublasSetMatrix(2, 3, sizeof(float), host, 0, s.a, 5));
    SHOW(cublasSetMatrix(3, 3, sizeof(float), host, 2, s.a, 5));
    SHOW(cublasSetVector(4, sizeof(float), host, 1, nullptr, 1));
    SHOW(cudaGetLastError());
    SHOW(cublasSgemm(handle, N, N, 4, 3, 5, nullptr, s.a, 7, s.b, 6, s.beta, s.c, 4));
}

int main()
{
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    SHOW(cublasCreate(&handle));
    checkLevel1();
    checkLevel2();
    checkLevel3();
    checkExtensions();
    checkSpecialCases();
    checkHelpers();
}
