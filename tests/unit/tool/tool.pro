CONFIG      += console c11 testcase object_parallel_to_source
CONFIG      -= qt
TOOL         = $$clean_path($$PWD/../../../src/tool)
DEFINES     += _GNU_SOURCE
INCLUDEPATH += $$TOOL
SOURCES     += $$files($$PWD/*.c) $$files($$TOOL/*.c, true)
SOURCES     -= $$TOOL/main.c $$find(SOURCES, -windows\\.c$)
LIBS        += -lcmocka
# Only the test of the hash needs the library that it is compared with.
exists(/usr/include/xxhash.h): LIBS += -lxxhash
else: DEFINES += NO_XXHASH
OBJECTS_DIR  = objects/of/the/tool
QMAKE_CFLAGS_RELEASE = -O0
