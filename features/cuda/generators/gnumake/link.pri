# The commands and words of the device link and of the link.
# Reads: _cuda_archives, _cuda_host, _cuda_host_arguments, _cuda_incdirs, _cuda_file_prefix.
# Sets: LIBS_PRIVATE, QMAKE_RPATHDIR, PRE_TARGETDEPS, QMAKE_DISTCLEAN.

# The command for the device link.
#   1: its rule   2: nvcc's options and the objects
#   3: the words of the link, which qmake does not write for a static library
#   4: libnvvm, if it is not where nvlink looks
defineReplace(_cuda_deviceLinkCommand) {
    libraries = $(LIBS)
    staticlib {
        _cuda_setVariable(CUDA_ARCHIVES, $$_cuda_quote($$_cuda_archives))
        libraries = $$replace(3, " ", "\\ ") $(CUDA_ARCHIVES)
    }
    _cuda_setVariable(CUDA_SYSTEM_LIBDIRS, $$_cuda_quote($$replace(QMAKE_DEFAULT_LIBDIRS, "^(.)", "-L\\1")))
    host_flags = -fPIC -fvisibility=hidden $$_cuda_host_arguments
    command = $$_cuda_script(device-link.sh)
    !isEmpty(4): command += --nvvm $$_cuda_quote($$4)
    return($$command $$_cuda_files() $$libraries $(CUDA_SYSTEM_LIBDIRS) -- \
           $(NVCC) $$_cuda_quote(-Xcompiler=$$join(host_flags, ",")) $$2)
}

defineTest(_cuda_addRpath) {
    # A static library hands only its libraries on to its users.
    staticlib: LIBS_PRIVATE += $$QMAKE_LFLAGS_RPATH$$_cuda_linkPath($$1)
    else: QMAKE_RPATHDIR *= $$_cuda_linkPath($$1)
    export(LIBS_PRIVATE)
    export(QMAKE_RPATHDIR)
    return(true)
}

# Makes a stand-in for libcuda to link against, and returns its path.
defineReplace(_cuda_makeDriverStub) {
    stub = $$_cuda_file_prefix-driver.so
    _cuda_addLine("$$_cuda_targetName($$stub): $$_cuda_targetName($$_cuda_file_prefix-project.stamp)")
    command = $$_cuda_script(driver-stub.sh) $$_cuda_quote($$stub $$first(_cuda_incdirs) $$_cuda_host $$_cuda_host_arguments)
    _cuda_addLine("$$escape_expand(\\t)$$command")
    PRE_TARGETDEPS += $$stub
    QMAKE_DISTCLEAN += $$stub
    export(PRE_TARGETDEPS)
    export(QMAKE_DISTCLEAN)
    return($$absolute_path($$stub, $$OUT_PWD))
}
