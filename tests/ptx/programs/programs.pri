# The outputs are an H100's.
isEmpty(CUDA_ARCH): CUDA_ARCH = 90
NVCCFLAGS += --extended-lambda
