# Kernels write a vertex buffer and a texture that OpenGL draws. With no GPU: qmake CONFIG+=cuda_emulation
QT      += widgets
CONFIG  += c++17
greaterThan(QT_MAJOR_VERSION, 5): QT += openglwidgets

include(../../cuda.pri)

HEADERS += pond.h ripples.h
SOURCES += main.cpp pond.cpp ripples.cu
