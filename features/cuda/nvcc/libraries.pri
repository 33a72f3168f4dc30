# Links the runtime and CUDA_LIBS, each by its path: the wheels have no unversioned names for -l to
# find, and a -L could lead the linker to another toolkit.
# Reads: CUDA_LIBS, _cuda_libdirs, _cuda_incdirs, _cuda_root.
# Sets: LIBS, LIBS_PRIVATE, the rpath.

# Sets _cuda_library.NAME, in lower case, to each library's file. A stub counts when nothing else does.
defineTest(_cuda_indexLibraries) {
    pattern = ".*/lib([^/]+)\\.(?:so(?:\\.\\d+)*|a)"
    msvc: pattern = ".*/([^/]+)\\.lib"
    dirs = $$_cuda_libdirs $$replace(_cuda_libdirs, "(.+)", "\\1/stubs")
    for(dir, dirs) {
        files = $$files($$dir/*)
        _cuda_isSystemDir($$dir): files = $$find(files, "/lib(cu(?!rl|ps|rses)|nv|npp|nccl)[^/]*$")
        files = $$find(files, "\\.so$") $$files
        for(file, files) {
            name = $$_cuda_captures($$file, $$pattern)
            key = _cuda_library.$$lower($$name)
            isEmpty(name)|!isEmpty($$key): next()
            $$key = $$file
            export($$key)
            _cuda_library_names += $$name
        }
    }
    export(_cuda_library_names)
    return(true)
}

defineReplace(_cuda_libraryFile) {
    name = $$lower($$1)
    equals(name, cuda_driver): name = cuda
    equals(name, nvml):!msvc: name = nvidia-ml
    key = _cuda_library.$$name
    # The wheels come without the driver's stub.
    equals(name, cuda):isEmpty($$key):!msvc {
        $$key = $$_cuda_makeDriverStub()
        export($$key)
    }
    return($$eval($$key))
}

# A library, then those that it needs, as far as this toolkit has them.
defineReplace(_cuda_withDependencies) {
    name = $$lower($$1)
    static = $$_cuda_captures($$name, ".*(_static).*")
    name ~= s,_static.*,,
    needs.cublas = cublasLt
    needs.cufftw = cufft
    needs.cusolver = cusolver_lapack cusolver_metis metis cusparse cublas
    needs.cusolvermg = cublas
    needs.cusparse = nvJitLink
    needs.nvblas = cublas
    !isEmpty(static): needs.nvrtc = nvrtc-builtins nvptxcompiler
    needs.nvjitlink = nvptxcompiler
    contains(name, "npp[is].*"): needs.$$name = nppc

    files = $$_cuda_libraryFile($$1)
    isEmpty(files): return()
    for(other, needs.$$name): files += $$_cuda_withDependencies($$other$$static)
    !isEmpty(static):!equals(name, cudart): files += $$_cuda_libraryFile(culibos)
    return($$files)
}

# A recipe's "LIBS += -lcublas" means the same as CUDA_LIBS, unless the project has that library itself.
defineReplace(_cuda_takeToolkitLibraries) {
    dirs = $$_cuda_libraryPaths($$LIBS $$LIBS_PRIVATE)
    taken =
    for(name, $$list($$_cuda_captures($$eval($$1), "-l(.+)"))) {
        own =
        for(dir, dirs): !exists($$dir/libcudart*):!exists($$dir/cudart.lib): \
            own += $$_cuda_existing($$dir/lib$${name}.so $$dir/lib$${name}.a $$dir/lib$${name}.prl)
        !equals(name, cuda):if(!isEmpty(own)|!contains(_cuda_library_names, $$re_escape($$name))): next()
        $$1 -= -l$$name
        export($$1)
        taken += $$name
    }
    return($$taken)
}

_cuda_indexLibraries()

_cuda_wanted = $$_cuda_namedLibraries()
_cuda_wanted += $$_cuda_takeToolkitLibraries(LIBS) $$_cuda_takeToolkitLibraries(LIBS_PRIVATE)
cuda_rdc: _cuda_wanted += cudadevrt

contains(_cuda_wanted, cudart): CONFIG *= cuda_shared_runtime
cuda_shared_runtime: _cuda_wanted += cudart
else: _cuda_wanted += cudart_static

for(_cuda_name, _cuda_wanted) {
    _cuda_found = $$_cuda_withDependencies($$_cuda_name)
    isEmpty(_cuda_found): \
        _cuda_error("The toolkit in $$_cuda_root has no library '$$_cuda_name'. CUDA_LIBS can name \
            $$join(_cuda_library_names, ", "). Install the missing one, or link it through LIBS if \
            it is not part of the toolkit.")
    _cuda_libraries += $$_cuda_found
}
# A library that several need comes after the last of them.
_cuda_libraries = $$reverse(_cuda_libraries)
_cuda_libraries = $$unique(_cuda_libraries)
_cuda_libraries = $$reverse(_cuda_libraries)
cuda_shared_runtime: _cuda_libraries -= $$_cuda_libraryFile(cudart_static)
_cuda_explain(libraries, $$_cuda_libraries)

contains(INSTALLS, cuda_libraries): _cuda_deployLibraries($$_cuda_libdirs)

msvc {
    LIBS_PRIVATE += $$_cuda_libraries
    return()
}
cuda_live: _cuda_linkLiveRuntime(gpu, $$replace(_cuda_incdirs, "^(.)", "-I\\1"))
LIBS_PRIVATE += $$_cuda_linkPath($$_cuda_libraries) -ldl -lpthread -lrt
_cuda_explainLinkErrors()
include(asan.pri)

for(_cuda_libdir, _cuda_libdirs) {
    _cuda_shared = $$find(_cuda_libraries, "^$$re_escape($$_cuda_libdir)/[^/]+\\.so[^/]*$")
    isEmpty(_cuda_shared)|_cuda_isSystemDir($$_cuda_libdir): next()
    _cuda_isCross() {
        QMAKE_RPATHLINKDIR += $$_cuda_linkPath($$_cuda_libdir)
        _cuda_libdir = /usr/local/cuda/lib64
    }
    _cuda_addRpath($$_cuda_libdir)
}
