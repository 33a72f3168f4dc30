# For cuda_emulation, or a GPU.
CONFIG -= qt
CONFIG += c++17
SOURCES = corners.cu
NVCCFLAGS += --default-stream per-thread
include(../../cuda.pri)
