# COUNT generated kernels from number FIRST on, for a GPU or, with CONFIG+=cuda_emulation, without:
#   qmake FIRST=0 COUNT=40 && make && ./generated
CONFIG      += c++17 warn_off
CONFIG      -= qt
INCLUDEPATH += $$PWD
isEmpty(FMAD): FMAD = false
NVCCFLAGS   += --fmad=$$FMAD

!system(cd $$system_quote($$OUT_PWD) && cc $$system_quote($$PWD/generator.c) -o generator && ./generator $$FIRST $$COUNT >kernels.cu): \
    error("The generator failed.")
SOURCES = $$OUT_PWD/kernels.cu
include(../../../cuda.pri)
