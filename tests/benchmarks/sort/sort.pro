# Times the reference app's sort beside its baselines. Needs a GPU: qmake && make && ./sort
CONFIG  += console c++17 release
CONFIG  -= qt

include(../../../src/sort/sort.pri)

SOURCES += main.cu
