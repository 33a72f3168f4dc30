# Times emulated kernels beside the same work in plain OpenMP. Build it, and run ./emulator.
CONFIG -= qt debug
CONFIG += c++17 release cuda_emulation
SOURCES = main.cu
HEADERS = idioms.cuh kernels.cuh
NVCCFLAGS += -Xcompiler -fopenmp
LIBS += -lboost_context -fopenmp
include(../../../cuda.pri)
