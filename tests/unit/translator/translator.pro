CONFIG      += console c11 testcase
CONFIG      -= qt
SOURCES     += properties.c
LIBS        += -lcmocka
include(sources.pri)
