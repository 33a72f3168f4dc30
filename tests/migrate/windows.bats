#!/usr/bin/env bats
# The program as MinGW builds it, under Wine.

load helpers

setup_file() {
    export WINEPREFIX=$BATS_FILE_TMPDIR/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8
    unset DISPLAY
    x86_64-w64-mingw32-gcc -std=c11 -I"$KIT/src/tool" -o "$MIGRATE.exe" \
        "$KIT"/src/migrate/*.c "$KIT"/src/tool/base/*.c "$KIT/src/tool/os-windows.c"
    mkdir "$WINEPREFIX"
    wineserver --persistent=120 </dev/null &>/dev/null 3>&-
    wine wineboot --init </dev/null &>/dev/null 3>&-
}

teardown_file() {
    wineserver --kill
    wineserver --wait
}

@test "Windows paths, in any letter case, give a patch with forward slashes and the files' own line ends" {
    enter_project
    local case="
 TEMPLATE = subdirs
 SUBDIRS = gpu\\\\core.pro
= gpu/core.pro
 CUDA_SOURCES = \$\$files(kernels\\\\*.cu) KERNELS/K.CU
 include(..\\\\recipe.pri)
= recipe.pri
-CUDA_ARCH = sm_52
-INCLUDEPATH += \"C:\\Program Files\\NVIDIA GPU Computing Toolkit\\CUDA\\v8.0\\include\"
$RULE
= gpu/kernels/k.cu
-int f() { return cudaThreadExit(); }
+int f() { return cudaDeviceReset(); }"
    lay_out old - '\r\n' <<<"$case"
    lay_out new + '\r\n' <<<"$case"
    wine "$MIGRATE.exe" "Z:$KIT" nul "Z:${PWD//\//\\}\\OLD\\App.pro" </dev/null >moved.patch 2>notes 3>&-
    contains "$(<notes)" 'old/recipe.pri:1: note: the toolkit does not have sm_52'
    (cd old && git apply --whitespace=nowarn ../moved.patch)
    diff -ru new old
}
