# Settles nvcc's host compiler.
# Reads: QMAKE_CXX, CUDA_HOST_COMPILER, NVCC_CCBIN, and -ccbin among nvcc's options.
# Sets: _cuda_host; _cuda_host_arguments, the words that are part of its name, such as a sysroot;
#       _cuda_triplet, the machine that it builds for.

# Features such as silent and ccache put words in front of the compiler.
defineReplace(_cuda_bareCompiler) {
    command = $$join(QMAKE_CXX, " ")
    command = $$replace(command, "^@(echo .* && )?", )
    command = $$replace(command, "^((\\w+=\\S*|(\\S*/)?(s?ccache|distcc|icecc)) +)+", )
    exists($$command): return($$command)
    return($$split(command, " "))
}

# As for nvcc, the last that is named wins.
defineReplace(_cuda_namedHost) {
    before = $$_cuda_userOptions(before)
    later = $$_cuda_userOptions(project) $$_cuda_userOptions(after)
    named = $$getenv(NVCC_CCBIN) $$_cuda_captures($$before, "-ccbin=(.+)") $$join(CUDA_HOST_COMPILER, " ") \
            $$_cuda_captures($$later, "-ccbin=(.+)")
    return($$last(named))
}

defineReplace(_cuda_targetCpu) {
    isEmpty(_cuda_triplet): return($$QMAKE_HOST.arch)
    return($$section(_cuda_triplet, -, 0, 0))
}

defineTest(_cuda_isCross) {
    equals(QMAKE_HOST.arch, $$_cuda_targetCpu()): return(false)
    return(true)
}

_cuda_host_arguments = $$_cuda_bareCompiler()
_cuda_host = $$take_first(_cuda_host_arguments)
# On Windows, nvcc takes no other.
clang_cl: _cuda_host = cl

_cuda_chosen_host = $$_cuda_namedHost()
!isEmpty(_cuda_chosen_host):!cuda_emulation {
    _cuda_host = $$_cuda_chosen_host
    contains(_cuda_host, ".*/.*"): _cuda_host = $$absolute_path($$_cuda_host, $$_PRO_FILE_PWD_)
    exists($$_cuda_host/g++): _cuda_host = $$_cuda_host/g++
}

!msvc: _cuda_triplet = $$_cuda_captures($$_cuda_output($$_cuda_host $$_cuda_host_arguments -dumpmachine), \
                                        "(\\w+-[-\\w.]+)")
