# The command that runs nvcc or clang on a source.
# Reads: _cuda_host_arguments.
# Sets, in the Makefile: CUDA_COMPILE.

# The command that compiles a source with nvcc or clang, given nvcc's options that differ between its outputs.
defineReplace(_cuda_compileCommand) {
    cuda_clang: flags = $$_cuda_clangFormFlags($$first(1)) $(CUDA_CLANGFLAGS)
    else: flags = -- $$1 $(NVCCFLAGS)
    return($(CUDA_COMPILE) $$_cuda_files() $$_cuda_host_arguments $(CUDA_QTFLAGS) $(CXXFLAGS) $(INCPATH) $$flags)
}

# 1: the launcher, if any   2: clang
defineTest(_cuda_prepareClang) {
    command = $(CUDA_TOOL) clang
    !isEmpty(1): command += --launcher $$_cuda_quote($$1)
    _cuda_setVariable(CUDA_COMPILE, $$command $$_cuda_quote($$2))
    _cuda_addToManifest(programs, $$_cuda_quote($$2))
    _cuda_addPathsToManifest(configuration, $$2)
    return(true)
}

# 1: the launcher, if any   2: the most threads that nvcc can use
defineTest(_cuda_prepareCompile) {
    _cuda_setVariable(CUDA_COMPILE, $(CUDA_TOOL) nvcc $$_cuda_nvccCommandOptions($$1, $$2) $(NVCC))
    return(true)
}
