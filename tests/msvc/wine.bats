#!/usr/bin/env bats
# The generated command lines, under Wine's cmd, with NVIDIA's real nvcc.exe. Microsoft's tools cannot
# run here: MinGW builds the wrapper, and cl.c stands in for cl.exe.
# shellcheck disable=SC2154,SC2016

load helpers

setup_file() {
    local tools='VS 2022/VC/Tools/MSVC/14.38.33130/bin/Hostx64/x64'
    export WINEPREFIX=$BATS_FILE_TMPDIR/wine WINEDEBUG=-all WINEPATH="C:\\${tools//\//\\}"
    unset DISPLAY
    mkdir "$WINEPREFIX"
    wineserver --persistent=60 </dev/null &>/dev/null 3>&-
    wine wineboot --init </dev/null &>/dev/null 3>&-
    mkdir -p "$WINEPREFIX/drive_c/$tools"
    # nvcc knows Visual Studio by this file.
    write "$WINEPREFIX/drive_c/VS 2022/VC/Auxiliary/Build/vcvarsall.bat" ''
    x86_64-w64-mingw32-gcc "$BATS_TEST_DIRNAME/cl.c" -o "$WINEPREFIX/drive_c/$tools/cl.exe"
    x86_64-w64-mingw32-gcc -std=c11 -Wall -Wextra -Wconversion -Werror "$KIT/src/wrapper/wrapper.c" \
        -o "$BATS_FILE_TMPDIR/wrapper.exe"
}

teardown_file() {
    wineserver --kill
    wineserver --wait
}

setup() {
    enter_msvc_project
    write k.cu '#include "sub dir/k.h"' 'int value;'
    write 'sub dir/k.h' ''
    project 'SOURCES += k.cu'
    mkdir "$BUILD/debug"
    cp "$BATS_FILE_TMPDIR/wrapper.exe" "$BUILD/debug/app.cuda-wrapper.exe"
}

# Runs a command line in the build folder, and prints its output.
run_cmd() {
    local status=0
    printf '@%s\r\n' "$1" >"$BUILD/run.bat"
    (cd "$BUILD" && wine cmd /c run.bat) </dev/null >"$BUILD/run.log" 2>&1 3>&- || status=$?
    tr -d '\r' <"$BUILD/run.log"
    return $status
}

make_target() {
    local rule
    rule=$(rule_of "${1:-debug/k.cu.cuda.obj}") && run_cmd "${rule#*$'\n'}"
}

cl_got() {
    grep -qxF -- "$1" "$BUILD/cl.log" || fail "cl did not get '$1', but: $(cat "$BUILD/cl.log")"
}

@test "nvcc makes the object, and cl gets the project's flags and defines unchanged" {
    mkdir 'a, b'
    project 'SOURCES += k.cu' 'INCLUDEPATH += "a, b"' 'QMAKE_CXXFLAGS += "\"-Fpa b\"" -GL -UOLD' \
        'DEFINES += LIST=1,2 TEXT=\\\"x\\\" "\"SPACED=a b\"" DIR=c:\\x\\ \"ODD=&`|\"'
    configure_msvc
    make_target
    [ -e "$BUILD/debug/k.cu.cuda.obj" ]
    for word in -MDd -Zc:__cplusplus LIST=1,2 'TEXT="x"' 'SPACED=a b' "DIR=c:\\x\\" 'ODD=&`|' OLD \
        '-I../my project/a, b' '_CL_="-Fpa b"'; do
        cl_got "$word"
    done
    run ! grep -x -e -GL "$BUILD/cl.log"
}

@test "the headers become rules that nmake can read" {
    configure_msvc
    make_target
    run -0 tr -d '\r' <"$BUILD/debug/k.cu.cuda.obj.d"
    header="\"Z:${SOURCE//\//\\}\\sub dir\\k.h\""
    [ "${lines[-2]}" = "\"debug/k.cu.cuda.obj\": $header" ]
    [ "${lines[-1]}" = "$header:" ]
}

@test "an error fails the command, leaves no object, and comes in cl's form" {
    write k.cu 'void f() { int unused; }'
    configure_msvc
    run -0 make_target
    contains "$output" 'my project\k.cu(1): warning NVCC0000: variable "unused" was declared but never referenced [-diag-suppress 177]'

    write k.cu 'template <class T> struct W { typename T::x y; };' 'W<int> w;'
    run ! make_target
    [ ! -e "$BUILD/debug/k.cu.cuda.obj" ]
    contains "$output" 'my project\k.cu(1): error NVCC0000: name followed by "::" must be'
    contains "$output" 'my project\k.cu(2): note: detected during instantiation of class "W<T> [with T=int]"'
}

# tests/creator/issues.bats gives the same expected text to Qt Creator's MSVC parser.
@test "the captured messages of every tool come in cl's form" {
    # This nvcc only prints them.
    printf '@type messages\r\n@exit 1\r\n' >"$BUILD/replay.bat"
    for name in path-with-parentheses missing-header message-like-a-location warning overload template \
        cuda12.0-template cicc-warning ptxas-warning ptxas-verbose inline-asm nvlink nvcc-fatal end-of-source; do
        cat "$KIT/tests/diagnostics/captured/$name.nvcc"
    done >"$BUILD/messages"
    run ! run_cmd 'debug\app.cuda-wrapper.exe replay.bat cloth.cu cloth.obj --'
    output=${output//"Z:${BATS_TEST_TMPDIR//\//\\}"/C:}
    diff -u "$BATS_TEST_DIRNAME/messages.expected" - <<<"$output"
}

@test "the device link runs, with the project's C runtime" {
    write k.cu 'int value;'
    configure_msvc CONFIG+=cuda_rdc
    # The stand-in's objects are empty, so a real one takes the place.
    x86_64-w64-mingw32-gcc -c -x c k.cu -o "$BUILD/debug/k.cu.cuda.obj"
    make_target 'debug/app.cuda-dlink.obj'
    [ -e "$BUILD/debug/app.cuda-dlink.obj" ]
    cl_got -MDd
}

@test "Visual Studio's command runs" {
    write k.cu 'int value;'
    configure_msvc -tp vc
    command=$(xmlstarlet select -T -t -v "//_:Command[contains(@Condition, 'Debug')]" "$BUILD/app.vcxproj")
    run_cmd "${command#*&& }"
    [ -e "$BUILD/debug/k.cu.cuda.obj" ]
}
