# Plain C, with no Qt and no .cu: naming a toolkit library is what turns qmake-cuda on.
CONFIG   += console c11
CONFIG   -= qt

include(../../cuda.pri)

SOURCES  += main.c
CUDA_LIBS = cudart_static
