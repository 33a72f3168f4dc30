# The command that runs nvcc on a source.
# Reads: _cuda_host_arguments.
# Sets, in the Makefile: CUDA_COMPILE.

# The command that compiles a source with nvcc, given the options that differ between its outputs.
defineReplace(_cuda_compileCommand) {
    return($(CUDA_COMPILE) $$_cuda_files() $$_cuda_host_arguments $(CXXFLAGS) $(INCPATH) -- $$1 $(NVCCFLAGS))
}

# 1: the launcher, if any   2: the most threads that nvcc can use
defineTest(_cuda_prepareCompile) {
    command = $$_cuda_script(compile.sh)
    !isEmpty(1): command += --launcher $$_cuda_quote($$1)
    greaterThan(2, 1): command += --threads $$2
    _cuda_setVariable(CUDA_COMPILE, $$command $(NVCC))
    return(true)
}
