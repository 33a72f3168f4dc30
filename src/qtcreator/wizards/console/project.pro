include("@KIT_ROOT@/cuda.pri")

QT = core
CONFIG += console c++17

SOURCES += \\
    main.cpp \\
    squares.cu

HEADERS += \\
    squares.h
