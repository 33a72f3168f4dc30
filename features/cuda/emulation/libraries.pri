# Drops CUDA's runtime from the project's libraries, and refuses the parts of the toolkit that need a GPU.
# Reads: CUDA_LIBS.
# Sets: LIBS, LIBS_PRIVATE.

# Many projects link the driver by habit. One that calls it is refused by the linker.
_cuda_dropped = "cudart(?:_static)?|cudadevrt|culibos|cuda"
_cuda_gpu_libraries = "cu(?:blas|dnn|fft|file|pti|rand|solver|sparse|tensor)\\w*|nccl|npp\\w+|nv(?:rtc|jpeg|JitLink|blas)\\w*"

defineReplace(_cuda_linkPattern) {
    return("^(?:-l|.*/lib)($$1)(?:\\.(?:a|so[.0-9]*))?$")
}

_cuda_refused = $$_cuda_namedLibraries()
_cuda_refused -= $$find(_cuda_refused, "^($$_cuda_dropped)$")
for(_cuda_list_name, $$list(LIBS LIBS_PRIVATE)) {
    _cuda_linked = $$eval($$_cuda_list_name)
    _cuda_refused += $$_cuda_captures($$_cuda_linked, $$_cuda_linkPattern($$_cuda_gpu_libraries))
    $$_cuda_list_name -= $$find(_cuda_linked, $$_cuda_linkPattern($$_cuda_dropped))
}

!isEmpty(_cuda_refused): \
    _cuda_error("cuda_emulation cannot link $$join(_cuda_refused, ", "): of the toolkit's libraries, only the \
        runtime is emulated. Put the library in a '!cuda_emulation' scope, and its calls behind \
        '$${LITERAL_HASH}ifndef QMAKE_CUDA_EMULATION'.")

_cuda_embedded = $$_cuda_embeddedSources()
!isEmpty(_cuda_embedded): \
    _cuda_error("cuda_emulation cannot embed PTX, cubin, fatbin or OptiX-IR files, as the driver API that loads \
        them is not emulated. Put the CUDA_*_SOURCES in a '!cuda_emulation' scope.")
