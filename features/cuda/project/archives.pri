# Reads the .prl files of the static libraries that the project links, and of those that they link.
# Reads: LIBS, LIBS_PRIVATE, QMAKE_LIBDIR, CUDA_LIBS.
# Sets: _cuda_archives, those libraries; cuda_rdc, cuda_lto and cuda_live in CONFIG, inherited from them; PRE_TARGETDEPS.

defineReplace(_cuda_libraryPaths) {
    dirs = $$QMAKE_LIBDIR $$_cuda_captures($$1, "-L(.+)")
    paths =
    for(dir, dirs): paths += $$absolute_path($$dir, $$OUT_PWD)
    return($$paths)
}

defineReplace(_cuda_prlFiles) {
    dirs = $$_cuda_libraryPaths($$1)
    found =
    for(word, 1) {
        candidates =
        name = $$_cuda_captures($$word, "-l(.+)")
        !isEmpty(name): for(dir, dirs): candidates += $$dir/lib$${name}.prl $$dir/$${name}.prl
        base = $$_cuda_captures($$word, "([^-].*)\\.(a|lib)")
        !isEmpty(base): candidates += $$absolute_path($${base}.prl, $$OUT_PWD)
        candidates = $$_cuda_existing($$candidates)
        found += $$first(candidates)
    }
    return($$found)
}

# A self-contained library has linked its own device code, and that of the libraries below it.
defineTest(_cuda_readArchives) {
    files = $$_cuda_prlFiles($$1)
    for(prl, files) {
        config = $$fromfile($$prl, QMAKE_PRL_CONFIG)
        archive = $$dirname(prl)/$$fromfile($$prl, QMAKE_PRL_TARGET)
        !contains(config, staticlib)|contains(_cuda_archives, $$re_escape($$archive)): next()

        inherit = $$2
        contains(config, cuda_self_contained): inherit = false
        $$inherit: CONFIG *= $$find(config, "^cuda_(rdc|lto|live)$")
        contains(config, cuda): _cuda_kit_archives += $$archive
        _cuda_archives += $$archive
        for(name, $$list(CONFIG _cuda_archives _cuda_kit_archives)): export($$name)
        _cuda_readArchives($$fromfile($$prl, QMAKE_PRL_LIBS), $$inherit)
    }
    return(true)
}

defineTest(_cuda_linksCudaLibrary) {
    isEmpty(_cuda_kit_archives): return(false)
    return(true)
}

_cuda_readArchives($$LIBS $$LIBS_PRIVATE, true)
cuda_lto|cuda_self_contained: CONFIG *= cuda_rdc

# The static cuFFT is relocatable device code, with no .prl to say so.
_cuda_named = $$_cuda_namedLibraries() $$LIBS $$LIBS_PRIVATE
contains(_cuda_named, "(-l)?cufftw?_static"): CONFIG *= cuda_rdc

# qmake alone would keep a program that was linked with an older library.
!staticlib: PRE_TARGETDEPS *= $$_cuda_kit_archives
