include(../../../examples/mandelbrot/mandelbrot.pro)

QT          += testlib
VPATH       += ../../../examples/mandelbrot
INCLUDEPATH += $$VPATH
SOURCES     -= main.cpp
SOURCES     += tst_viewer.cpp
