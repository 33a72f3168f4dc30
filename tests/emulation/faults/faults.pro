# Kernels with bugs, each with its mended twin. For cuda_emulation_sanitize, or a GPU.
CONFIG -= qt
CONFIG += c++17 force_debug_info
SOURCES = faults.cu touch.c
include(../../../cuda.pri)
