include(../../qmake-cuda/cuda.pri)

TEMPLATE = lib
CONFIG -= qt
CUDA_CLANGD_ARCH = 90
SOURCES += reduce.c
HEADERS += reduce.cuh
