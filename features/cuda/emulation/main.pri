# The steps of a build for the CPU.
# Reads: _cuda_emulator.
# Sets: QMAKE_CUDA_EMULATION in DEFINES; QMAKE_CFLAGS, QMAKE_CXXFLAGS.

!linux: _cuda_error("cuda_emulation runs on Linux only. On Windows, use it inside WSL.")

DEFINES *= QMAKE_CUDA_EMULATION
# Line tables, so that a report can name host code that touches device memory.
!debug_info {
    QMAKE_CFLAGS = -g1 $$QMAKE_CFLAGS
    QMAKE_CXXFLAGS = -g1 $$QMAKE_CXXFLAGS
}

include(build.pri)
include(link.pri)
include(llvm.pri)
include(libraries.pri)
include(compile.pri)
include(check.pri)
cuda_live: include(../live/emulated.pri)
include(product.pri)
_cuda_deployEmulator($$_cuda_emulator)
cuda_emulation_sanitize: include(sanitize.pri)
_cuda_addEmulatorRule()
_cuda_announce(emulated on the CPU)
