# Finds the toolkit, when _cuda_findToolkit() is called. This is not stashed: it takes milliseconds, and
# a stash would outlive an upgrade.
# Reads: CUDA_DIR and the environment.
# Sets: _cuda_nvcc, _cuda_root and _cuda_version (such as 13.0); or _cuda_problem, the cause and the fix.

include(../functions.pri)

# The release, such as 12.4, that a cuda_runtime_api.h belongs to.
defineReplace(_cuda_headerVersion) {
    number = $$_cuda_captures($$cat($$1, lines), ".define CUDART_VERSION +(\\d+)0")
    return($$replace(number, "^(\\d+)(0(\\d)|(\\d\\d))$", "\\1.\\3\\4"))
}

defineTest(_cuda_tryHeaders) {
    headers = $$_cuda_glob($$1/include/cuda_runtime_api.h $$1/targets/*/include/cuda_runtime_api.h)
    isEmpty(headers): return(false)
    _cuda_version = $$_cuda_headerVersion($$first(headers))
    isEmpty(_cuda_version): return(false)

    _cuda_root = $$1
    _cuda_nvcc = $$2
    for(name, $$list(version root nvcc)): export(_cuda_$$name)
    return(true)
}

defineTest(_cuda_tryCompiler) {
    nvcc = $$1
    !exists($$nvcc): return(false)

    # nvcc looks for its parts beside the name that it was called by, so it fails through a link.
    target =
    !equals(QMAKE_HOST.os, Windows): target = $$_cuda_output(readlink, -f, $$nvcc)
    contains(target, ".*/s?ccache"): return(false)
    contains(target, ".*/nvcc"): nvcc = $$target

    # A script that wraps nvcc stays in use, and nvcc says where it really is.
    bin = $$dirname(nvcc)
    !exists($$bin/nvcc.profile): \
        bin = $$_cuda_captures($$_cuda_output($$nvcc, --dryrun, -E, none.cu), ".. _HERE_=(.*)")
    isEmpty(bin): return(false)

    # Debian and Ubuntu keep the programs apart, and the rest in /usr.
    root = $$clean_path($$bin/..)
    root ~= s,/lib/nvidia-cuda-toolkit$,,
    _cuda_tryHeaders($$root, $$nvcc): return(true)
    return(false)
}

defineTest(_cuda_tryRoot) {
    # The last two are for the HPC SDK and for Debian's /usr/lib/cuda.
    compilers = bin/nvcc bin/nvcc.exe compilers/bin/nvcc
    contains(1, ".*/lib/cuda"): compilers += ../../bin/nvcc
    for(compiler, compilers): _cuda_tryCompiler($$clean_path($$1/$$compiler)): return(true)
    cuda_emulation:_cuda_tryHeaders($$1): return(true)
    return(false)
}

defineTest(_cuda_tryNewest) {
    roots = $$_cuda_glob($$1)
    newest =
    for(root, roots) {
        !_cuda_tryRoot($$root): next()
        !isEmpty(newest):versionAtMost(_cuda_version, $$version): next()
        newest = $$root
        version = $$_cuda_version
    }
    !isEmpty(newest):_cuda_tryRoot($$newest): return(true)
    return(false)
}

defineTest(_cuda_tryCommand) {
    programs = $$_cuda_programs($$1)
    for(program, programs): _cuda_tryCompiler($$program): return(true)
    return(false)
}

defineTest(_cuda_found) {
    _cuda_reason = $$1
    export(_cuda_reason)
    return(true)
}

defineReplace(_cuda_toolkitReason) {
    return($$_cuda_reason)
}

defineTest(_cuda_missing) {
    _cuda_problem = $$1
    export(_cuda_problem)
    return(true)
}

# In order of preference. Among the matches of one pattern, the newest version wins.
defineReplace(_cuda_usualPlaces) {
    equals(QMAKE_HOST.os, Windows): \
        return("$$clean_path($$getenv(ProgramFiles))/NVIDIA GPU Computing Toolkit/CUDA/v*")

    system = /usr/local/cuda /usr/local/cuda-* /opt/cuda /opt/cuda-* /usr /opt/nvidia/hpc_sdk/Linux_*/2*
    wheels = lib/python3*/site-packages/nvidia/cu1*
    places = $$getenv(CONDA_PREFIX)
    for(name, $$list(VIRTUAL_ENV CONDA_PREFIX)) {
        prefix = $$getenv($$name)
        !isEmpty(prefix): places += $$prefix/$$wheels
    }
    for(place, system): places += $$_cuda_search_root$$place
    return($$places $$getenv(HOME)/.local/$$wheels)
}

defineTest(_cuda_findToolkit) {
    if(darwin|mingw|android|wasm):_cuda_missing("NVIDIA's compiler cannot build for $$[QMAKE_XSPEC]. \
        Use GCC or Clang on Linux, or an MSVC kit on Windows; or put the CUDA parts under \
        'cudaAvailable() { ... }'."): return(false)

    !isEmpty(CUDA_DIR) {
        dir = $$join(CUDA_DIR, " ")
        dir = $$replace(dir, "^\"(.*)\"$", "\\1")
        # Recipes leave an environment variable for make to expand.
        variable = $$_cuda_captures($$dir, "\\$[({](\\w+)[)}].*")
        !isEmpty(variable): dir = $$getenv($$variable)$$replace(dir, "^[^)}]*[)}]", )
        dir = $$replace(dir, "^~(?=/)", $$getenv(HOME))
        dir = $$absolute_path($$dir, $$_PRO_FILE_PWD_)
        _cuda_tryRoot($$dir):_cuda_found(CUDA_DIR names it): return(true)
        _cuda_missing("CUDA_DIR is '$$dir', which is not a toolkit. Set it to the folder that holds \
            bin/nvcc and include/cuda_runtime_api.h, or remove it to have the toolkit found.")
        return(false)
    }

    for(variable, $$list(CUDACXX CUDA_PATH CUDA_HOME)) {
        value = $$getenv($$variable)
        isEmpty(value): next()
        _cuda_found(the environment variable $$variable names it)
        equals(variable, CUDACXX):_cuda_tryCommand($$value): return(true)
        _cuda_tryRoot($$clean_path($$value)): return(true)
        _cuda_warn("Ignoring the environment variable $$variable: there is no toolkit at '$$value'.")
    }

    _cuda_tryCommand(nvcc):_cuda_found(its nvcc is on PATH): return(true)

    places = $$_cuda_usualPlaces()
    for(place, places): _cuda_tryNewest($$place):_cuda_found(it is the newest in $$place): return(true)

    _cuda_missing("No toolkit found. Looked at CUDACXX, CUDA_PATH, CUDA_HOME and PATH, and in \
        $$join(places, ", "). Install the CUDA toolkit, or set CUDA_DIR to the folder that holds bin/nvcc.")
    return(false)
}
