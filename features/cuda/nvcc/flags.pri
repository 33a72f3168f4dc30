# Settles nvcc's options.
# Reads: _cuda_user_flags, _cuda_standard, _cuda_real, _cuda_virtual, _cuda_nvcc, _cuda_host, _cuda_version.
# Sets: _cuda_kit_flags, those that qmake-cuda adds. In the Makefile: NVCCFLAGS, for every run: ours, then
#       the project's, which ours never contradict; CUDA_ARCHFLAGS, which device code to make for an
#       object, a fatbin and the device link.

# The options for one kind of code (sm, lto or compute) for each of the architectures. ccache would
# take -gencode for a debug option, and then not share objects between build folders.
defineReplace(_cuda_gencode) {
    flags =
    for(arch, 2): flags += --generate-code=arch=compute_$$arch,code=$${1}_$$arch
    return($$flags)
}

# nvcc has some standards only with newer host compilers, and falls back to its default with the others.
defineTest(_cuda_hasStandard) {
    !greaterThan(1, 17): return(true)
    answer = $$_cuda_output($$_cuda_nvcc -ccbin $$_cuda_host -std=c++$$1 --dryrun -E none.cu)
    contains(answer, "nvcc warning.*c\\+\\+$${1}.* not supported.*"): return(false)
    return(true)
}

defineReplace(_cuda_standardFlags) {
    wanted = $$section(_cuda_standard, ++, 1, 1)
    known = $$_cuda_nvccChoices("c\\+\\+(\\d\\d)")
    for(candidate, $$list($$reverse(known))) {
        year = $$candidate
        !greaterThan(year, $$wanted):_cuda_hasStandard($$year): break()
    }
    lessThan(year, $$wanted) {
        contains(known, $$wanted): limit = " with this version of $$_cuda_host"
        _cuda_warn("CUDA $$_cuda_version has no C++$$wanted$$limit, so CUDA sources get C++$${year}.")
    }
    # nvcc knows only the strict dialects.
    contains(_cuda_standard, "gnu.*"): return(-std=c++$$year -Xcompiler=-std=gnu++$$year)
    return(-std=c++$$year)
}

# Those that choose a phase are dropped: each rule has its own.
_cuda_user_arch_flags = $$_cuda_optionsWithRole($$_cuda_user_flags, Architecture)
_cuda_user_other_flags = $$_cuda_optionsWithRole($$_cuda_user_flags, "Plain|Driver|Threads")
# nvcc refuses the two together.
cuda_lto: _cuda_user_other_flags -= -G --device-debug

_cuda_project_options = $$_cuda_userOptions(project)
!contains(_cuda_project_options, "-ccbin=.*"): _cuda_flags += -ccbin $$_cuda_quote($$_cuda_host)
_cuda_isCross():!_cuda_userGives("-target-dir=.*"): \
    _cuda_flags += --target-directory=$$_cuda_captures($$_cuda_targetDir(), ".*/([^/]+)")
!isEmpty(_cuda_standard):!_cuda_userGives("-std=.*"): _cuda_flags += $$_cuda_standardFlags()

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

precompile_header:!isEmpty(PRECOMPILED_HEADER): \
    _cuda_flags += -include $$_cuda_quote($$absolute_path($$PRECOMPILED_HEADER, $$_PRO_FILE_PWD_))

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
