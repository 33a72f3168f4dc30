# Settles the program that runs nvcc, such as a compiler cache: _cuda_launcher.

_cuda_launcher = $$join(CUDA_LAUNCHER, " ")
isEmpty(_cuda_launcher):ccache: _cuda_launcher = ccache
isEmpty(_cuda_launcher): return()

_cuda_programs = $$_cuda_programs($$_cuda_launcher)
isEmpty(_cuda_programs): \
    _cuda_error("The launcher '$$_cuda_launcher' was not found. Install it, or set CUDA_LAUNCHER to the \
        path of one program, without arguments.")
_cuda_launcher = $$first(_cuda_programs)

contains(_cuda_launcher, ".*/(distcc|icecc)"): \
    _cuda_error("$$basename(_cuda_launcher) cannot run nvcc. Set CUDA_LAUNCHER = sccache instead.")

contains(_cuda_launcher, ".*/sccache(\\.exe)?") {
    _cuda_sccache = $$_cuda_captures($$_cuda_output($$_cuda_launcher, --version), "sccache ([0-9.]+).*")
    !versionAtLeast(_cuda_sccache, 0.9.1): \
        _cuda_error("sccache $$_cuda_sccache returns an old object after an edit to the host code of a \
            .cu file. Install sccache 0.9.1 or later, or set CUDA_LAUNCHER = ccache.")
    cuda_lto {
        _cuda_warn("sccache loses the intermediate files of cuda_lto, so this build runs without it. \
            CUDA_LAUNCHER = ccache can cache it.")
        _cuda_launcher =
    }
}
