# This program has no .cu file, and still does the device link for both libraries.
TARGET  = pi
CONFIG += console

include(../common.pri)

SOURCES += main.cpp
LIBS    += -L$$OUT_PWD/../montecarlo -lmontecarlo
