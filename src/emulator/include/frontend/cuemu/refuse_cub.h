// Made the first line of CUB's headers by emulator.mk. Thrust, from which CUDA is hidden, reads a
// few.

#ifdef __CUDACC__
#  error "cuda_emulation does not emulate CUB. Use Thrust, or put this behind #ifndef QMAKE_CUDA_EMULATION."
#endif
