include(../qmake-cuda/cuda.pri)

CONFIG -= qt
CONFIG += cuda_rdc
SOURCES += main.cu
NVCCFLAGS += -G -lineinfo
