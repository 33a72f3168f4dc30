# The translator under libFuzzer, ASan and UBSan:
#   qmake -spec linux-clang && make && ./fuzzer -dict=SOURCE/cuda.dict CORPUS-FOLDER
CONFIG      += c11 force_debug_info
CONFIG      -= qt
DEFINES     += _GNU_SOURCE
INCLUDEPATH += ../../../src/emulator/translator
SOURCES     += fuzzer.c $$files(../../../src/emulator/translator/*.c, true)
SOURCES     -= ../../../src/emulator/translator/main.c

sanitizers = -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all
QMAKE_CFLAGS += $$sanitizers
QMAKE_LFLAGS += $$sanitizers
