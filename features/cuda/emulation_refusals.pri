# Drops CUDA's runtime from the project's libraries, and refuses the parts of the toolkit that need a GPU.

_cuda_runtimes = "cudart(_static)?|cudadevrt"
_cuda_gpu_libraries = "cuda|cu(blas|dnn|fft|file|pti|rand|solver|sparse|tensor)\\w*|nccl|npp\\w+|nv(rtc|jpeg|JitLink|blas)\\w*"

_cuda_wanted = $$_cuda_list($$CUDA_LIBS)
_cuda_wanted ~= s,^-l,,g
for(_cuda_list_name, $$list(LIBS LIBS_PRIVATE)) {
    _cuda_linked = $$eval($$_cuda_list_name)
    _cuda_wanted += $$_cuda_captures($$_cuda_linked, "-l($$_cuda_gpu_libraries)")
    $$_cuda_list_name -= $$find(_cuda_linked, "^(-l|.*/lib)($$_cuda_runtimes)(\\.(a|so[.0-9]*))?$")
}
_cuda_wanted -= $$find(_cuda_wanted, "^($$_cuda_runtimes)$")

!isEmpty(_cuda_wanted): \
    _cuda_error("cuda_emulation cannot link $$join(_cuda_wanted, ", "): of the toolkit's libraries, only the \
        runtime is emulated. Put the library in a '!cuda_emulation' scope, and its calls behind \
        '$${LITERAL_HASH}ifndef QMAKE_CUDA_EMULATION'.")

!isEmpty(_cuda_embedded): \
    _cuda_error("cuda_emulation cannot embed PTX, cubin, fatbin or OptiX-IR files, as the driver API that loads \
        them is not emulated. Put the CUDA_*_SOURCES in a '!cuda_emulation' scope.")
