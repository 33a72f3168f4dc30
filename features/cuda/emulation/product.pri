# Keeps code for a GPU out of an emulated program or library, and installs the emulator with it.
# Reads: INSTALLS.
# Sets: QMAKE_PRE_LINK, PRE_TARGETDEPS, INSTALLS.

# The emulator lives in the build folder, so an installed target needs its own copy.
defineTest(_cuda_deployEmulator) {
    contains(INSTALLS, cuda_libraries)|if(contains(INSTALLS, target):!isEmpty(target.path)): _cuda_deployLibraries($$1)
    return(true)
}

# At the link, since in a tree the libraries do not exist yet when qmake runs.
!staticlib {
    _cuda_addLinkStep(PRE, @$(CUDA_TOOL) refuse-gpu-code $(LFLAGS) $(OBJECTS) $(LIBS))
    PRE_TARGETDEPS *= $(CUDA_PROGRAM)
}
