CONFIG += debug

libraries.driver = cuda
libraries.contexts = cudart_static
libraries.identities = cuda cufft
libraries.opengl = cudart_static
libraries.order = cublas cufft curand
CUDA_LIBS = $$eval(libraries.$$TARGET)
isEmpty(CUDA_LIBS): CUDA_LIBS = $$TARGET
contains(TARGET, "opengl|contexts"): LIBS += -lEGL -lOpenGL
