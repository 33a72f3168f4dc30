# The reference app's core: C, with one Thrust file behind a C interface.
include(../../cuda.pri)

CONFIG      += c11
INCLUDEPATH += $$PWD
HEADERS     += $$PWD/cuda_main.h $$PWD/device.h $$PWD/keys.h $$PWD/sorter.h $$PWD/thrust_sort.h
SOURCES     += $$PWD/cuda_main.c $$PWD/device.c $$PWD/keys.c $$PWD/sorter.c $$PWD/thrust_sort.cu
