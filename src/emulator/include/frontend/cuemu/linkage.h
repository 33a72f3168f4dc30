// Tells the translator which of CUDA 13's rules of linkage hold. The macros are nvcc's two options.

#pragma once

#ifndef CUEMU_HIDDEN_KERNELS
#  define CUEMU_HIDDEN_KERNELS (CUDART_VERSION >= 13000)
#endif
#ifndef CUEMU_STATIC_TEMPLATE_KERNELS
#  define CUEMU_STATIC_TEMPLATE_KERNELS (CUDART_VERSION >= 13000)
#endif

#if CUEMU_HIDDEN_KERNELS
void __cuemu_hidden_kernels();
#endif
#if CUEMU_STATIC_TEMPLATE_KERNELS && !defined(__CUDACC_RDC__)
void __cuemu_static_template_kernels();
#endif
