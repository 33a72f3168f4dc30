CUDA_LIBS = cudart_static
QMAKE_CXXFLAGS_WARN_ON += -Wno-missing-field-initializers
