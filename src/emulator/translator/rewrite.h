#ifndef CUEMU_TRANSLATOR_REWRITE_H
#define CUEMU_TRANSLATOR_REWRITE_H

#include "outline.h"

// For a function that gcov should not list.
#define UNCOUNTED "__attribute__((no_profile_instrument_function)) "

// For both passes:

// cuda/launches.c: every kernel<<<...>>>(...).
void rewrite_launches(struct source *source);
// cuda/kernels.c: the definition of a __global__ function.
void rewrite_kernel(struct source *source, const struct declaration *kernel, bool has_body);
// cuda/lambdas.c: the lambdas in host code that are marked __device__.
void rewrite_lambdas(struct outline *outline);
// cuda/shared.c: the __shared__ variables.
void rewrite_shared(struct outline *outline);
// cuda/symbols.c: the __device__, __constant__ and __managed__ variables.
void rewrite_symbols(struct outline *outline, bool is_separable);
// cuda/templates.c: calls of member templates in device code.
void rewrite_template_calls(struct outline *outline);
// cuda/switches.c: cases in device code that jump past an initialised variable.
void rewrite_switches(struct outline *outline);
// cuda/arrays.c: local arrays in host code that start as zeros.
void rewrite_cleared_arrays(struct outline *outline);
// cuda/pairs.c: the toolkit's pairs of halves.
void add_empty_assignments(struct outline *outline);
// cuda/usings.c: using-declarations of global names that are not there.
void drop_undeclared_usings(struct outline *outline);
// ptx/assembler.c: the asm statements in a body that runs on the device.
void rewrite_assembler(struct source *source, struct span body);
// ptx.c: an asm statement in device code, from its keyword to its closing parenthesis.
void rewrite_ptx(struct source *source, struct span statement);

// For the host pass, before all others:

// cuda/sides.c
void drop_device_code(struct outline *outline);
// cuda/linkage.c
void restrict_linkage(struct outline *outline);

// For the device pass:

// cuda/sides.c
void drop_host_code(struct outline *outline);
// cuda/symbols.c: what the joiner needs to know.
void list_symbols(const struct outline *outline, bool is_separable, FILE *list);

#endif
