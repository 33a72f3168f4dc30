# Settles nvcc's host compiler (_cuda_host), the arguments that are part of its name, such as a
# sysroot (_cuda_host_arguments), and the machine that it builds for (_cuda_triplet, _cuda_cpu).

# silent, ccache and their kin put words in front of the compiler.
defineReplace(_cuda_bareCompiler) {
    command = $$join(QMAKE_CXX, " ")
    command = $$replace(command, "^@(echo .* && )?", )
    command = $$replace(command, "^((\\w+=\\S*|(\\S*/)?(s?ccache|distcc|icecc)) +)+", )
    exists($$command): return($$command)
    return($$split(command, " "))
}

_cuda_host_arguments = $$_cuda_bareCompiler()
_cuda_host = $$take_first(_cuda_host_arguments)
# On Windows, nvcc takes no other.
clang_cl: _cuda_host = cl

_cuda_chosen_host = $$join(CUDA_HOST_COMPILER, " ")
_cuda_flag_text = $$NVCCFLAGS $$NVCC_OPTIONS
_cuda_flag_text = $$join(_cuda_flag_text, " ")
_cuda_flag_host = $$_cuda_captures($$_cuda_flag_text, "(?:.* )?(?:-ccbin|--compiler-bindir)[= ](\\S+).*")
!isEmpty(_cuda_flag_host): _cuda_chosen_host = $$_cuda_flag_host

!isEmpty(_cuda_chosen_host):!cuda_emulation {
    _cuda_host = $$_cuda_chosen_host
    contains(_cuda_host, ".*/.*"): _cuda_host = $$absolute_path($$_cuda_host, $$_PRO_FILE_PWD_)
    exists($$_cuda_host/g++): _cuda_host = $$_cuda_host/g++
}

!msvc: _cuda_triplet = $$_cuda_captures($$_cuda_output($$_cuda_host $$_cuda_host_arguments -dumpmachine), \
                                        "(\\w+-[-\\w.]+)")
_cuda_cpu = $$section(_cuda_triplet, -, 0, 0)
isEmpty(_cuda_cpu): _cuda_cpu = $$QMAKE_HOST.arch
!equals(_cuda_cpu, $$QMAKE_HOST.arch): _cuda_cross = true
