# A window whose picture a kernel draws. With no GPU: qmake CONFIG+=cuda_emulation
QT      += widgets concurrent
CONFIG  += c++17

include(../../cuda.pri)

HEADERS += render.h viewer.h
SOURCES += main.cpp render.cu viewer.cpp
