TEMPLATE = lib
# cuda_rdc lets other files call this library's device functions. Its users inherit the switch.
CONFIG  += staticlib cuda_rdc

include(../common.pri)

HEADERS += random.cuh
SOURCES += random.cu
