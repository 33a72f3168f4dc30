# The commands and words of the device link and of the link.
# Reads: _cuda_archives, _cuda_host, _cuda_host_arguments, _cuda_incdirs, _cuda_file_prefix.
# Sets: QMAKE_LINK, the steps around the link, LIBS_PRIVATE, QMAKE_RPATHDIR, PRE_TARGETDEPS, QMAKE_DISTCLEAN.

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
    host_flags = -fPIC -fvisibility=hidden $$_cuda_host_arguments
    command = $(CUDA_TOOL) device-link
    !isEmpty(4): command += --nvvm $$_cuda_quote($$4)
    return($$command $$_cuda_files() $$libraries -- \
           $(NVCC) $$_cuda_quote(-Xcompiler=$$join(host_flags, ",")) $$2)
}

# Has the tool run the linker. The echo of CONFIG += silent stays in front.
defineTest(_cuda_explainLinkErrors) {
    for(linker, $$list(QMAKE_LINK QMAKE_LINK_SHLIB)) {
        $$linker = $$_cuda_echoPrefix($$eval($$linker)) $(CUDA_TOOL) link $$_cuda_withoutEcho($$eval($$linker))
        export($$linker)
    }
    return(true)
}

# Has "make install" copy the libraries that the target needs.
#   1: the entry of INSTALLS, whose path is set   2: that path, seen from the installed target
#   3: the folders to take libraries from
defineTest(_cuda_installLibraries) {
    # qmake puts $ORIGIN before a relative path.
    QMAKE_RPATHDIR = $$_cuda_linkPath($$2) $$QMAKE_RPATHDIR
    binary = $(TARGET)
    !equals(TEMPLATE, app): binary = $(DESTDIR)$(TARGET)
    arguments = \"$(INSTALL_ROOT)\"$$_cuda_quote($$absolute_path($$eval($${1}.path), $$OUT_PWD)) $$binary $$_cuda_quote($$3)
    $${1}.extra = $(CUDA_TOOL) install $$arguments
    $${1}.uninstall = $(CUDA_TOOL) uninstall $$arguments
    $${1}.depends += $(CUDA_PROGRAM)
    for(name, $$list(QMAKE_RPATHDIR $${1}.depends $${1}.extra $${1}.uninstall)): export($$name)
    return(true)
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
    command = $(CUDA_TOOL) driver-stub $$_cuda_quote($$stub $$first(_cuda_incdirs) $$_cuda_host $$_cuda_host_arguments)
    _cuda_addLine("$$_cuda_targetName($$stub):$$escape_expand(\\n\\t)$$command")
    _cuda_addToManifest(command:stub, $$command)
    _cuda_trackOutputs($$stub)
    PRE_TARGETDEPS += $$stub
    QMAKE_DISTCLEAN += $$stub
    export(PRE_TARGETDEPS)
    export(QMAKE_DISTCLEAN)
    return($$absolute_path($$stub, $$OUT_PWD))
}
