#!/usr/bin/env bats
# What only Windows has, from the real qmake.exe through the real nvcc.exe to a program that starts.
# docs/windows.md says what stands in for Microsoft's tools.
# shellcheck disable=SC2154,SC2016,SC2030,SC2031
# bats file_tags=slow

load helpers
load chain/overrides

setup_file() {
    start_windows
}

teardown_file() {
    stop_windows
}

setup() {
    use_qt 5
    mkdir "$BUILD"
    value_program 7
    project 'SOURCES += main.cpp k.cu'
}

use_qt() {
    export WINDOWS_QT=$1
    enter_project
    use_host
}

# qmake with Windows' own defaults, which are a debug and a release build.
qmake_exe() {
    (cd "$BUILD" && windows qmake "$@")
}

# Makes a folder of this test the drive D.
use_drive_d() {
    DRIVE_D=$BATS_TEST_TMPDIR/d
    mkdir "$DRIVE_D"
    ln -sfn "$DRIVE_D" "$WINEPREFIX/dosdevices/d:"
}

teardown() {
    rm -f "$WINEPREFIX/dosdevices/d:"
}

cl_got() {
    grep -qxF -- "$1" "$BUILD/cl.log" || fail "cl did not get '$1', but: $(cat "$BUILD/cl.log")"
}

@test "debug and release programs from another drive register their kernels, and find no driver" {
    use_drive_d
    write "$DRIVE_D/R&D (x86)/k.cu" '#include <cstdio>' '__global__ void kernel(float *) {}' \
        'int main() { void *p; std::printf("%d %s\n", _DEBUG + 0, cudaGetErrorName(cudaMalloc(&p, 4))); }'
    # The linker puts this in front of the runtime's function.
    write "$DRIVE_D/R&D (x86)/spy.c" '#include <stdio.h>' \
        'void __wrap___cudaRegisterFunction(void *file, void *host, char *name) { puts(name); }'
    pro "$DRIVE_D/R&D (x86)/app.pro" 'CONFIG += console' 'SOURCES = k.cu spy.c' 'DEFINES_RELEASE += _DEBUG=0' \
        'QMAKE_LFLAGS += /wrap:__cudaRegisterFunction /verbose'
    sed -i 's|include("|&Z:|' "$DRIVE_D/R&D (x86)/app.pro"
    qmake_exe 'D:\R&D (x86)\app.pro'
    run -0 build all
    prints $'_Z6kernelPf\n0 cudaErrorInsufficientDriver' "$BUILD/release/app"
    prints $'_Z6kernelPf\n1 cudaErrorInsufficientDriver' "$BUILD/debug/app"
    # One C runtime, though cudart_static.lib asks for another.
    contains "$output" /msvcrtd.lib
    lacks "${output,,}" /libcmt.lib
    grep -q '^NVCCFLAGS.* -G' "$BUILD/Makefile.Debug"
    grep -qF 'debug\k.obj: debug\k.cu.cuda.obj' "$BUILD/Makefile.Debug"
}

@test "examples/libraries builds from a clean folder with Qt 6, and starts" {
    use_qt 6
    qmake_exe -r "Z:$KIT/examples/libraries"
    build
    run ! "$BUILD/app/pi"
    contains "$output" cudaErrorInsufficientDriver
}

@test "cl gets the project's flags and defines unchanged, but for those that nvcc's code cannot take" {
    mkdir 'a, b'
    project 'SOURCES += k.cu' 'INCLUDEPATH += "a, b"' 'QMAKE_CXXFLAGS += "\"-Fda b\"" -GL -UOLD' \
        'DEFINES += LIST=1,2 TEXT=\\\"x\\\" "\"SPACED=a b\"" DIR=c:\\x\\ \"ODD=&`|\"'
    configure
    touch "$BUILD/cl.log"
    build k.obj
    for word in -MD -Zc:__cplusplus LIST=1,2 'TEXT="x"' 'SPACED=a b' "DIR=c:\\x\\" 'ODD=&`|' OLD \
        '-I../my project/a, b' '-Fda b'; do
        cl_got "$word"
    done
    grep -q -- -Zc:inline "$BUILD/Makefile"
    run -1 grep -x -e -GL -e -Zc:inline -e -Zc:preprocessor "$BUILD/cl.log"
}

@test "from CUDA 13.2 on, the Makefile asks for cl's conforming preprocessor, unless the project says otherwise" {
    cp -rs "$WINDOWS_TOOLKIT" 13.2
    sed -i 's/^\(#define CUDART_VERSION\) .*/\1 13020/' 13.2/include/cuda_runtime_api.h
    configure CUDA_DIR=13.2
    grep -q 'CUDA_COMPILE).* -Zc:preprocessor -- ' "$BUILD/Makefile"
    configure CUDA_DIR=13.2 QMAKE_CXXFLAGS+=-Zc:preprocessor-
    run -1 grep -- '-Zc:preprocessor ' "$BUILD/Makefile"
}

@test "after an edit to the .pro, one make uses the new rules, and runs the project's own steps once" {
    value_program V
    write gone.cpp 'int gone;'
    project 'SOURCES += main.cpp k.cu gone.cpp' 'DEFINES += V=1' 'QMAKE_POST_LINK = echo x>>linked'
    builds_and_prints 1
    rm gone.cpp
    write new.cpp 'int added() { return 40; }'
    value_program 'V + added()' 'int added();'
    sed -i 's/V=1/V=2/; s/gone.cpp/new.cpp/' app.pro
    build
    prints 42 "$BUILD/app"
    prints 2 grep -c x "$BUILD/linked"
    build -q
}

@test "nvcc's passes run as stages, make the object that nvcc makes, and reuse ptxas's result" {
    configure CONFIG+=cuda_no_staging 'CUDA_ARCH=75 90'
    build k.obj
    llvm-objdump-14 -s -j .nv_fatbin -j .text "$BUILD/k.cu.cuda.obj" >whole
    grep -q nv_fatbin whole
    configure CONFIG+=cuda_verbose 'CUDA_ARCH=75 90'
    contains "$(build k.obj)" 'k.cu is staged'
    llvm-objdump-14 -s -j .nv_fatbin -j .text "$BUILD/k.cu.cuda.obj" | diff whole -
    value_program 8
    contains "$(build)" 'k.cu is staged; reused ptxas'
    prints 8 "$BUILD/app"
}

@test "a precompiled header follows the flags and its own headers" {
    write all.h '#pragma once' '#include "v.h"'
    write v.h '#ifndef V' '#define V 1' '#endif'
    write main.cpp '#include <stdio.h>' 'int main() { printf("%d\n", V); }'
    project 'SOURCES = main.cpp' 'CUDA_LIBS = cudart_static' 'CONFIG += precompile_header' 'PRECOMPILED_HEADER = all.h'
    builds_and_prints 1
    build DEFINES=-DV=2
    prints 2 "$BUILD/app"
    write v.h '#define V 3'
    touch -d 2001-01-01 v.h
    build
    prints 3 "$BUILD/app"
    build -q
}

@test "distclean leaves nothing, with a debug and a release build" {
    project 'SOURCES = k.cu' 'TEMPLATE = lib' 'CONFIG += staticlib'
    qmake_exe "Z:$SOURCE/app.pro"
    build
    build distclean
    prints '' find "$BUILD" -type f ! -name '*.prl'
}

# The stand-in for nmake has no batches.
@test "each source of a batch gets a record of its own, with and without -MP" {
    write a.cpp '#include "a.h"'
    write 'b c.cpp' 'int b;'
    write a.h ''
    project 'SOURCES = a.cpp "b c.cpp"' 'CUDA_LIBS = cudart_static'
    configure
    run -1 build -q a.obj
    cd "$BUILD"
    write list '"..\my project\a.cpp" "..\my project\b c.cpp"'
    compile_batch() {
        windows .qmake.cuda/app-tool.exe '.qmake.cuda\app.manifest' host cxx cl -c "$@" -Fo @list
    }
    omits 'including file' eval 'compile_batch -MP && echo done'
    build -q a.obj 'b c.obj'
    write "$SOURCE/a.h" 'wrong'
    run ! compile_batch
    contains "$output" a.h
    build -q 'b c.obj'
    run -1 build -q a.obj
}

@test "a tool whose sources have changed is built again, and one that cannot be built stops make with the cause" {
    copy_kit
    project 'SOURCES = main.cpp' 'CUDA_LIBS = cudart_static'
    configure
    build main.obj
    echo '#error from the test' >>"$KIT/src/tool/main.c"
    touch -d 2001-01-01 "$KIT/src/tool/main.c"
    run ! build main.obj
    contains "$output" 'from the test'
    contains "$output" 'cuda-tool, which runs each step'
    sed -i '$d' "$KIT/src/tool/main.c"
    build cuda_rules
}

@test "a copy of qmake-cuda on another drive than Qt is refused, even if Qt's drive has one at its path, or found by .qmake.conf" {
    use_drive_d
    mkdir -p "$DRIVE_D$KIT"
    cp -r "$KIT"/{cuda.pri,features,src} "$DRIVE_D$KIT"
    write app.pro 'CONFIG -= qt' "include(\"D:$KIT/cuda.pri\")" 'SOURCES = k.cu'
    refused 'is not on the same drive as Qt' QMAKEFEATURES .qmake.conf
    write .qmake.conf "QMAKEFEATURES = \"D:$KIT/features\""
    configure
    grep -q 'D:.*prepare-tool\.cmd' "$BUILD/Makefile"
}

@test "a source called K.CU follows a header with an accent and a # in its path" {
    use_qt 6
    write 'Jörg #1/v.h' '#define V 1'
    value_program V '#include "Jörg #1/v.h"'
    mv k.cu K.CU
    project 'SOURCES = K.CU'
    configure
    build K.obj
    build -q K.obj
    # nmake and jom read UTF-8 only after a byte order mark.
    prints $'\xef\xbb\xbf' head -c 3 "$BUILD/.qmake.cuda/app.rules"
    touch 'Jörg #1/v.h'
    run -1 build -q K.obj
}

@test "a toolkit is found through an entry of PATH that is in quotes" {
    WINEPATH+=";\"$CUDA_PATH\\bin\""
    unset CUDA_PATH
    run -0 configure CONFIG+=cuda_verbose
    contains "$output" 'its nvcc is on PATH'
}

@test "a 32-bit kit is refused" {
    run ! configure -after QMAKE_TARGET.arch=x86
    contains "$output" 32-bit
}

@test "qmake takes qmake-cuda's own project, with every example" {
    run -0 qmake_exe -r "Z:$KIT/qmake-cuda.pro" CONFIG-=debug_and_release
    lacks "$output" 'Project ERROR'
    grep -q 'CUDA_COMPILE).*histogram.cu' "$BUILD/examples/testing/Makefile"
}

# step_value CONFIGURATION ELEMENT
step_value() {
    xmlstarlet select -T -t -v "//_:CustomBuild[contains(@Include, 'k.cu')]/_:$2[contains(@Condition, '$1')]" \
        "$BUILD/app.vcxproj"
}

@test "qmake -tp vc makes a custom build step that knows its headers, and runs" {
    value_program V '#include "k.cuh"'
    write k.cuh '#include "deep/more.h"'
    write deep/more.h ''
    qmake_exe -tp vc "Z:$SOURCE/app.pro" DEFINES+=V=9
    contains "$(step_value Release Command)" ' -MD '
    contains "$(step_value Debug AdditionalInputs)" 'more.h;'
    cd "$BUILD" || return
    step_value Debug Command >step.bat
    windows cmd /c step.bat
    [ -e "$(step_value Debug Outputs | sed 's/;.*//; s/\\/\//g')" ]
}

# replay SOURCE FILE...: prints what the tool makes of each file, as if nvcc had printed it.
replay() {
    local file
    configure &>/dev/null && build cuda_rules >/dev/null && cd "$BUILD" || return
    for file in "${@:2}"; do
        windows .qmake.cuda/app-tool.exe '.qmake.cuda\app.manifest' rewrite "$1" "Z:$file" || return
    done
}

@test "every captured message says what it says on Linux" {
    captured=("$KIT"/tests/diagnostics/captured/*.nvcc)
    # The two demanglers differ in their spaces.
    replay ../src/k.cu "${captured[@]}" | in_gcc_form | sed "s|^$BATS_TEST_TMPDIR/|../|" |
        diff --unified --ignore-all-space <(cat "${captured[@]/%.nvcc/.expected}") -
}

# tests/creator/issues.bats gives the same expected text to Qt Creator's MSVC parser.
@test "messages come in cl's form" {
    run -0 replay cloth.cu "$KIT"/tests/diagnostics/captured/{path-with-parentheses,missing-header,warning,template,cicc-warning,nvlink}.nvcc
    diff -u "$BATS_TEST_DIRNAME/messages.expected" - <<<"${output//"Z:${BATS_TEST_TMPDIR//\//\\}"/C:}"
}

@test "ccache is put into the mode that notices an edit to host code" {
    write ccache.bat '@set CCACHE_' '@exit 1'
    configure 'CUDA_LAUNCHER=$$_PRO_FILE_PWD_/ccache.bat'
    CCACHE_NODEPEND=1 run ! build k.obj
    for setting in DEPEND DIRECT CPP2; do
        contains "$output" "CCACHE_$setting=1"
    done
    lacks "$output" CCACHE_NODEPEND
}

@test "nmake cuda-clangd writes .clangd, and leaves one with the user's settings alone" {
    qmake_exe "Z:$SOURCE/app.pro"
    build cuda-clangd
    grep -qxF "    - '-I${CUDA_PATH//\\//}/include' # from make cuda-clangd" .clangd
    grep -qx ' *- -xcuda' .clangd
    build cuda-clangd
    echo 'Diagnostics: {}' >>.clangd
    run ! build cuda-clangd
    contains "$output" 'has settings of its own'
    prints 'Diagnostics: {}' tail -n 1 .clangd
}

@test "INSTALLS += cuda_libraries brings the DLLs that the program needs, and theirs" {
    cp -rs "$WINDOWS_TOOLKIT" cuda
    # dll NAME SOURCE
    dll() {
        x86_64-w64-mingw32-gcc -shared -xc - -o "cuda/bin/x86_64/${1}64_13.dll" <<<"$2"
        import_library "cuda/bin/x86_64/${1}64_13.dll" "cuda/lib/x64/$1.lib"
    }
    dll cufft 'const char *fft(void) { return "nvJitLink64_13.dll"; }'
    dll nvJitLink 'int loaded_later;'
    dll cublas 'int unused;'
    write main.c '#include <stdio.h>' 'const char *fft(void);' 'int main(void) { puts(fft()); }'
    project 'SOURCES = main.c' 'CUDA_DIR = cuda' 'CUDA_LIBS = cufft cublas' 'target.path = "Z:/my app"' \
        'INSTALLS += target cuda_libraries'
    configure
    build install "INSTALL_ROOT=${BATS_TEST_TMPDIR//\//\\}"
    cd '../my app'
    prints 'app.exe cufft64_13.dll nvJitLink64_13.dll' eval 'echo *'
    prints nvJitLink64_13.dll windows app.exe
    build uninstall "INSTALL_ROOT=${BATS_TEST_TMPDIR//\//\\}"
    prints '' find "$BATS_TEST_TMPDIR" -path '*/my app/*'
}

@test "scripts/report builds and runs an example, and says what failed" {
    run -1 windows cmd /c "Z:${KIT//\//\\}\\scripts\\report.cmd" add missing
    for part in 'Using Qt version 5.15' 'CUDA 13.0 in C:/Program Files' 'QMAKE_MSC_FULL_VER = 1938' \
        'add: FAILED at run' cudaErrorInsufficientDriver 'missing: there is no such example'; do
        contains "$output" "$part"
    done
}
