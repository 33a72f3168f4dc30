# One test program, for a GPU or, with CONFIG+=cuda_emulation, without: qmake PROGRAM=/path/to/NAME
# Its source is NAME.cu or NAME.cpp. Its folder's programs.pri and its own NAME.pri may add settings.
CONFIG -= qt
CONFIG += c++17
TARGET = $$basename(PROGRAM)
for(suffix, $$list(cu cpp)): exists($${PROGRAM}.$$suffix): SOURCES += $${PROGRAM}.$$suffix
include(../../cuda.pri)
include($$dirname(PROGRAM)/programs.pri, , true)
include($${PROGRAM}.pri, , true)
