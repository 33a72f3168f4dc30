# Puts the emulator's libraries in place of the toolkit's. A call that is not emulated is refused by the linker.
# Reads: CUDA_LIBS, LIBS, LIBS_PRIVATE, _cuda_emulator, _cuda_host, _cuda_host_arguments, _cuda_incdirs, _cuda_libdirs.
# Sets: LIBS, LIBS_PRIVATE.

# Takes the toolkit's libraries out of a list of link words, and returns their names.
defineReplace(_cuda_takeGpuLibraries) {
    names = "cuda(?:rt|rt_static|devrt)?|culibos|cu(?:blas|dnn|fft|file|pti|rand|solver|sparse|tensor)\\w*"
    names = "$$names|nccl\\w*|npp\\w+|nv(?:rtc|jpeg|JitLink|blas)\\w*"
    pattern = "(?:-l|.*/lib)($$names)(?:\\.(?:a|so[.0-9]*))?"
    words = $$eval($$1)
    $$1 -= $$find(words, "^$$pattern$")
    export($$1)
    return($$_cuda_captures($$words, $$pattern))
}

# What a library's calls and headers begin with: cublas for cublasLt_static. Nothing for the runtime's parts.
defineReplace(_cuda_libraryFamily) {
    name = $$lower($$1)
    contains(name, "cudart(_static)?|cudadevrt|culibos"): return()
    contains(name, "cuda(_driver)?"): return(driver)
    equals(name, nvidia-ml): return(nvml)
    family = $$_cuda_captures($$name, "(cu(?:blas|dnn|fft|file|pti|rand|solver|sparse|tensor)|nccl|npp|nv[a-z0-9]+).*")
    isEmpty(family): \
        _cuda_error("CUDA_LIBS names '$$1', which cuda_emulation does not know as a library of the toolkit. Correct \
            the name, or link it through LIBS.")
    return($$family)
}

defineTest(_cuda_hostCanLink) {
    said = $$_cuda_output($$_cuda_host $$_cuda_host_arguments -w -shared -x c /dev/null -o /dev/null $$1)
    isEmpty(said): return(true)
    return(false)
}

defineTest(_cuda_hasFile) {
    for(dir, 1): !isEmpty($$list($$files($$dir/$$2))): return(true)
    return(false)
}

# What must be installed for a library to be emulated, if it is not.
defineReplace(_cuda_missingPackage) {
    !_cuda_hasFile($$_cuda_incdirs, $${1}.h)|if(equals(1, curand):!_cuda_hasFile($$_cuda_libdirs, libcurand.so.*)): \
        return("the toolkit's own $${1}. Install lib$$1-dev-* (NVIDIA's packages), lib$$1-dev (conda) or nvidia-$$1 (pip)")
    equals(1, cufft):!_cuda_hostCanLink(-include fftw3.h -lfftw3_threads -lfftw3f_threads -lfftw3 -lfftw3f): \
        return("FFTW. Install libfftw3-dev (Debian, Ubuntu), fftw-devel (Fedora) or fftw (Arch)")
    equals(1, cublas):!_cuda_hostCanLink(-lopenblas): \
        return("OpenBLAS. Install libopenblas-dev (Debian, Ubuntu), openblas-devel (Fedora) or openblas (Arch)")
    return()
}

defineReplace(_cuda_emulatedLibraryFiles) {
    contains(1, "cublas|cufft|curand"): package = $$_cuda_missingPackage($$1)
    else: package =
    !isEmpty(package) {
        _cuda_warn("To emulate calls of $$1, cuda_emulation needs $$package, and run qmake again.")
        return($$_cuda_emulatorPart(lacking-$${1}.o))
    }
    files = $$_cuda_emulatorPart(refused-$${1}.o)
    contains(1, "cublas|cufft|curand|driver"): files += $$_cuda_emulatorPart(libcuda_emulation_$${1}.so)
    equals(1, driver): files += @$$_cuda_emulator/driver.options
    return($$files)
}

defineTest(_cuda_emulateLibraries) {
    names = $$_cuda_namedLibraries() $$_cuda_takeGpuLibraries(LIBS) $$_cuda_takeGpuLibraries(LIBS_PRIVATE)
    families =
    for(name, names): families *= $$_cuda_libraryFamily($$name)
    for(family, families): LIBS_PRIVATE += $$_cuda_linkerWords($$_cuda_emulatedLibraryFiles($$family))
    export(LIBS_PRIVATE)
    return(true)
}

_cuda_emulateLibraries()

# For dlopen("libcuda.so.1"). A plugin leaves that name to its program, which may use a GPU.
!plugin:!staticlib {
    _cuda_loader = $$_cuda_emulatorPart(libcuda_emulation_loader.dso)
    LIBS_PRIVATE += $$_cuda_linkerWords(--push-state --no-as-needed $$dirname(_cuda_loader)/loader_stub.so --pop-state)
}

_cuda_embedded = $$_cuda_embeddedSources()
!isEmpty(_cuda_embedded): \
    _cuda_error("cuda_emulation cannot embed PTX, cubin, fatbin or OptiX-IR files, as the driver's calls that load \
        them are not emulated. Put the CUDA_*_SOURCES in a '!cuda_emulation' scope.")
