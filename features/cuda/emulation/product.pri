# Keeps code for a GPU out of an emulated program or library, and installs the emulator with it.
# Reads: INSTALLS, QMAKE_DEFAULT_LIBDIRS.
# Sets: QMAKE_PRE_LINK, INSTALLS.

# The emulator lives in the build folder, so an installed target needs its own copy.
defineTest(_cuda_deployEmulator) {
    contains(INSTALLS, cuda_libraries)|if(contains(INSTALLS, target):!isEmpty(target.path)): _cuda_deployLibraries($$1)
    return(true)
}

# At the link, since in a tree the libraries do not exist yet when qmake runs.
!staticlib: _cuda_addLinkStep(PRE, @$$_cuda_script(emulation-mixing.sh) $(OBJECTS) $(LFLAGS) $(LIBS) \
                                   $$_cuda_quote($$replace(QMAKE_DEFAULT_LIBDIRS, "^(.)", "-L\\1")))
