# The steps of a build for a GPU.
# Reads and sets: nothing of its own.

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
