# What depends on which releases of CUDA, Qt and the compiler meet.
# Reads: _cuda_nvcc.
# Sets: nothing of its own.

include(limits.pri)
qt:!isEmpty(QT):!isEmpty(_cuda_nvcc):if(cuda_emulation|!cuda_clang):_cuda_hasDeviceCode() {
    include(overlay.pri)
    include(qt.pri)
}
# An emulated link meets removed calls and CUDA 13's linkage too.
linux:cuda_emulation: _cuda_explainLinkErrors()
