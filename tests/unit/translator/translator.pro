CONFIG      += console c11 testcase
CONFIG      -= qt
DEFINES     += _GNU_SOURCE
INCLUDEPATH += ../../../src/emulator/translator
SOURCES     += properties.c $$files(../../../src/emulator/translator/*.c, true)
SOURCES     -= ../../../src/emulator/translator/main.c
LIBS        += -lcmocka
