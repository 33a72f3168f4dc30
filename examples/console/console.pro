# The reference app: a Qt console program that calls C, which drives Thrust's sort.
TARGET   = QtCuda
QT       = core
CONFIG  += console c++17
CONFIG  -= app_bundle

include(../../src/sort/sort.pri)

VERSION  = $$cat(../../version.txt)
DEFINES += QTCUDA_VERSION=\\\"$$VERSION\\\"

HEADERS += keyfile.h number.h
SOURCES += keyfile.cpp main.cpp number.cpp
