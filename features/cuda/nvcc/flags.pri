# Settles nvcc's options.
# Reads: _cuda_user_flags, _cuda_standard, _cuda_real, _cuda_virtual, _cuda_nvcc, _cuda_host, _cuda_version.
# Sets: _cuda_kit_flags, those that qmake-cuda adds. In the Makefile: NVCCFLAGS, for every run: ours, then
#       the project's, which ours never contradict; CUDA_ARCHFLAGS, which device code to make for an
#       object, a fatbin and the device link.

include(spelling.pri)

# Those that choose a phase are dropped: each rule has its own.
_cuda_user_arch_flags = $$_cuda_optionsWithRole($$_cuda_user_flags, Architecture)
_cuda_user_other_flags = $$_cuda_optionsWithRole($$_cuda_user_flags, "Plain|Driver|Threads")
# nvcc refuses the two together.
cuda_lto: _cuda_user_other_flags -= -G --device-debug

_cuda_flags += $$_cuda_toolchainFlags()

debug:!_cuda_userGives(-g): _cuda_flags += -g
debug_info:!_cuda_userGives(-lineinfo):if(cuda_lto|!_cuda_userGives(-G)) {
    debug:!cuda_no_device_debug:!cuda_lto:!_cuda_userGives("-Xptxas=(.*,)?(-O|--opt-level)=?([1-9].*)?"): \
        _cuda_flags += -G
    else: \
        _cuda_flags += -lineinfo
}

contains(QMAKE_CXXFLAGS, "-w|-W0"):!_cuda_userGives(-w): _cuda_flags += -w
contains(QMAKE_CXXFLAGS, "-Werror|[-/]WX"):!_cuda_userGives("-Werror=.*"): _cuda_flags += -Werror=all-warnings
# Through -Xcompiler, only cl would hear of it.
msvc:contains(QMAKE_CXXFLAGS, "[-/]utf-8"):_cuda_nvccHasOption(--utf-8):!_cuda_userGives("--?utf-8"): _cuda_flags += --utf-8
# Where the old architectures were qmake-cuda's choice, the project should not be warned about them.
!versionAtLeast(_cuda_version, 13):_cuda_requestsArchitecture("native|all(-major)?"): \
    _cuda_flags += -Wno-deprecated-gpu-targets

_cuda_flags += $$_cuda_precompiledHeaderFlags()

_cuda_kit_flags = $$_cuda_flags
_cuda_flags += $$_cuda_user_other_flags

_cuda_code_flags = $$replace(_cuda_user_arch_flags, ^-gencode, --generate-code)
# A compiler cache must not see "native", which means something else on another machine.
isEmpty(_cuda_code_flags)|_cuda_requestsArchitecture(native): \
    _cuda_code_flags = $$_cuda_gencode(sm, $$_cuda_real) $$_cuda_gencode(compute, $$_cuda_virtual)

_cuda_setVariable(NVCCFLAGS, $$_cuda_flags)
_cuda_setVariable(CUDA_ARCHFLAGS, $$_cuda_code_flags)
_cuda_explain(architectures, $$_cuda_code_flags)
_cuda_explain(flags, $$_cuda_flags)
