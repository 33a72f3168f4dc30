include(../qmake-cuda/cuda.pri)

QT = core
CONFIG += c++17
SOURCES += plain.c
CUDA_SOURCES += kernels.cu
HEADERS += device.cuh
