# Compiles CUDA_SOURCES for the CPU, and links the emulator's runtime in place of CUDA's.

!linux: _cuda_error("cuda_emulation runs on Linux only. On Windows, use it inside WSL.")

include(libraries.pri)
include(build.pri)

# Kernels see the lowest architecture that the project names, since they must all run on it.
defineReplace(_cuda_emulatedArchitecture) {
    options = $$find(_cuda_user_options, "^-(arch|gencode)=")
    words = $$_cuda_list($$lower($$CUDA_ARCH))
    !isEmpty(options): words = $$options
    words ~= s,\\.,,g
    numbers = $$_cuda_sortedByNumber($$_cuda_captures($$words, "\\D*(\\d{2,3})(?:\\D.*)?"))
    isEmpty(numbers): return(750)
    return($$first(numbers)0)
}

DEFINES *= QMAKE_CUDA_EMULATION

# These come before the project's flags. Line tables let a report name a line in a release build too.
_cuda_flags = -g1 -DCUEMU_ARCHITECTURE=$$_cuda_emulatedArchitecture()
cuda_rdc: _cuda_flags += -D__CUDACC_RDC__
precompile_header:!isEmpty(PRECOMPILED_HEADER): \
    _cuda_late_flags += -include $$_cuda_quote($$absolute_path($$PRECOMPILED_HEADER, $$_PRO_FILE_PWD_))
!isEmpty(_cuda_standard): _cuda_late_flags += -std=$$_cuda_dialect++$$_cuda_standard
# Under nvcc the host compiler never sees a kernel, so projects have not kept theirs free of its warnings.
_cuda_late_flags += -Wno-error -Wno-sign-compare -Wno-unused-parameter
!clang: _cuda_late_flags += -Wno-maybe-uninitialized
# Preprocessed text has lost the macros and comments that keep these quiet.
clang: _cuda_late_flags += -Wno-unused-command-line-argument -Wno-parentheses-equality -Wno-gnu-line-marker \
                           -Wno-unknown-warning-option
else: _cuda_late_flags += -Wno-implicit-fallthrough

_cuda_setVariable(NVCCFLAGS, $$_cuda_user_flags)
_cuda_setVariable(CUDA_EMULATE, $$_cuda_script(emulation-compile.sh) $(CUDA_EMULATOR))
_cuda_addCompiler(object, CUDA_SOURCES, $$_cuda_object_suffix, \
    $(CUDA_EMULATE) $$_cuda_files $$_cuda_quote($$_cuda_host) $$_cuda_host_arguments $$_cuda_flags \
    $(CXXFLAGS) $(INCPATH) $$_cuda_late_flags -- $(NVCCFLAGS))
_cuda_rule_object.depends = $$_cuda_emulator_ready $$_cuda_rule_object.depends
PRE_TARGETDEPS += $$_cuda_emulator_ready

# For LIBS, since a static library hands on nothing else.
defineReplace(_cuda_linkerWords) {
    words = $$_cuda_linkPath($$1)
    return($$replace(words, "^(.)", "--for-linker=\\1"))
}

# The runtime is a shared library, so that a program, its libraries and its plugins have one device.
# OpenMP is for Thrust.
LIBS_PRIVATE += $$_cuda_linkerWords($$_cuda_emulator/libcuda_emulation.so -rpath=$$_cuda_emulator) -fopenmp
# With threadIdx in the program itself, gdb takes a condition on it before the runtime is loaded.
equals(TEMPLATE, app): LIBS_PRIVATE += $$_cuda_linkerWords($$_cuda_emulator/objects/builtins.c.o)

cuda_emulation_sanitize: include(sanitize.pri)
