# Kernels with bugs, each with its mended twin. For cuda_emulation_sanitize, or a GPU.
CONFIG -= qt
CONFIG += c++17 force_debug_info
SOURCES = main.cpp faults.cu races.cu values.cu warps.cu touch.c
HEADERS = faults.h
include(../../../cuda.pri)
