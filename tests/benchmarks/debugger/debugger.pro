# The program that ./run debugs.
CONFIG -= qt release
CONFIG += c++17 debug cuda_emulation
SOURCES = main.cu
include(../../../cuda.pri)
