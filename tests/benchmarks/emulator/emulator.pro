# Times emulated kernels beside the same work in plain OpenMP. Build it, and run ./emulator.
CONFIG -= qt debug
CONFIG += c++17 release cuda_emulation
SOURCES = main.cu
HEADERS = kernels.cuh
LIBS += -lboost_context
include(../../../cuda.pri)
