# The steps of a build for a GPU.
# Reads: nothing of its own.
# Sets: QMAKE_LFLAGS.

_cuda_hasDeviceCode() {
    include(../toolkit/architectures.pri)
    include(flags.pri)
    cuda_clang: include(../clang/compile.pri)
    else: include(compile.pri)
    include(resources.pri)
} else {
    _cuda_announce(libraries only)
}
include(libraries.pri)
include(devicelink.pri)

# By this mark an emulated link tells the library from a ready-made one, and refuses it.
linux:equals(TEMPLATE, lib):!staticlib: QMAKE_LFLAGS += -Wl,--defsym=_qmake_cuda_gpu_build=0
