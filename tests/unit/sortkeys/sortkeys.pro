CONFIG      += console c11 testcase
CONFIG      -= qt
INCLUDEPATH += ../../../src/sort
SOURCES     += main.c ../../../src/sort/keys.c
LIBS        += -lcmocka
