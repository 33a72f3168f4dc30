# Chooses the program that runs the compiler, such as a compiler cache.
# Reads: CUDA_LAUNCHER, _cuda_version.
# Sets: nothing.

defineReplace(_cuda_chooseLauncher) {
    name = $$join(CUDA_LAUNCHER, " ")
    isEmpty(name):ccache: name = ccache
    # A cache would keep no offer for the running program.
    isEmpty(name)|cuda_live: return()

    programs = $$_cuda_programs($$name)
    isEmpty(programs): \
        _cuda_error("The launcher '$$name' was not found. Install it, or set CUDA_LAUNCHER to the \
            path of one program, without arguments.")
    launcher = $$first(programs)

    contains(launcher, ".*/(distcc|icecc)"): \
        _cuda_error("$$basename(launcher) cannot run nvcc. Set CUDA_LAUNCHER = sccache instead.")
    cuda_clang|!contains(launcher, ".*/sccache(\\.exe)?"): return($$launcher)

    version = $$_cuda_captures($$_cuda_output($$launcher, --version), "sccache ([0-9.]+).*")
    versionAtLeast(_cuda_version, 13.3):!versionAtLeast(version, 0.18): \
        _cuda_error("sccache $$version cannot follow the nvcc of CUDA $${_cuda_version}. Install sccache 0.18 \
            or later, or set CUDA_LAUNCHER = ccache.")
    !versionAtLeast(version, 0.9.1): \
        _cuda_error("sccache $$version returns an old object after an edit to the host code of a \
            .cu file. Install sccache 0.9.1 or later, or set CUDA_LAUNCHER = ccache.")
    !cuda_lto: return($$launcher)
    _cuda_warn("sccache loses the intermediate files of cuda_lto, so this build runs without it. \
        CUDA_LAUNCHER = ccache can cache it.")
    return()
}
