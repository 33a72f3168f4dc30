# Takes the .cu files out of SOURCES, and gives every CUDA source one spelling, so that a file that
# is listed twice is compiled once. _cuda_compiles is set when there is anything to compile.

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

_cuda_forms = PTX CUBIN FATBIN OPTIXIR

_cuda_listed = $$find(SOURCES, "\\.cu$")
!qtc_run {
    _cuda_own_sources = $$_cuda_locate($$CUDA_SOURCES)
    CUDA_SOURCES = $$_cuda_locate($$_cuda_listed) $$_cuda_own_sources
    CUDA_SOURCES = $$unique(CUDA_SOURCES)

    # A .cpp that is also in CUDA_SOURCES is nvcc's alone.
    _cuda_own_sources = $$find(_cuda_own_sources, "\\.(?!cu$)[^./]*$")
    !isEmpty(_cuda_own_sources) {
        for(_cuda_file, SOURCES): \
            contains(_cuda_own_sources, $$re_escape($$_cuda_locate($$_cuda_file))): \
                _cuda_listed += $$_cuda_file
    }
    SOURCES -= $$_cuda_listed
    # Qt 6's moc feature works on a copy of SOURCES.
    moc_sources -= $$_cuda_listed

    for(_cuda_form, _cuda_forms): \
        CUDA_$${_cuda_form}_SOURCES = $$_cuda_locate($$eval(CUDA_$${_cuda_form}_SOURCES))
}

for(_cuda_form, _cuda_forms): _cuda_embedded += $$eval(CUDA_$${_cuda_form}_SOURCES)
!isEmpty(_cuda_listed)|!isEmpty(CUDA_SOURCES)|!isEmpty(_cuda_embedded): _cuda_compiles = true
for(_cuda_compiler, QMAKE_EXTRA_COMPILERS): \
    contains($${_cuda_compiler}.variable_out, CUDA_SOURCES): _cuda_compiles = true
