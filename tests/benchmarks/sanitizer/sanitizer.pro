# What the sanitizer costs. Build it with CONFIG+=cuda_emulation and with
# CONFIG+=cuda_emulation_sanitize, and compare what the two print for ./sanitizer [SCALE].
CONFIG -= qt debug
CONFIG += c++17 release
SOURCES = main.cu
include(../../../cuda.pri)
