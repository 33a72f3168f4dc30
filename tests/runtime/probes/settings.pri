# Its properties are those of the GPU that was recorded.
CUDA_ARCH = 90
