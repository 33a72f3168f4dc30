CONFIG -= qt
SOURCES += mirror.cu
