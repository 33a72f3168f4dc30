# A kernel that is embedded as PTX, and that C code loads through the driver API.
QT      = core
CONFIG += console c11

include(../../cuda.pri)

CUDA_PTX_SOURCES += square.cu
CUDA_LIBS        += cuda

HEADERS += launch.h
SOURCES += launch.c main.cpp
