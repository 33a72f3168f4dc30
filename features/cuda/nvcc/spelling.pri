# How nvcc is told of architectures, the host compiler and the standard.
# Reads: _cuda_standard, _cuda_nvcc, _cuda_host, _cuda_version.
# Sets: nothing.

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

# The host compiler, the target and the standard, where the project has not chosen them.
defineReplace(_cuda_toolchainFlags) {
    flags =
    given = $$_cuda_userOptions(project)
    !contains(given, "-ccbin=.*"): flags += -ccbin $$_cuda_quote($$_cuda_host)
    _cuda_isCross():!_cuda_userGives("-target-dir=.*"): \
        flags += --target-directory=$$_cuda_captures($$_cuda_targetDir(), ".*/([^/]+)")
    !isEmpty(_cuda_standard):!_cuda_userGives("-std=.*"): flags += $$_cuda_standardFlags()
    return($$flags)
}
