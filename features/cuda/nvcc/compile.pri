# Compiles CUDA_SOURCES into objects.
# Reads: _cuda_nvcc, _cuda_virtual.
# Sets, in the Makefile: NVCC.

include(launcher.pri)

_cuda_launcher = $$_cuda_chooseLauncher()
_cuda_archs = $$_cuda_architectures()
# nvcc can compile for several architectures at once.
!_cuda_userGives("-t=.*"):_cuda_nvccHasOption(--threads): _cuda_threads = $$size(_cuda_archs)

_cuda_setVariable(NVCC, $$_cuda_quote($$_cuda_nvcc))
_cuda_prepareCompile($$_cuda_launcher, $$_cuda_threads)
_cuda_explain(compiler, $$_cuda_launcher $$_cuda_nvcc)

_cuda_object_flags = -c $(CUDA_ARCHFLAGS)
cuda_lto {
    # The objects hold nvcc's intermediate form, and the device link makes the machine code.
    _cuda_object_flags = -c $$_cuda_gencode(lto, $$_cuda_archs) $$_cuda_gencode(compute, $$_cuda_virtual)
}
cuda_rdc: _cuda_object_flags += -rdc=true

_cuda_addCompiler(object, CUDA_SOURCES, $$_cuda_compileCommand($$_cuda_object_flags))
