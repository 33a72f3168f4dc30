# Each test adds a way to turn the kit on.
CONFIG -= qt
SOURCES += main.cu shared.cpp shared.cu
CUDA_SOURCES += gpu/listed.cu
HEADERS += a.cuh b.cuinc c.curnel
