# One of this folder's programs: qmake PROGRAM=name, with CONFIG+=cuda_emulation or for a GPU.
CONFIG -= qt
CONFIG += c++17
TARGET = $$PROGRAM
SOURCES = $${PROGRAM}.cu
NVCCFLAGS += --extended-lambda
include(../../../cuda.pri)
exists($${PROGRAM}.pri): include($${PROGRAM}.pri)
