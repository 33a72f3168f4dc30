#error "cuda_emulation does not emulate tensor cores (mma.h). Put this behind #ifndef QMAKE_CUDA_EMULATION."
