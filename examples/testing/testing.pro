# A Qt Test case for a kernel. `make check` runs it emulated, so any CI machine will do.
# To run the same test on a GPU, as on Windows, which has no emulator: qmake CONFIG+=on_gpu
TARGET   = tst_histogram
QT       = core testlib
CONFIG  += console testcase no_testcase_installs
linux:!on_gpu: CONFIG += cuda_emulation

include(../../cuda.pri)

HEADERS += histogram.h
SOURCES += histogram.cu tst_histogram.cpp
