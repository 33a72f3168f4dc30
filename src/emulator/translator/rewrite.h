#ifndef CUEMU_TRANSLATOR_REWRITE_H
#define CUEMU_TRANSLATOR_REWRITE_H

#include "outline.h"

// launches.c: every kernel<<<...>>>(...).
void rewrite_launches(struct source *source);
// kernels.c: the definition of a __global__ function.
void rewrite_kernel(struct source *source, const struct declaration *kernel);
// variables.c: the __shared__ declarations in a span.
void rewrite_shared(struct source *source, struct span span, bool is_in_kernel);
// variables.c: before that, those in namespaces that say again what another has said.
void remove_repeated_shared(struct outline *outline);
// variables.c: the __device__, __constant__ and __managed__ variables.
void rewrite_symbols(struct outline *outline, bool is_separable);
// device_code.c: what means something else in a function that runs on the device.
// has_ptx is false where the host compiles the same text, so that any assembler in it is the
// host's.
void rewrite_device_code(struct source *source, const struct declaration *function, bool has_ptx);
// templates.c: calls of member templates in device code.
void rewrite_template_calls(struct outline *outline);
// shifts.c: shifts by a variable count in device code. After the launches.
void rewrite_shifts(struct outline *outline);
// ptx.c: an asm statement in device code, from its keyword to its closing parenthesis.
void rewrite_ptx(struct source *source, struct span statement);

#endif
