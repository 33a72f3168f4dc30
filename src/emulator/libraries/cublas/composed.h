// The routines that BLAS has in another form or not at all, composed of those that it has.

#ifndef CUEMU_CUBLAS_COMPOSED_H
#define CUEMU_CUBLAS_COMPOSED_H

#include "call.h"

void run_scal(struct call *call);
void run_real_scal(struct call *call);
void run_gemm(struct call *call);
void run_gemv(struct call *call);
void run_complex_syr2(struct call *call);
void run_syrkx(struct call *call);
void run_herkx(struct call *call);
void run_trmm(struct call *call);
void run_geam(struct call *call);
void run_dgmm(struct call *call);
void run_repacking(struct call *call);
void run_getrf(struct call *call);
void run_getrs(struct call *call);
void run_getri(struct call *call);
void run_matinv(struct call *call);

#endif
