# Stops, with the cause and the fix, where nvcc would fail later or do something else than it was told.
# Reads: _cuda_root, _cuda_version, _cuda_incdirs, _cuda_host, _cuda_host_arguments, _cuda_triplet.
# Sets: nothing.

# The toolkit states which compilers it takes in a header, so the check is one quick preprocessor run.
defineReplace(_cuda_hostObjections) {
    command = $$1 $$_cuda_host_arguments -E -x c++ -D__CUDACC__ -include crt/host_config.h
    for(dir, _cuda_incdirs): command += -I$$dir
    output = $$_cuda_output($$command -o $$QMAKE_SYSTEM_NULL_DEVICE $$QMAKE_SYSTEM_NULL_DEVICE)
    objections = $$_cuda_captures($$output, ".*error: (?:.error )?-- (unsupported .*)")
    return($$replace(objections, " The nvcc flag.*", ))
}

# The newest compiler of the same family that the toolkit takes.
defineReplace(_cuda_acceptableHost) {
    family = $$basename(_cuda_host)
    family ~= s,-[0-9.]+$,,
    family ~= s,^c\\+\\+$,g++,
    dirs = $$_cuda_searchPath()
    versions =
    for(dir, dirs): versions *= $$_cuda_captures($$files($$dir/$$family-*), ".*\\+-(\\d+)")
    versions = $$_cuda_sortedByNumber($$versions)
    for(version, $$list($$reverse(versions))) {
        objections = $$_cuda_hostObjections($$family-$$version)
        isEmpty(objections): return($$family-$$version)
    }
    return()
}

_cuda_cpu = $$_cuda_targetCpu()
contains(_cuda_cpu, "i.86|arm(?!64).*")|contains(QMAKE_CXXFLAGS, "-mx?32")|contains(_cuda_host_arguments, "-mx?32") \
        |if(msvc:equals(QMAKE_TARGET.arch, x86)): \
    _cuda_error("This is a 32-bit build, and CUDA is 64-bit only. Use a 64-bit kit, without -m32.")

!msvc:isEmpty(_cuda_triplet): \
    _cuda_error("The host compiler '$$_cuda_host' does not run. Install it, or name one that is \
        installed, in CUDA_HOST_COMPILER or wherever this one is named: -ccbin, or NVCC_CCBIN.")

_cuda_target = $$_cuda_targetDir()
!cuda_emulation:_cuda_isCross():isEmpty(_cuda_target): \
    _cuda_error("The toolkit has no runtime for $${_cuda_cpu}. Install NVIDIA's cross-compilation \
        package, or put that machine's include and lib folders in $$_cuda_root/targets/$${_cuda_cpu}-linux.")

!cuda_emulation:!cuda_clang:!msvc:_cuda_hasDeviceCode() {
    !_cuda_userGives(-allow-unsupported-compiler): _cuda_objections = $$_cuda_hostObjections($$_cuda_host)
    !isEmpty(_cuda_objections) {
        _cuda_other = $$_cuda_acceptableHost()
        isEmpty(_cuda_other): _cuda_fix = "Install a version that it takes and name it in CUDA_HOST_COMPILER"
        else: _cuda_fix = "Set CUDA_HOST_COMPILER = $$_cuda_other, which is installed"
        _cuda_error("CUDA $$_cuda_version rejects the host compiler '$$_cuda_host': \
            $$first(_cuda_objections) $$_cuda_fix, or use a newer toolkit.")
    }
}

# A recipe's INCLUDEPATH would put one release's structures under another's runtime.
for(_cuda_dir, INCLUDEPATH) {
    _cuda_header = $$absolute_path($$_cuda_dir/cuda_runtime_api.h, $$_PRO_FILE_PWD_)
    !exists($$_cuda_header): next()
    _cuda_other = $$_cuda_headerVersion($$_cuda_header)
    !isEmpty(_cuda_other):!equals(_cuda_other, $$_cuda_version): \
        _cuda_error("INCLUDEPATH has the headers of CUDA $$_cuda_other ($$_cuda_dir), but the toolkit is CUDA \
            $${_cuda_version}. Remove that entry, and set CUDA_DIR if you want that release.")
}

# nvcc hands paths to a shell of its own, in double quotes, and make has no way to write the rest.
_cuda_paths = $$CUDA_SOURCES $$_cuda_embeddedSources() $$CUDA_OBJECTS_DIR $$OBJECTS_DIR
msvc: _cuda_paths =
_cuda_paths = $$find(_cuda_paths, "[$`\"\\\\;|]")
!isEmpty(_cuda_paths): \
    _cuda_error("nvcc and make cannot take the path '$$first(_cuda_paths)' as it is. Rename it so that it has \
        none of these characters: $ ` \" \\ ; |.")
