# For tests that choose their releases of Qt, CUDA and the compiler. All are the real ones.

load "${BASH_SOURCE[0]%/*}/../emulation/helpers"
load "${BASH_SOURCE[0]%/*}/../auto/toolkits"

# install_qt VERSION FOLDER: with what QtCore needs, and without the many packages of the other modules.
install_qt() {
    from_conda_forge create icu=78 libstdcxx pcre2 double-conversion zstd libzlib libglib "$2" &&
        from_conda_forge install --no-deps "qt6-main=$1" "$2"
}

# use_qt 5.15|6.8|6.12: sets QMAKE.
use_qt() {
    local -A releases=([6.8]=6.8.3 [6.12]=6.12.0)
    local folder
    if [ "$1" = 5.15 ]; then
        QMAKE=$(QMAKE='' find_qmake) || return
    else
        needs_conda || return
        folder=$(fetch_once "qt-${releases[$1]}" install_qt "${releases[$1]}") || return
        QMAKE=$folder/lib/qt6/bin/qmake6
        # This Qt has a newer C++ library of its own.
        SETTINGS+=("QMAKE_LFLAGS+=-L$folder/lib -Wl,-rpath-link,$folder/lib")
    fi
    contains "$("$QMAKE" -query QT_VERSION)" "$1."
}

# use_cuda 12.0|13.0|13.5: sets CUDA_PATH.
use_cuda() {
    case $1 in
    12.*) use_conda_toolkit "$1" && CUDA_PATH=$CONDA ;;
    13.5) CUDA_PATH=$(newest_toolkit) ;;
    *) [[ $("$CUDA_PATH/bin/nvcc" --version) == *"release $1,"* ]] || CUDA_PATH=$(cuda_wheels) ;;
    esac || return
    contains "$("$CUDA_PATH/bin/nvcc" --version)" "release $1,"
}

# install_gcc VERSION FOLDER: a script has it use the system's C library and packages, as a distribution's does.
install_gcc() {
    local multiarch
    multiarch=$(gcc -print-multiarch) && from_conda_forge create "gxx_impl_linux-64=$1" "$2" || return
    write "$2/bin/g++" '#!/bin/sh' "exec \"\${0%/*}/x86_64-conda-linux-gnu-g++\" --sysroot=/ \
-idirafter /usr/include/$multiarch -B/usr/lib/$multiarch \"\$@\"" && chmod +x "$2/bin/g++"
}

# use_compiler g++|g++-15|clang++: the first and the last are the distribution's.
use_compiler() {
    local folder
    case $1 in
    clang++) SETTINGS+=(-spec linux-clang) ;;
    g++-15)
        needs_conda || return
        folder=$(fetch_once gcc-15.3 install_gcc 15.3) || return
        SETTINGS+=("QMAKE_CXX=$folder/bin/g++" "QMAKE_LINK=$folder/bin/g++")
        ;;
    esac
}

# use_standard 17|20|23
use_standard() {
    local -A drafts=([17]=1z [20]=2a [23]=2b)
    # Qt 5 has no switch for C++23.
    SETTINGS+=("CONFIG+=c++1z" "QMAKE_CXXFLAGS_GNUCXX1Z=-std=gnu++${drafts[$1]}")
}

# builds_quietly: with the settings that the functions above have gathered.
builds_quietly() {
    local said
    said=$(configure "${SETTINGS[@]}" 2>&1) || fail "$said" || return
    lacks "$said" .pri: || return
    said=$(build -s 2>&1) || fail "$said" || return
    lacks "$said" warning:
}

# builds_program gpu|emulated QT CUDA STANDARD COMPILER: builds and runs the program beside this file.
builds_program() {
    local year=$4 expected
    use_qt "$2" && use_cuda "$3" && use_standard "$4" && use_compiler "$5" || return
    cp "$KIT"/tests/versions/program/* . || return
    project 'CONFIG += qt' 'HEADERS = worker.h' 'SOURCES = main.cpp worker.cu' || return
    [ "$1" = gpu ] || SETTINGS+=("CONFIG+=cuda_emulation")
    builds_quietly || return

    # nvcc has C++23 since 13.3, with g++ 14 or clang 18.
    [[ $1/$4 != gpu/23 || $3/$5 == 13.5/g++-15 ]] || year=20
    expected="Qt $2, CUDA $3, C++$year, 2 names: squares"
    if [ "$1" = emulated ] || nvidia-smi -L 2>/dev/null | grep -q ^GPU; then
        prints "$expected add up to 328350" "$BUILD/app"
    else
        prints "$expected need a GPU" "$BUILD/app"
    fi
}

# builds_every_header QT CUDA STANDARD [COMPILER]: one .cu includes all the public headers of four modules.
builds_every_header() {
    local headers
    use_qt "$1" && use_cuda "$2" && use_standard "$3" && use_compiler "${4:-g++}" || return
    headers=$("$QMAKE" -query QT_INSTALL_HEADERS) || return
    # Vulkan's need its SDK, and the other warns that it is deprecated.
    find "$headers"/Qt{Core,Gui,Widgets,OpenGL} -maxdepth 1 -name 'Q*' ! -name 'QVulkan*' ! -name QStringConverterBase -printf '#include <%f>\n' |
        sort >headers.cu || return
    [ "$(wc -l <headers.cu)" -gt 800 ] || fail 'too few headers' || return
    cat "$KIT/tests/versions/uses.cu" >>headers.cu || return
    project 'CONFIG += qt static' 'QT += gui widgets opengl' 'TEMPLATE = lib' 'SOURCES = headers.cu' || return
    builds_quietly
}
