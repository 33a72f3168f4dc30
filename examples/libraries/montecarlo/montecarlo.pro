TEMPLATE = lib
CONFIG  += staticlib

include(../common.pri)

HEADERS += montecarlo.h
SOURCES += montecarlo.cu
LIBS    += -L$$OUT_PWD/../random -lrandom
