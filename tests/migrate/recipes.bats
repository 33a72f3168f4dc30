#!/usr/bin/env bats
# What the migration makes of each form of the recipe. These need no toolkit.
# bats file_tags=quick

load helpers

setup_file() {
    build_migrate
}

setup() {
    enter_project
}

@test "the usual recipe for Linux, with its pipe through sed" {
    moves <<'END'
 SOURCES += main.cpp   # the window
 CUDA_SOURCES += k.cu

 # Where CUDA is
-CUDA_DIR = /usr/local/cuda-8.0
-CUDA_SDK = /home/me/NVIDIA_GPU_Computing_SDK/C
-CUDA_ARCH = sm_30   # my card
-INCLUDEPATH += $$CUDA_DIR/include $$CUDA_SDK/common/inc include
+INCLUDEPATH += include
-QMAKE_LIBDIR += $$CUDA_DIR/lib64
-LIBS += -lcudart -lcufft -lcuda -lm
+LIBS += -lcufft -lm
-NVCCFLAGS = --compiler-options -fno-strict-aliasing -O3 -Xptxas -O3 -use_fast_math
+NVCCFLAGS = --compiler-options -fno-strict-aliasing -Xptxas -O3 -use_fast_math
-CUDA_INC = $$join(INCLUDEPATH,' -I','-I',' ')
-cuda.input = CUDA_SOURCES
-cuda.output = ${OBJECTS_DIR}${QMAKE_FILE_BASE}_cuda.o
-cuda.commands = $$CUDA_DIR/bin/nvcc -m64 -g -G -arch=$$CUDA_ARCH -c $$NVCCFLAGS -DTILE=16 \
-    $$CUDA_INC $$LIBS ${QMAKE_FILE_NAME} -o ${QMAKE_FILE_OUT} \
-    2>&1 | sed -r \"s/\\(([0-9]+)\\)/:\\1/g\" 1>&2
-cuda.depend_command = $$CUDA_DIR/bin/nvcc -M $$CUDA_INC ${QMAKE_FILE_NAME}
-QMAKE_EXTRA_UNIX_COMPILERS += cuda
+CONFIG += cuda
+NVCCFLAGS += -DTILE=16
-message(CUDA is in $$CUDA_DIR)
 message(Building $$TARGET)
END
    noted 'app.pro:7: note: the toolkit does not have sm_30'
}

@test "the usual recipe for Windows, with a rule for debug and one for release" {
    moves <<'END'
 CUDA_SOURCES += k.cu
-CUDA_DIR = "C:/Program Files/NVIDIA GPU Computing Toolkit/CUDA/v10.1"
-SYSTEM_NAME = x64
-MSVCRT_LINK_FLAG_DEBUG = "/MDd"
 CUDA_ARCH = sm_86
 NVCC_OPTIONS = --use_fast_math
-QMAKE_LIBDIR += $$CUDA_DIR\lib\$$SYSTEM_NAME \
-                $$CUDA_DIR/../shared/lib/$$SYSTEM_NAME
-QMAKE_LFLAGS_DEBUG = /NODEFAULTLIB:msvcrtd.lib
-NAMES = cudart_static kernel32 user32 \
-        gdi32
+win32: LIBS += -lkernel32 -luser32 -lgdi32
-for(lib, NAMES) {
-    CUDA_LIBS += -l$$lib
-}
-LIBS += $$CUDA_LIBS "$$CUDA_DIR/lib/x64/cublas.lib" $$CUDA_DIR/lib/x64/cudnn.lib
+LIBS += -lcublas -lcudnn
-CONFIG(debug, debug|release) {
-    # Debug mode
-    cuda_d.input = CUDA_SOURCES
-    cuda_d.commands = "$$CUDA_DIR/bin/nvcc.exe" -D_DEBUG $$NVCC_OPTIONS --machine 64 -arch=$$CUDA_ARCH \
-        --compile -cudart static -DWIN32 -D_MBCS -Xcompiler "/wd4819,/EHsc,/W3,/nologo,/Od,/Zi,/RTC1" \
-        -Xcompiler $$MSVCRT_LINK_FLAG_DEBUG -c -o ${QMAKE_FILE_OUT} ${QMAKE_FILE_NAME}
-    QMAKE_EXTRA_COMPILERS += cuda_d
-} else {
-    cuda.input = CUDA_SOURCES
-    cuda.commands = $$CUDA_DIR/bin/nvcc.exe $$NVCC_OPTIONS -Xcompiler $$MSVCRT_LINK_FLAG_RELEASE -c ${QMAKE_FILE_NAME}
-    QMAKE_EXTRA_COMPILERS += cuda
-}
+CONFIG += cuda
END
}

@test "options keep their conditions, wherever those stand" {
    moves <<'END'
 CUDA_SOURCES = k.cu
-FLAGS = "-m64 --ptxas-options=-v"
+FLAGS = "--ptxas-options=-v"
-debug: FLAGS += -G
+debug: {}
 else: FLAGS += -DFAST
-a.input = CUDA_SOURCES
-b.input = CUDA_SOURCES
-a.commands = nvcc -c $$FLAGS -DCHECKS -Xcompiler -fPIC,-fopenmp
-b.commands = nvcc -c $$FLAGS
-CONFIG(debug, debug|release): QMAKE_EXTRA_COMPILERS += a
-else: QMAKE_EXTRA_COMPILERS += b
+CONFIG(debug, debug|release): NVCCFLAGS += $$FLAGS -DCHECKS -Xcompiler -fopenmp
+else: NVCCFLAGS += $$FLAGS
+CONFIG += cuda
END
    moves <<'END'
 win32 {
-    cuda.input = CUDA_SOURCES
-    cuda.commands = $(CUDA_BIN_PATH)/nvcc.exe -c -DWINDOWS
-    QMAKE_EXTRA_COMPILERS += cuda
+    NVCCFLAGS += -DWINDOWS
 }
 unix {
     LIBS += -lGL
-    cuda.input = CUDA_SOURCES
-    cuda.commands = nvcc -c
-    QMAKE_EXTRA_COMPILERS += cuda
 }
+CONFIG += cuda
END
    moves <<'END'
-win32:cuda.commands = nvcc.exe -c -DA
-unix { cuda.commands = nvcc -c -DB }
+win32:NVCCFLAGS += -DA
+unix { NVCCFLAGS += -DB }
-cuda.input = CUDA_SOURCES
-QMAKE_EXTRA_COMPILERS += shaders cuda
+QMAKE_EXTRA_COMPILERS += shaders
+CONFIG += cuda
END
}

@test "options are read where the rule's command was, and cannot name the source" {
    moves <<'END'
 CUDA_SOURCES = $$system(ls gpu/*.cu)
-QMAKE_EXTRA_COMPILERS += cuda
+CONFIG += cuda
 SIZE = 4
-cuda.input = CUDA_SOURCES
-cuda.commands = nvcc -c -DSIZE=$$SIZE --keep-dir ${QMAKE_FILE_PATH} -DNAME=\\\"a\\\" -maxrregcount 20
+NVCCFLAGS += -DSIZE=$$SIZE -DNAME=\\\"a\\\" -maxrregcount 20
= gpu/k.cu
-int f() { return cudaThreadExit(); }
+int f() { return cudaDeviceReset(); }
END
    noted 'app.pro:5: note: --keep-dir is dropped'
}

@test "CUDA stays optional where it was" {
    moves <<'END'
 CUDA_SOURCES = k.cu
 no_gpu {
     DEFINES += NO_GPU
 } else {
-    cuda.input = CUDA_SOURCES
-    cuda.commands = nvcc -c
-    QMAKE_EXTRA_COMPILERS += cuda
+    CONFIG += cuda
 }
END
    moves <<'END'
-cuda.input = CUDA_SOURCES
-cuda.commands = nvcc -c -DN=1
-gpu: QMAKE_EXTRA_COMPILERS += cuda
+gpu: {
+    CONFIG += cuda
+    NVCCFLAGS += -DN=1
+}
END
    moves <<END
 CUDA_DIR = /opt/cuda
 exists(\$\$CUDA_DIR): DEFINES += HAVE_CUDA
$RULE
END
    noted 'app.pro:1: note: CUDA_DIR stays'
}

@test "a device link, as a rule, a target or a step before the link" {
    moves <<'END'
 TEMPLATE = lib
 CONFIG += staticlib
-parts.input = CUDA_SOURCES
-parts.commands = nvcc -dc -x cu ${QMAKE_FILE_NAME}
-parts.variable_out = PARTS
-forward.input = PARTS
-forward.output = ${QMAKE_FILE_NAME}
-whole.input = PARTS
-whole.commands = nvcc -dlink ${QMAKE_FILE_NAME} -o ${QMAKE_FILE_OUT}
-QMAKE_EXTRA_COMPILERS += parts forward whole
+CONFIG += cuda cuda_rdc cuda_self_contained
END
    moves <<END
${RULE/+CONFIG += cuda/+CONFIG += cuda cuda_rdc}
-QMAKE_PRE_LINK = nvcc -dlink \$(OBJECTS) -o \$\$OBJECTS_DIR/linked.o
-LIBS += \$\$OBJECTS_DIR/linked.o other.o -lcudadevrt
+LIBS += other.o
END
    moves <<END
${RULE/+CONFIG += cuda/+CONFIG += cuda cuda_rdc}
-dlink.target = linked.o
-dlink.commands = nvcc --device-link \$(OBJECTS) -o linked.o
-QMAKE_EXTRA_TARGETS += dlink
-PRE_TARGETDEPS += linked.o
-OBJECTS += linked.o
END
}

@test "lists of sources under other names, and in other files" {
    moves <<'END'
-KERNELS = a.cu
-OTHER_FILES += $$KERNELS
-nv.input = KERNELS
-nv.commands = /opt/nvidia/7.5/bin/nvcc -I/opt/nvidia/7.5/include -I $$PWD/gpu -c
-QMAKE_EXTRA_COMPILERS += nv
-KERNELS += b.cu
+CUDA_SOURCES = a.cu
+OTHER_FILES += $$CUDA_SOURCES
+CONFIG += cuda
+NVCCFLAGS += -I $$PWD/gpu
+CUDA_SOURCES += b.cu
END
    moves <<'END'
 EARLY = a.cu
 include($$PWD/build files/gpu.pri)
 LATE = b.cpp \
+
+CUDA_SOURCES += $$LATE
= build files/gpu.pri
-NVCC = $$system(which nvcc)
-FLAGS = -c $(DEFINES) -Xcompiler $$join(QMAKE_CXXFLAGS, ",")
-QMAKE_EXTRA_VARIABLES += FLAGS
-nv.input = EARLY LATE
-nv.commands = $$NVCC $(EXPORT_FLAGS) ${QMAKE_FILE_NAME}$$escape_expand(\\n\\t)
-silent: nv.commands = @echo nvcc && $$nv.commands
-QMAKE_EXTRA_COMPILERS += nv
+CONFIG += cuda
+CUDA_SOURCES += $$EARLY
END
}

@test "only the architectures that the toolkit refuses are dropped" {
    moves <<'END'
-CUDA_ARCH = 5.2 75 \
-    sm_61
+CUDA_ARCH = 75
-CODES = -gencode arch=compute_35,code=sm_35 \
-# -gencode arch=compute_50,code=sm_50 \
-    -gencode=arch=compute_90a,code=sm_90a -arch=compute_20 -code=sm_86
+CODES =  \
+# -gencode arch=compute_50,code=sm_50 \
+    -gencode=arch=compute_90a,code=sm_90a
-GPUS = 30 80
+GPUS = 80
 for(gpu, GPUS): CODES += -gencode arch=compute_$$gpu,code=sm_$$gpu
-OLD = arch=compute_52,code=sm_52
-cuda.input = CUDA_SOURCES
-cuda.commands = nvcc -c $$CODES -gencode $$OLD -arch sm_${GPU} -ccbin g++-4.8 -std=c++11
-QMAKE_EXTRA_COMPILERS += cuda
+CONFIG += cuda
+NVCCFLAGS += $$CODES
END
    noted "app.pro:10: note: qmake-cuda cannot read an architecture from a variable of make's"
    noted 'app.pro:10: note: -ccbin is dropped'
}

@test "what the project has for itself stays, under another name if qmake-cuda would misread it" {
    moves <<'END'
-CUDA_DIR = $$PWD/cuda
-INCLUDEPATH += $$CUDA_DIR/include /usr/include/opencv4 /usr/local/cuda/include /home/me/cuda/include
-CUDA_LIBS = -lcudart -lSDL2
-LIBS += -L/usr/lib/mine $$CUDA_LIBS
-NVCCFLAGS = --use_fast_math
+PROJECT_CUDA_DIR = $$PWD/cuda
+INCLUDEPATH += $$PROJECT_CUDA_DIR/include /usr/include/opencv4 /home/me/cuda/include
+PROJECT_CUDA_LIBS = -lSDL2
+LIBS += -L/usr/lib/mine $$PROJECT_CUDA_LIBS
 SHARED = -O2 -DBOTH
 QMAKE_CXXFLAGS += $$SHARED
-cuda.input = CUDA_SOURCES
-cuda.commands = /usr/bin/nvcc -c $$SHARED -std=c++20
-QMAKE_EXTRA_COMPILERS += cuda
+CONFIG += cuda
+NVCCFLAGS += $$SHARED -std=c++20
END
    noted 'app.pro:5: note: the recipe never gave these options to nvcc'
}

@test "calls with a plain successor are renamed in code alone, and the rest are listed" {
    moves <<END
 CUDA_SOURCES = \$\$files(gpu/*.cu, true)
 INCLUDEPATH += include
 LIBS += -lcuda
$RULE
= gpu/deep/k.cu
 #include <sync.h>
 #include <helper_cuda.h>
-#include <nvToolsExt.h>
+#include <nvtx3/nvToolsExt.h>
 texture<float, 2> image;
 int texture; // cudaThreadExit
 const char *text = "cudaThreadExit", *raw = R"(" cudaThreadExit)";
-int f() { cuInit(1'000); my_cudaThreadExit(); return cudaThreadExit(); }
+int f() { cuInit(1'000); my_cudaThreadExit(); return cudaDeviceReset(); }
 int g(cudaDeviceProp p, int clockRate) {
     return p.clockRate; }
= include/sync.h
-#define SYNC ::cudaThreadSynchronize()
+#define SYNC ::cudaDeviceSynchronize()
= unlisted.cu
 int h() { return cudaThreadExit(); }
END
    noted 'k.cu:2: note: helper_cuda.h is part of'
    noted 'k.cu:4: note: texture belongs to texture references'
    noted 'k.cu:9: note: clockRate was removed'
    run -1 grep -E 'k.cu:[58]:' "$BATS_TEST_TMPDIR/notes"
}

@test "subprojects are moved together, with a file that they share" {
    moves <<END
 TEMPLATE = subdirs
 SUBDIRS = viewer one two
 two.file = b/second.pro
= viewer/viewer.pro
-LIBS += -L../one -lone -L/usr/local/cuda-9.0/lib64 -lcudart
+LIBS += -L../one -lone
+CONFIG += cuda
+CUDA_LIBS += cudart_static
= one/one.pro
 include(../gpu.pri)
= b/second.pro
-CUDA_ARCH = sm_20
 include(../gpu.pri)
= gpu.pri
$RULE
END
}

@test "a project with no recipe, or one that cannot be judged, gives an empty patch" {
    moves <<'END'
 SOURCES = k.cu
 LIBS += -L/usr/local/cuda/lib64 -lcudart
 ptx.input = KERNELS
 ptx.commands = nvcc -ptx ${QMAKE_FILE_NAME}
 QMAKE_EXTRA_COMPILERS += ptx
= k.cu
 int f() { return cudaThreadExit(); }
END
    noted 'app.pro:4: note: this use of nvcc is left as it is'
    moves <<'END'
 cuda.input = CUDA_SOURCES
 cuda.commands = nvcc -c ${QMAKE_FILE_NAME} && ./sign ${QMAKE_FILE_OUT}
 QMAKE_EXTRA_COMPILERS += cuda
END
    noted 'app.pro:2: note: the project is left as it is, since this rule also runs ./sign'
}

@test "a byte order mark, other bytes, mixed line ends and a last line with no end stay" {
    printf '\xef\xbb\xbfc.input = K\r\n# \xe9\nc.commands = nvcc -c\r\nQMAKE_EXTRA_COMPILERS += c\r\nK = k.cu' >app.pro
    printf 'int f() {\r\n\treturn cudaThreadExit(); }' >k.cu
    migrate app.pro >moved.patch
    patch -p1 <moved.patch
    cmp app.pro <(printf '\xef\xbb\xbf# \xe9\nCONFIG += cuda\r\nCUDA_SOURCES = k.cu')
    cmp k.cu <(printf 'int f() {\r\n\treturn cudaDeviceReset(); }')
}

@test "a recipe above the project's folder says where the patch applies" {
    lay_out . - '\n' <<<"= gpu.pri"$'\n'"$RULE"
    write app/app.pro 'include(../gpu.pri)' 'include(missing.pri)'
    migrate app/app.pro >moved.patch
    noted "so apply it in $PWD"
    noted 'app/app.pro:2: note: the included file was not found'
    patch -p1 <moved.patch
    prints 'CONFIG += cuda' cat gpu.pri
}

@test "bad input is refused with its cause, and variables that name each other end" {
    run -1 migrate missing.pro
    contains "$output" 'missing.pro is not a .pro file'
    write app.pro 'A = 1' 'unix {'
    run -1 migrate app.pro
    contains "$output" 'app.pro:2: this scope is never closed'
    echo 'A = 1' | iconv -t UTF-16 >app.pro
    run -1 migrate app.pro
    contains "$output" 'save it as UTF-8'
    moves <<'END'
 A = $$B$$B -DA
 B = $$A$$A -DB
-c.input = CUDA_SOURCES
-c.commands = nvcc -c $$A
-QMAKE_EXTRA_COMPILERS += c
+CONFIG += cuda
+NVCCFLAGS += $$A
END
}
