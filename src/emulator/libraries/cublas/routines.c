// cuBLAS's routines: each is described once, for all its types and both widths of its integers.

#include "composed.h"
#include "describe.h"
#include "reductions.h"

// clang-format off
#define WHOLE (type->size)
#define REAL (type->real_size)
#define ALPHA(_) SCALAR(_, alpha, WHOLE)
#define FACTOR(_) ALPHA(_) ALSO(_, call->has_factor = true)
#define BETA(_) SCALAR(_, beta, WHOLE)
#define TRANSA(_) OPTION(_, transa, "NTC")
#define TRANSB(_) OPTION(_, transb, "NTC")
#define UPLO(_) OPTION(_, uplo, "LU")
#define SIDE(_) OPTION(_, side, "LR")
#define TRIANGLE(_) UPLO(_) TRANSA(_) OPTION(_, diag, "NU")
// A matrix that has these rows and columns once the operation has been applied to it.
#define APPLIED(_, name, access, operation, rows, columns) \
    MATRIX(_, name, access, (operation) ? (columns) : (rows), (operation) ? (rows) : (columns))
#define LISTED(_, name) ALSO(_, call->name.is_list = true)
#define IN_ONE(_, name)

// Level 1

#define ONE_VECTOR(_, access) ANY_VECTOR(_, x, access, n) ALSO(_, call->is_empty |= x_step < 1)
#define TWO_VECTORS(_, first, second) ANY_VECTOR(_, x, first, n) ANY_VECTOR(_, y, second, n)

#define FIND(_) COUNT(_, n) ONE_VECTOR(_, IN) RESULT(_, POSITION)
ROUTINE(amax, FIND, run_amax, "")
ROUTINE(amin, FIND, run_amin, "")
#define IN_FINDERS(letter, prefix) \
    OWN_ENTRY(amax, FIND, letter, I##prefix##amax_v2) OWN_ENTRY(amin, FIND, letter, I##prefix##amin_v2)
IN_FINDERS(S, s) IN_FINDERS(D, d) IN_FINDERS(C, c) IN_FINDERS(Z, z)

#define NORM(_) COUNT(_, n) ONE_VECTOR(_, IN) RESULT(_, MAGNITUDE)
ROUTINE(asum, NORM, run_asum, "")
OWN_ENTRY(asum, NORM, S, Sasum_v2) OWN_ENTRY(asum, NORM, D, Dasum_v2)
OWN_ENTRY(asum, NORM, C, Scasum_v2) OWN_ENTRY(asum, NORM, Z, Dzasum_v2)
BLAS(nrm2, IN_REAL, NORM, "")
ENTRY(nrm2, NORM, C, Scnrm2_v2, scnrm2) ENTRY(nrm2, NORM, Z, Dznrm2_v2, dznrm2)

#define DOT(_) COUNT(_, n) TWO_VECTORS(_, IN, IN) RESULT(_, ELEMENT)
ROUTINE(dot, DOT, run_dot, "")
OWN_ENTRY(dot, DOT, S, Sdot_v2) OWN_ENTRY(dot, DOT, D, Ddot_v2)
OWN_ENTRY(dot, DOT, C, Cdotu_v2) OWN_ENTRY(dot, DOT, Z, Zdotu_v2)
ROUTINE(dotc, DOT, run_dotc, "")
OWN_ENTRY(dotc, DOT, C, Cdotc_v2) OWN_ENTRY(dotc, DOT, Z, Zdotc_v2)

#define AXPY(_) COUNT(_, n) FACTOR(_) TWO_VECTORS(_, IN, OUT)
BLAS(axpy, IN_ALL, AXPY, "")
#define COPY(_) COUNT(_, n) TWO_VECTORS(_, SOME, OUT)
BLAS(copy, IN_ALL, COPY, "")
#define SWAP(_) COUNT(_, n) TWO_VECTORS(_, OUT, OUT)
BLAS(swap, IN_ALL, SWAP, "")

#define SCAL(_) COUNT(_, n) ALPHA(_) ONE_VECTOR(_, OUT)
EXTENSION(scal_v2, IN_ALL, SCAL, "", run_scal, scal)
#define REAL_SCAL(_) COUNT(_, n) SCALAR(_, alpha, REAL) ONE_VECTOR(_, OUT)
ROUTINE(real_scal, REAL_SCAL, run_real_scal, "")
ENTRY(real_scal, REAL_SCAL, C, Csscal_v2, csscal)
ENTRY(real_scal, REAL_SCAL, Z, Zdscal_v2, zdscal)

#define ROT(_) COUNT(_, n) TWO_VECTORS(_, OUT, OUT) SCALAR(_, alpha, REAL) BETA(_)
BLAS(rot, IN_ALL, ROT, "")
#define REAL_ROT(_) COUNT(_, n) TWO_VECTORS(_, OUT, OUT) SCALAR(_, alpha, REAL) SCALAR(_, beta, REAL)
ROUTINE(real_rot, REAL_ROT, run_as_it_is, "")
ENTRY(real_rot, REAL_ROT, C, Csrot_v2, csrot)
ENTRY(real_rot, REAL_ROT, Z, Zdrot_v2, zdrot)
#define ROTM(_) COUNT(_, n) TWO_VECTORS(_, OUT, OUT) SCALAR(_, alpha, 5 * REAL)
BLAS(rotm, IN_REAL, ROTM, "")
#define ROTG(_) VARIABLE(_, a, WHOLE) VARIABLE(_, b, WHOLE) VARIABLE(_, c, REAL) VARIABLE(_, x, WHOLE)
BLAS(rotg, IN_ALL, ROTG, "")
#define ROTMG(_) \
    VARIABLE(_, a, REAL) VARIABLE(_, b, REAL) VARIABLE(_, x, REAL) ALPHA(_) VARIABLE(_, c, 5 * REAL)
BLAS(rotmg, IN_REAL, ROTMG, "")

// Level 2

// cuBLAS takes any size and increment here.
#define GEMV_OF(_, EACH) \
    TRANSA(_) COUNT(_, m) COUNT(_, n) FACTOR(_) \
    MATRIX(_, a, IN, m, n) EACH(_, a) ANY_VECTOR(_, x, IN, transa ? m : n) EACH(_, x) BETA(_) \
    ANY_VECTOR(_, y, OUT, transa ? n : m) EACH(_, y)
#define GEMV(_) GEMV_OF(_, IN_ONE)
EXTENSION(gemv_v2, IN_ALL, GEMV, "", run_gemv, gemv)

#define GBMV(_) \
    TRANSA(_) SIZE(_, m) SIZE(_, n) SIZE(_, kl) SIZE(_, ku) ALPHA(_) MATRIX(_, a, SOME, kl + ku + 1, n) \
    VECTOR(_, x, IN, transa ? m : n) BETA(_) VECTOR(_, y, OUT, transa ? n : m)
BLAS(gbmv, IN_ALL, GBMV, "GBMV ")

#define SQUARE(_, access) MATRIX(_, a, access, n, n)
#define BAND(_) MATRIX(_, a, SOME, k + 1, n)
#define X_TO_Y(_) VECTOR(_, x, IN, n) BETA(_) VECTOR(_, y, OUT, n)
#define SYMV(_) UPLO(_) SIZE(_, n) ALPHA(_) SQUARE(_, SOME) X_TO_Y(_)
BLAS(symv, IN_ALL, SYMV, "")
IN_COMPLEX(symv, SYMV, hemv_v2, hemv)
#define SBMV(_) UPLO(_) SIZE(_, n) SIZE(_, k) ALPHA(_) BAND(_) X_TO_Y(_)
BLAS(sbmv, IN_REAL, SBMV, "SBMV ")
BLAS(hbmv, IN_COMPLEX, SBMV, "HBMV ")
#define SPMV(_) UPLO(_) SIZE(_, n) ALPHA(_) PACKED(_, a, SOME) X_TO_Y(_)
BLAS(spmv, IN_REAL, SPMV, "SPMV ")
BLAS(hpmv, IN_COMPLEX, SPMV, "HPMV ")

#define TRMV(_) TRIANGLE(_) SIZE(_, n) SQUARE(_, SOME) VECTOR(_, x, OUT, n)
BLAS(trmv, IN_ALL, TRMV, "TRMV ")
BLAS(trsv, IN_ALL, TRMV, "TRSV ")
#define TBMV(_) TRIANGLE(_) SIZE(_, n) SIZE(_, k) BAND(_) VECTOR(_, x, OUT, n)
BLAS(tbmv, IN_ALL, TBMV, "TBMV ")
BLAS(tbsv, IN_ALL, TBMV, "TBSV ")
#define TPMV(_) TRIANGLE(_) SIZE(_, n) PACKED(_, a, SOME) VECTOR(_, x, OUT, n)
BLAS(tpmv, IN_ALL, TPMV, "TPMV ")
BLAS(tpsv, IN_ALL, TPMV, "TPSV ")

#define GER(_) SIZE(_, m) SIZE(_, n) FACTOR(_) VECTOR(_, x, IN, m) VECTOR(_, y, IN, n) MATRIX(_, a, OUT, m, n)
BLAS(ger, IN_REAL, GER, "GER  ")
BLAS(geru, IN_COMPLEX, GER, "GERU ")
BLAS(gerc, IN_COMPLEX, GER, "GERC ")

#define RANK_1(_, size) UPLO(_) SIZE(_, n) SCALAR(_, alpha, size) VECTOR(_, x, IN, n)
#define SYR(_) RANK_1(_, WHOLE) SQUARE(_, OUT)
BLAS(syr, IN_ALL, SYR, "SYR  ")
#define HER(_) RANK_1(_, REAL) SQUARE(_, OUT)
BLAS(her, IN_COMPLEX, HER, "HER  ")
#define SPR(_) RANK_1(_, REAL) PACKED(_, a, OUT)
BLAS(spr, IN_REAL, SPR, "SPR  ")
BLAS(hpr, IN_COMPLEX, SPR, "HPR  ")
#define SYR2(_) RANK_1(_, WHOLE) VECTOR(_, y, IN, n) SQUARE(_, OUT)
BLAS(syr2, IN_REAL, SYR2, "SYR2  ")
EXTENSION(syr2_v2, IN_COMPLEX, SYR2, "SYR2  ", run_complex_syr2, syr2k)
BLAS(her2, IN_COMPLEX, SYR2, "HER2  ")
#define SPR2(_) RANK_1(_, WHOLE) VECTOR(_, y, IN, n) PACKED(_, a, OUT)
BLAS(spr2, IN_REAL, SPR2, "SPR2  ")
BLAS(hpr2, IN_COMPLEX, SPR2, "HPR2  ")

// Level 3

#define GEMM_OF(_, EACH) \
    TRANSA(_) TRANSB(_) SIZE(_, m) SIZE(_, n) SIZE(_, k) FACTOR(_) APPLIED(_, a, IN, transa, m, k) EACH(_, a) \
    APPLIED(_, b, IN, transb, k, n) EACH(_, b) BETA(_) MATRIX(_, c, OUT, m, n) EACH(_, c)
#define GEMM(_) GEMM_OF(_, IN_ONE)
EXTENSION(gemm_v2, IN_ALL, GEMM, "GEMM ", run_gemm, gemm)
IN_COMPLEX(gemm_v2, GEMM, gemm3m, gemm)

#define AT_SIDE(_) MATRIX(_, a, SOME, side ? n : m, side ? n : m)
#define SYMM(_) \
    SIDE(_) UPLO(_) SIZE(_, m) SIZE(_, n) ALPHA(_) AT_SIDE(_) MATRIX(_, b, IN, m, n) BETA(_) MATRIX(_, c, OUT, m, n)
BLAS(symm, IN_ALL, SYMM, "SYMM ")
BLAS(hemm, IN_COMPLEX, SYMM, "HEMM ")

// cuBLAS takes either kind of transposing to mean the one that fits.
#define RANK_K(_, letters, size) \
    UPLO(_) OPTION(_, transa, letters) SIZE(_, n) SIZE(_, k) SCALAR(_, alpha, size) APPLIED(_, a, IN, transa, n, k)
#define TO_C(_, size) SCALAR(_, beta, size) MATRIX(_, c, OUT, n, n)
#define SYRK(_) RANK_K(_, "NTT", WHOLE) TO_C(_, WHOLE)
BLAS(syrk, IN_ALL, SYRK, "SYRK ")
#define HERK(_) RANK_K(_, "NCC", REAL) TO_C(_, REAL)
BLAS(herk, IN_COMPLEX, HERK, "HERK ")
#define SYR2K(_) RANK_K(_, "NTT", WHOLE) APPLIED(_, b, IN, transa, n, k) TO_C(_, WHOLE)
BLAS(syr2k, IN_ALL, SYR2K, "SYR2K")
EXTENSION(syrkx, IN_ALL, SYR2K, "SYRKX", run_syrkx, gemm)
#define HER2K(_) RANK_K(_, "NCC", WHOLE) APPLIED(_, b, IN, transa, n, k) TO_C(_, REAL)
BLAS(her2k, IN_COMPLEX, HER2K, "HER2K")
EXTENSION(herkx, IN_COMPLEX, HER2K, "HERKX", run_herkx, gemm)

#define TRIANGULAR(_) SIDE(_) TRIANGLE(_) SIZE(_, m) SIZE(_, n) ALPHA(_) AT_SIDE(_)
#define TRMM(_) TRIANGULAR(_) MATRIX(_, b, IN, m, n) MATRIX(_, c, OUT, m, n)
EXTENSION(trmm_v2, IN_ALL, TRMM, "TRMM", run_trmm, trmm)
#define TRSM(_) TRIANGULAR(_) MATRIX(_, b, OUT, m, n)
BLAS(trsm, IN_ALL, TRSM, "TRSM ")

// Extensions

// C may be an operand that has C's own layout.
#define UNLESS_SPOILT(_, name, operation) \
    ALSO(_, if (c && (name) == c && ((operation) || name##_step != c_step)) call->status = INVALID_VALUE)
#define GEAM(_) \
    TRANSA(_) TRANSB(_) SIZE(_, m) SIZE(_, n) FACTOR(_) APPLIED(_, a, SOME, transa, m, n) BETA(_) \
    ALSO(_, call->has_second_factor = true) \
    APPLIED(_, b, SOME, transb, m, n) MATRIX(_, c, OUT, m, n) UNLESS_SPOILT(_, a, transa) UNLESS_SPOILT(_, b, transb)
EXTENSION(geam, IN_ALL, GEAM, "GEAM ", run_geam, axpy)
#define DGMM(_) \
    SIDE(_) SIZE(_, m) SIZE(_, n) MATRIX(_, a, IN, m, n) ANY_VECTOR(_, x, IN, side ? n : m) MATRIX(_, c, OUT, m, n)
EXTENSION(dgmm, IN_ALL, DGMM, "DGMM ", run_dgmm, tbmv)
#define TPTTR(_) UPLO(_) SIZE(_, n) PACKED(_, b, IN) SQUARE(_, OUT)
EXTENSION(tpttr, IN_ALL, TPTTR, "TPTTR ", run_repacking, tpttr)
#define TRTTP(_) UPLO(_) SIZE(_, n) SQUARE(_, SOME) PACKED(_, b, OUT)
EXTENSION(trttp, IN_ALL, TRTTP, "TRTTP ", run_repacking, trttp)

// Batches

#define GEMV_BATCHED(_) GEMV_OF(_, LISTED) BATCH(_)
EXTENSION(gemvBatched, IN_ALL, GEMV_BATCHED, "", run_gemv, gemv)
#define GEMV_STRIDED(_) GEMV_OF(_, STRIDE) BATCH(_)
EXTENSION(gemvStridedBatched, IN_ALL, GEMV_STRIDED, "", run_gemv, gemv)
#define GEMM_BATCHED(_) GEMM_OF(_, LISTED) BATCH(_)
EXTENSION(gemmBatched, IN_ALL, GEMM_BATCHED, "gemmBatched", run_gemm, gemm)
ENTRY(gemmBatched, GEMM_BATCHED, C, Cgemm3mBatched, cgemm)
#define GEMM_STRIDED(_) GEMM_OF(_, STRIDE) BATCH(_)
EXTENSION(gemmStridedBatched, IN_ALL, GEMM_STRIDED, "gemmStridedBatched", run_gemm, gemm)
ENTRY(gemmStridedBatched, GEMM_STRIDED, C, Cgemm3mStridedBatched, cgemm)
#define TRSM_BATCHED(_) TRSM(_) LISTED(_, a) LISTED(_, b) BATCH(_)
EXTENSION(trsmBatched, IN_ALL, TRSM_BATCHED, "BATCHED TRSM ", run_as_it_is, trsm)

#define PIVOTS(_) INTEGERS(_, pivots) ALSO(_, if (!pivots) refuse(call, "LU factors without pivoting"))
#define INVERSE(_) MATRIX(_, c, OUT, n, n) LISTED(_, c) INTEGERS(_, info) BATCH(_)
#define GETRF(_) SIZE(_, n) SQUARE(_, OUT) LISTED(_, a) PIVOTS(_) INTEGERS(_, info) BATCH(_)
EXTENSION(getrfBatched, IN_ALL, GETRF, "", run_getrf, getrf)
#define GETRS(_) \
    TRANSA(_) SIZE(_, n) SIZE(_, k) SQUARE(_, IN) LISTED(_, a) PIVOTS(_) MATRIX(_, b, OUT, n, k) LISTED(_, b) \
    INTEGERS(_, info) BATCH(_) ALSO(_, if (info) *call->info = -call->illegal_argument)
EXTENSION(getrsBatched, IN_ALL, GETRS, "", run_getrs, getrs)
#define GETRI(_) SIZE(_, n) SQUARE(_, IN) LISTED(_, a) PIVOTS(_) INVERSE(_)
EXTENSION(getriBatched, IN_ALL, GETRI, "", run_getri, getri)
#define MATINV(_) SIZE(_, n) SQUARE(_, IN) LISTED(_, a) INVERSE(_) ALSO(_, if (n > 32) call->status = INVALID_VALUE)
EXTENSION(matinvBatched, IN_ALL, MATINV, "", run_matinv, getri)
