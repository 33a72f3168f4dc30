// Routines that make one value of a vector. OpenBLAS's sum in the vector's own precision, which
// loses far more than a GPU's tree of sums does, and treat NaNs in another way.

#ifndef CUEMU_CUBLAS_REDUCTIONS_H
#define CUEMU_CUBLAS_REDUCTIONS_H

#include "call.h"

void run_amax(struct call *call);
void run_amin(struct call *call);
void run_asum(struct call *call);
void run_dot(struct call *call);
void run_dotc(struct call *call);

#endif
