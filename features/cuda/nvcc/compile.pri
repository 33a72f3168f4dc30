# Compiles CUDA_SOURCES into objects.

_cuda_setVariable(NVCC, $$_cuda_quote($$_cuda_nvcc))
_cuda_setVariable(NVCCFLAGS, $$_cuda_flags)
_cuda_setVariable(CUDA_ARCHFLAGS, $$_cuda_code_flags)
_cuda_prepareCompile()

_cuda_object_flags = -c $(CUDA_ARCHFLAGS)
cuda_lto {
    # The objects hold nvcc's intermediate form, and the device link makes the machine code.
    _cuda_object_flags = -c $$_cuda_gencode(lto, $$_cuda_archs) $$_cuda_gencode(compute, $$_cuda_virtual)
}
cuda_rdc: _cuda_object_flags += -rdc=true

_cuda_addCompiler(object, CUDA_SOURCES, $$_cuda_object_suffix, $$_cuda_compileCommand($$_cuda_object_flags))
