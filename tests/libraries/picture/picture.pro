# The widget of examples/opengl, with a main() that saves its picture.
EXAMPLE = ../../../examples/opengl
include($$EXAMPLE/opengl.pro)
HEADERS =
SOURCES = picture.cpp $$EXAMPLE/pond.cpp $$EXAMPLE/ripples.cu
INCLUDEPATH += $$EXAMPLE
