QT = core
SOURCES = parser.cpp
