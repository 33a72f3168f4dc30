include(../../cuda.pri)

QT = core
INCLUDEPATH += $$PWD

# Keeps each library in its own build folder on Windows too.
CONFIG -= debug_and_release
