# No word of CUDA: the kit's mkspec turns it on.
CONFIG -= qt
SOURCES += overrun.cu
