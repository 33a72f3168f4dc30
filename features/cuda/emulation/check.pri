# The target cuda-check, which has nvcc compile each CUDA source as a build for a GPU would. "make check" includes it.
# Reads: _cuda_nvcc, _cuda_root, _cuda_host_arguments, _cuda_user_flags.
# Sets, in the Makefile: CUDA_CHECKFLAGS.

defineReplace(_cuda_checkFlags) {
    flags = -c $$_cuda_toolchainFlags() $$_cuda_precompiledHeaderFlags()
    cuda_rdc: flags += -rdc=true

    # Those that the project names, or else the emulated one.
    archs = $$_cuda_list($$lower($$CUDA_ARCH))
    archs ~= s,\\.,,g
    archs = $$_cuda_captures($$archs, "\\D*(\\d{2,3}[af]?)(?:\\W.*)?")
    isEmpty(archs): archs = 75
    options = $$_cuda_userOptions()
    !contains(options, "-(arch|gencode)=.*\\d.*"): flags += $$_cuda_gencode(sm, $$unique(archs))
    else: flags += $$_cuda_optionsWithRole($$_cuda_user_flags, Architecture)
    return($$flags $$_cuda_optionsWithRole($$_cuda_user_flags, "Plain|Driver"))
}

_cuda_addLineToAll(".PHONY: cuda-check")
isEmpty(CUDA_SOURCES) {
    _cuda_addLineToAll("cuda-check: ;")
    return()
}
isEmpty(_cuda_nvcc) {
    _cuda_complaint = "$$_PRO_FILE_:1:1: error: cuda-check needs nvcc, and $$_cuda_root has only the headers. Install \
        cuda-nvcc (NVIDIA's packages, conda) or nvidia-cuda-nvcc (pip), and run qmake again."
    _cuda_addLineToAll("cuda-check: ; @echo $$_cuda_variableText($$_cuda_quote($$_cuda_complaint)) >&2 && false")
    return()
}

# nvcc need not take what is written for clang.
!cuda_clang: _cuda_addLineToAll("check: cuda-check")
!_cuda_makefileBuilds() {
    _cuda_addLineToAll("cuda-check: ; @$(MAKE) --no-print-directory -f $(MAKEFILE).$$eval($${first(BUILDS)}.name) $@")
    return()
}

include(../toolkit/help.pri)
include(../nvcc/spelling.pri)
_cuda_setVariable(CUDA_CHECKFLAGS, $$_cuda_checkFlags())
_cuda_addCompiler(checked, CUDA_SOURCES, \
    $(CUDA_TOOL) nvcc $$_cuda_quote($$_cuda_nvcc) $$_cuda_files() $$_cuda_host_arguments $(CUDA_QTFLAGS) \
    $(CXXFLAGS) -UQMAKE_CUDA_EMULATION $(INCPATH) -- $(CUDA_CHECKFLAGS))
_cuda_addLine("cuda-check: compiler__cuda_rule_checked_make_all")
