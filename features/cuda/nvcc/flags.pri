# nvcc's options, as plain lists:
#   _cuda_flags        for every run: the kit's, then the project's, which the kit's never contradict
#   _cuda_code_flags   which device code to make for an object, a fatbin and the device link

# Splits the project's flags into those that choose architectures and the rest, keeping their order.
# Those that choose a phase are dropped: each rule has its own.
defineTest(_cuda_splitUserFlags) {
    words = $$split(_cuda_user_flags, " ")
    takes_value =
    for(word, words) {
        !isEmpty(takes_value) {
            takes_value =
        } else: contains(word, "(-arch|-gencode|-code|--gpu-architecture|--generate-code|--gpu-code)(=.*)?") {
            list = arch
            !contains(word, ".*=.*"): takes_value = true
        } else: contains(word, "-c|--compile|-dc|--device-c|-d?lto|--lto|--dlink-time-opt|(-rdc|--relocatable-device-code|--?x)=.*") {
            list = dropped
        } else: contains(word, "-rdc|--relocatable-device-code|--?x") {
            list = dropped
            takes_value = true
        } else {
            list = other
            contains(word, "-X\\w+|--\\w+-options"): takes_value = true
        }
        _cuda_user_$${list}_flags += $$word
    }
    for(list, $$list(arch other)): !isEmpty(_cuda_user_$${list}_flags): export(_cuda_user_$${list}_flags)
    return(true)
}

# The options for one kind of code (sm, lto or compute) for each of the architectures. ccache would
# take -gencode for a debug option, and then not share objects between build folders.
defineReplace(_cuda_gencode) {
    flags =
    for(arch, 2): flags += --generate-code=arch=compute_$$arch,code=$${1}_$$arch
    return($$flags)
}

_cuda_splitUserFlags()
# nvcc refuses the two together.
cuda_lto: _cuda_user_other_flags -= -G --device-debug

!_cuda_userGives("-ccbin=.*"): _cuda_flags += -ccbin $$_cuda_quote($$_cuda_host)
!isEmpty(_cuda_cross):!_cuda_userGives("-target-dir=.*"): _cuda_flags += --target-directory=$$basename(_cuda_target)

!isEmpty(_cuda_standard) {
    _cuda_known = $$_cuda_sortedByNumber($$_cuda_captures($$_cuda_choices, "c\\+\\+(\\d\\d)"))
    !_cuda_userGives("-std=.*") {
        greaterThan(_cuda_standard, $$last(_cuda_known)) {
            _cuda_warn("CUDA $$_cuda_version has no C++$$_cuda_standard, so CUDA sources get C++$${last(_cuda_known)}.")
            _cuda_standard = $$last(_cuda_known)
        }
        _cuda_flags += -std=c++$$_cuda_standard
        # nvcc knows only the strict dialects.
        equals(_cuda_dialect, gnu): _cuda_flags += -Xcompiler=-std=gnu++$$_cuda_standard
    }
}

debug:!_cuda_userGives(-g): _cuda_flags += -g
debug_info:!_cuda_userGives("-G|-lineinfo") {
    debug:!cuda_no_device_debug:!cuda_lto:!_cuda_userGives("-Xptxas=(.*,)?(-O|--opt-level)=?([1-9].*)?"): \
        _cuda_flags += -G
    else: \
        _cuda_flags += -lineinfo
}

contains(QMAKE_CXXFLAGS, "-w|-W0"):!_cuda_userGives(-w): _cuda_flags += -w
contains(QMAKE_CXXFLAGS, "-Werror|[-/]WX"):!_cuda_userGives("-Werror=.*"): _cuda_flags += -Werror=all-warnings
# Where the old architectures were the kit's choice, the project should not be warned about them.
!versionAtLeast(_cuda_version, 13):contains(_cuda_requested, "native|all(-major)?"): \
    _cuda_flags += -Wno-deprecated-gpu-targets

precompile_header:!isEmpty(PRECOMPILED_HEADER): \
    _cuda_flags += -include $$_cuda_quote($$absolute_path($$PRECOMPILED_HEADER, $$_PRO_FILE_PWD_))

_cuda_flags += $$_cuda_user_other_flags

_cuda_code_flags = $$replace(_cuda_user_arch_flags, ^-gencode, --generate-code)
# A compiler cache must not see "native", which means something else on another machine.
isEmpty(_cuda_code_flags)|contains(_cuda_requested, native): \
    _cuda_code_flags = $$_cuda_gencode(sm, $$_cuda_real) $$_cuda_gencode(compute, $$_cuda_virtual)

# nvcc can compile for several architectures at once, and compile.sh decides how many.
!_cuda_userGives("-t=?\\d+"):contains(_cuda_help, ".* --threads .*"): _cuda_threads = $$size(_cuda_archs)
