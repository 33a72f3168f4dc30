CONFIG += debug

libraries.driver = cuda
libraries.contexts = cudart_static
libraries.identities = cuda cufft
libraries.opengl = cudart_static
libraries.order = cublas cufft curand
family = $$section(TARGET, _, 0, 0)
CUDA_LIBS = $$eval(libraries.$$family)
isEmpty(CUDA_LIBS): CUDA_LIBS = $$family
contains(family, "opengl|contexts"): LIBS += -lEGL -lOpenGL
