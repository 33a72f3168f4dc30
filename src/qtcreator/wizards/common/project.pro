# qmake-cuda: the copy that set up Qt Creator, or else an installed one.
exists($$[QMAKE_CUDA_PREFIX]/cuda.pri): include($$[QMAKE_CUDA_PREFIX]/cuda.pri)
else: load(cuda)
@if %{JS: Util.exists('/proc/self') && ['/proc/driver/nvidia', '/dev/nvidiactl', '/dev/nvgpu', '/dev/nvhost-gpu', '/usr/lib/wsl/lib/libcuda.so.1'].every(path => !Util.exists(path))}

# There was no GPU when this project was made, so its kernels run on the CPU. To build for a GPU,
# choose the kit CUDA (GCC) or CUDA (Clang), or delete this line.
!contains(QMAKESPEC, .*-cuda): CONFIG += cuda_emulation
@endif

@if '%{Kind}' === 'widgets'
QT += widgets
CONFIG += c++17

SOURCES += \\
    main.cpp \\
    rings.cu

HEADERS += \\
    rings.h
@elsif '%{Kind}' === 'library'
TEMPLATE = lib
QT = core
CONFIG += c++17 hide_symbols
DEFINES += SAXPY_LIBRARY

SOURCES += \\
    saxpy.cu

HEADERS += \\
    saxpy.h
@elsif '%{Kind}' === 'test'
QT = core testlib
CONFIG += console c++17 testcase

SOURCES += \\
    squares.cu \\
    tst_squares.cpp

HEADERS += \\
    squares.h
@else
QT = core
CONFIG += console c++17

SOURCES += \\
    main.cpp \\
    squares.cu

HEADERS += \\
    squares.h
@endif
