# One program: qmake PROGRAM=path/to/name.cu, with CONFIG+=cuda_emulation or for a GPU.
CONFIG -= qt
CONFIG += c++17
TARGET = program
SOURCES = $$PROGRAM
INCLUDEPATH += $$PWD
include(../../../cuda.pri)
