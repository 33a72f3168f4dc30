# Links the emulator's runtime in place of CUDA's.
# Reads: _cuda_emulator.
# Sets: LIBS_PRIVATE.

# For LIBS, since a static library hands on nothing else.
defineReplace(_cuda_linkerWords) {
    words = $$_cuda_linkPath($$1)
    return($$replace(words, "^(.)", "--for-linker=\\1"))
}

# The runtime is a shared library, so that a program, its libraries and its plugins have one device.
LIBS_PRIVATE += $$_cuda_linkerWords($$_cuda_emulatorPart(libcuda_emulation.so) -rpath=$$_cuda_emulator) -pthread
# With threadIdx in the program itself, gdb takes a condition on it before the runtime is loaded.
equals(TEMPLATE, app): LIBS_PRIVATE += $$_cuda_linkerWords($$_cuda_emulator/objects/builtins.c.o)
