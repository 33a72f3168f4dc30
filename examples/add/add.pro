# The smallest CUDA project: one kernel adds two ints.
QT       = core
CONFIG  += console

include(../../cuda.pri)

HEADERS += add.h sum.cuh
SOURCES += add.cu main.cpp
