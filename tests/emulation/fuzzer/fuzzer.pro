# The translator under libFuzzer, ASan and UBSan:
#   qmake -spec linux-clang && make && ./fuzzer -dict=SOURCE/cuda.dict CORPUS-FOLDER
CONFIG      += c11 force_debug_info
CONFIG      -= qt
SOURCES     += fuzzer.c
include(../../unit/translator/sources.pri)

sanitizers = -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all
QMAKE_CFLAGS += $$sanitizers
QMAKE_LFLAGS += $$sanitizers
