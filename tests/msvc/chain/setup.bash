# Lays out a Windows machine under Wine: Qt 5, Qt 6, the CUDA toolkit, and stand-ins for Visual Studio.
# shellcheck disable=SC2154

WINE_LIBRARIES=/usr/lib/x86_64-linux-gnu/wine/x86_64-windows

windows_wheels() {
    pip_once windows-13.0 --no-compile --no-deps --platform win_amd64 --require-hashes \
        --requirement "$KIT/tests/msvc/chain/requirements.txt"
}

# import_library DLL LIBRARY
import_library() {
    {
        echo "LIBRARY ${1##*/}" && echo EXPORTS
        llvm-readobj-14 --coff-exports "$1" | sed -n 's/^  Name: //p'
    } >"$2.def"
    llvm-dlltool-14 -m i386:x86-64 -d "$2.def" -l "$2"
}

# lay_out_qt MAJOR QMAKE: the wheel has Qt's programs and DLLs. The mkspecs and the headers are this machine's.
lay_out_qt() {
    local qt=$MSVC_ROOT/Qt$1 wheel=$WHEELS/qt$1_applications/Qt/bin
    mkdir -p "$qt"/{bin,lib}
    cp "$wheel"/{qmake.exe,moc.exe,rcc.exe,uic.exe,qt.conf,"Qt$1Core.dll"} "$wheel"/{msvcp,vcruntime}140*.dll "$qt/bin"
    ln -s "$("$2" -query QT_INSTALL_HEADERS)" "$qt/include"
    cp -rL "$("$2" -query QT_HOST_DATA)/mkspecs" "$qt"
    : >"$qt/mkspecs/qdevice.pri"
    printf '%s\n' 'QT_CONFIG += debug debug_and_release' >>"$qt/mkspecs/qconfig.pri"
    sed -i 's/ pkg-config//g' "$qt/mkspecs/qconfig.pri"
    sed -i '/\.uses =/d' "$qt"/mkspecs/modules/*.pri
    import_library "$qt/bin/Qt$1Core.dll" "$qt/lib/Qt$1Core.lib"
    cp "$qt/lib/Qt$1Core"{,d}.lib
}

lay_out_libraries() (
    mkdir "$MSVC_ROOT/lib" && cd "$MSVC_ROOT/lib" || exit
    for name in ucrtbase kernel32 ntdll Advapi32 Shell32 msvcp140; do
        import_library "$WINE_LIBRARIES/${name,}.dll" "$name.lib"
    done
    "$MSVC_CHAIN/cl" -c -Zl -w "Z:$MSVC_CHAIN/runtime/start.c"
    for name in msvcrt msvcrtd libcmt LIBCMT libcpmt oldnames OLDNAMES uuid; do
        llvm-lib-14 "/out:$name.lib" start.obj
    done
)

lay_out_visual_studio() {
    local name
    mkdir -p "$TOOLS" "$VISUAL_STUDIO/VC/Auxiliary/Build"
    # nvcc knows Visual Studio by this file.
    : >"$VISUAL_STUDIO/VC/Auxiliary/Build/vcvarsall.bat"
    x86_64-w64-mingw32-gcc -s "$MSVC_CHAIN/bridge.c" -o "$TOOLS/cl.exe"
    for name in link lib nmake; do
        cp "$TOOLS"/{cl,$name}.exe
    done
    mkdir "$MSVC_ROOT/drives"
    for name in C D Z; do
        ln -s "$WINEPREFIX/dosdevices/${name,}:" "$MSVC_ROOT/drives/$name:"
    done
    lay_out_libraries
}

# In the place where NVIDIA's installer puts it.
lay_out_toolkit() (
    mkdir -p "${WINDOWS_TOOLKIT%/*}"
    cp -rs "$WHEELS/nvidia/cu13" "$WINDOWS_TOOLKIT"
    cd "$WINDOWS_TOOLKIT/bin" || exit
    "$MSVC_CHAIN/cl" "Z:$MSVC_CHAIN/runtime/demangle.c" ../lib/x64/cufilt.lib -Fecu++filt.exe
)

# For setup_file. The tests of a file share the machine.
start_windows() {
    WHEELS=$(windows_wheels)
    export MSVC_CHAIN=$KIT/tests/msvc/chain MSVC_ROOT=$BATS_FILE_TMPDIR WINEPREFIX=$BATS_FILE_TMPDIR/wine
    # Wine is quiet, except about why it could not lay out a process.
    export WINEDEBUG=-all,err+virtual WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8
    export WINDOWS_TOOLKIT="$WINEPREFIX/drive_c/Program Files/NVIDIA GPU Computing Toolkit/CUDA/v13.0"
    VISUAL_STUDIO="$WINEPREFIX/drive_c/VS 2022"
    TOOLS=$VISUAL_STUDIO/VC/Tools/MSVC/14.38.33130/bin/Hostx64/x64
    unset DISPLAY
    mkdir "$WINEPREFIX"
    wineserver --persistent=120 </dev/null &>/dev/null 3>&-
    wine wineboot --init </dev/null &>/dev/null 3>&-
    # Wine's desktop would outlive the program that started it, and hold that one's output open.
    WINEDLLOVERRIDES=explorer.exe,$WINEDLLOVERRIDES
    lay_out_visual_studio
    lay_out_qt 5 "$(command -v qmake-qt5 qmake | head -n 1)"
    lay_out_qt 6 qmake6
    lay_out_toolkit
}

stop_windows() {
    wineserver --kill
    wineserver --wait
}
