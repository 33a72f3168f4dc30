# One of this folder's programs: qmake PROGRAM=name, with CONFIG+=cuda_emulation or for a GPU.
CONFIG -= qt
CONFIG += c++17
TARGET = $$PROGRAM
SOURCES = $${PROGRAM}.cu
isEmpty(CUDA_ARCH): CUDA_ARCH = 90
NVCCFLAGS += --extended-lambda
include(../../../cuda.pri)
