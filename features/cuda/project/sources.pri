# Takes the .cu files out of SOURCES, and gives every CUDA source one spelling, so that a file that
# is listed twice is compiled once.
# Reads and sets: SOURCES, CUDA_SOURCES, CUDA_{PTX,CUBIN,FATBIN,OPTIXIR}_SOURCES.

# Looks where qmake would. A file that is nowhere yet stays as it is: the build may generate it.
defineReplace(_cuda_locate) {
    dirs = . $$VPATH
    located =
    for(file, 1) {
        for(dir, dirs) {
            matches = $$absolute_path($$file, $$absolute_path($$dir, $$_PRO_FILE_PWD_))
            contains(matches, ".*[*?].*"): matches = $$files($$matches)
            else: !exists($$matches): matches =
            !isEmpty(matches): break()
        }
        isEmpty(matches): matches = $$clean_path($$file)
        located += $$matches
    }
    return($$unique(located))
}

# Each has a list, such as CUDA_PTX_SOURCES.
defineReplace(_cuda_embeddedForms) {
    return(PTX CUBIN FATBIN OPTIXIR)
}

defineReplace(_cuda_embeddedSources) {
    sources =
    for(form, $$list($$_cuda_embeddedForms())): sources += $$eval(CUDA_$${form}_SOURCES)
    return($$sources)
}

# Whether there is any to compile or to link.
defineTest(_cuda_hasDeviceCode) {
    sources = $$_cuda_listed $$CUDA_SOURCES $$_cuda_embeddedSources()
    cuda_rdc|!isEmpty(sources): return(true)
    for(compiler, QMAKE_EXTRA_COMPILERS): contains($${compiler}.variable_out, CUDA_SOURCES): return(true)
    return(false)
}

_cuda_listed = $$find(SOURCES, "\\.[cC][uU]$")
!qtc_run {
    _cuda_own_sources = $$_cuda_locate($$CUDA_SOURCES)
    CUDA_SOURCES = $$_cuda_locate($$_cuda_listed) $$_cuda_own_sources
    CUDA_SOURCES = $$unique(CUDA_SOURCES)

    # A .cpp that is also in CUDA_SOURCES is nvcc's alone.
    _cuda_own_sources = $$find(_cuda_own_sources, "\\.(?![cC][uU]$)[^./]*$")
    !isEmpty(_cuda_own_sources) {
        for(_cuda_file, SOURCES): \
            contains(_cuda_own_sources, $$re_escape($$_cuda_locate($$_cuda_file))): \
                _cuda_listed += $$_cuda_file
    }
    SOURCES -= $$_cuda_listed
    # Qt 6's moc feature works on a copy of SOURCES.
    moc_sources -= $$_cuda_listed

    for(_cuda_form, $$list($$_cuda_embeddedForms())): \
        CUDA_$${_cuda_form}_SOURCES = $$_cuda_locate($$eval(CUDA_$${_cuda_form}_SOURCES))
}
