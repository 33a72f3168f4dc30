# One of this folder's programs: qmake PROGRAM=name, with CONFIG+=cuda_emulation or for a GPU.
CONFIG -= qt
CONFIG += c++17 debug
TARGET = $$PROGRAM
SOURCES = $$files($${PROGRAM}.c*)
include(../../../cuda.pri)

libraries.driver = cuda
libraries.contexts = cudart_static
libraries.identities = cuda cufft
libraries.opengl = cudart_static
libraries.order = cublas cufft curand
CUDA_LIBS = $$eval(libraries.$$PROGRAM)
isEmpty(CUDA_LIBS): CUDA_LIBS = $$PROGRAM
contains(PROGRAM, "opengl|contexts"): LIBS += -lEGL -lOpenGL
