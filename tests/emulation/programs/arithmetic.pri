QMAKE_CXXFLAGS += -ffast-math
