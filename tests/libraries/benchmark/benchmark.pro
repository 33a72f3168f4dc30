# The emulated cuFFT and cuBLAS beside the libraries that they run on: qmake && make && ./compare
CONFIG -= qt
CONFIG += c++17 cuda_emulation
TARGET = compare
SOURCES = benchmark.cpp
CUDA_LIBS = cublas cufft
LIBS += -lfftw3f -lopenblas
include(../../../cuda.pri)
