include(../qmake-cuda/cuda.pri)

QT = core
CONFIG += c++17
SOURCES += error.cu warning.cu template.cu library.cu host.cu ptxas.cu
HEADERS += inner.cuh
