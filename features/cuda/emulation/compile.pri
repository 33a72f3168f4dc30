# Compiles CUDA_SOURCES for the CPU.
# Reads: _cuda_host, _cuda_host_arguments, _cuda_standard, _cuda_user_flags, CUDA_LAUNCHER, _cuda_llvm_config,
# _cuda_llvm_clang.
# Sets, in the Makefile: NVCCFLAGS, CUDA_EMULATE.

# Kernels see the lowest architecture that the project names, since they must all run on it.
defineReplace(_cuda_emulatedArchitecture) {
    options = $$_cuda_captures($$_cuda_userOptions(), "(-(?:arch|gencode)=.*)")
    words = $$_cuda_list($$lower($$CUDA_ARCH))
    !isEmpty(options): words = $$options
    words ~= s,\\.,,g
    numbers = $$_cuda_sortedByNumber($$_cuda_captures($$words, "\\D*(\\d{2,3})(?:\\D.*)?"))
    isEmpty(numbers): return(750)
    return($$first(numbers)0)
}

# Of the launchers, only ccache takes preprocessed text.
defineReplace(_cuda_emulationLauncher) {
    isEmpty(CUDA_LAUNCHER):ccache: return(--launcher ccache)
    contains(CUDA_LAUNCHER, "(.*/)?ccache"): return(--launcher $$_cuda_quote($$join(CUDA_LAUNCHER, " ")))
    return()
}

# These come before the project's flags. Line tables let a report name a line in a release build too.
_cuda_early_flags = -g1 -DCUEMU_ARCHITECTURE=$$_cuda_emulatedArchitecture()
cuda_rdc: _cuda_early_flags += -D__CUDACC_RDC__
cuda_clang: _cuda_early_flags += -DCUEMU_CLANGS_DIALECT
cuda_verbose: _cuda_early_flags += -DCUEMU_VERBOSE
CONFIG(debug, debug|release): _cuda_early_flags += -DCUEMU_NO_SPLIT
_cuda_late_flags += $$_cuda_precompiledHeaderFlags()
!isEmpty(_cuda_standard): _cuda_late_flags += -std=$$_cuda_standard

_cuda_lowering = $$_cuda_emulatorPart(lowering.$$_cuda_llvm_config)
_cuda_setVariable(NVCCFLAGS, $$_cuda_user_flags)
_cuda_setVariable(CUDA_EMULATE, $(CUDA_TOOL) emulate $$_cuda_emulationLauncher() $(CUDA_EMULATOR) \
    $$basename(_cuda_lowering) $$_cuda_quote($$_cuda_llvm_clang))
_cuda_addCompiler(object, CUDA_SOURCES, \
    $(CUDA_EMULATE) $$_cuda_files() $$_cuda_quote($$_cuda_host) $$_cuda_host_arguments -- \
    $$_cuda_early_flags $(CXXFLAGS) $(INCPATH) $$_cuda_late_flags -- $(NVCCFLAGS))
