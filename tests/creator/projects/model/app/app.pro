include(../../qmake-cuda/cuda.pri)

QT = core
CONFIG += c++11 cuda_rdc
CUDA_ARCH = 90
NVCCFLAGS += --extended-lambda -D FROM_NVCCFLAGS=4
SOURCES += plain.c host.cpp
CUDA_SOURCES += kernels.cu
HEADERS += device.cuh
