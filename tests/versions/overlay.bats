# The patched copies of Qt's headers: who gets them, and that they never outlive their originals.

load helpers

setup() {
    enter_project
    write k.cu '#include <QHash>' 'int main() { return QHash<int, int>{ { 1, 2 } }.value(1) - 2; }'
    project 'CONFIG += qt cuda_verbose' 'SOURCES = k.cu'
}

# patched QT CUDA STANDARD [QMAKE ARGUMENT]...: prints the names of the headers that qmake patches.
patched() {
    local said SETTINGS=()
    use_host && use_qt "$1" && use_cuda "$2" && use_standard "$3" && rm -rf "$BUILD" || return
    said=$(configure "${SETTINGS[@]}" "${@:4}" 2>&1) || fail "$said" || return
    sed -n 's/.*CUDA patched Qt: *//p' <<<"$said" | tr ' ' '\n' | sort | paste -sd ' '
}

@test "a header is patched only for the versions that need it" {
    prints 'qhash.h qrangemodel_impl.h' patched 6.12 13.0 17
    prints 'qrangemodel_impl.h' patched 6.12 13.5 20
    prints 'qbytearray.h qfloat16.h qpointer.h qstring.h qversionnumber.h' patched 6.8 13.0 20
    prints 'qmap.h qpermissions.h' patched 6.8 12.0 17
    prints '' patched 6.8 13.0 17
    prints '' patched 6.8 13.5 20
    prints '' patched 5.15 12.0 20
    # For make cuda-check.
    prints 'qhash.h qrangemodel_impl.h' patched 6.12 13.0 17 CONFIG+=cuda_emulation
    prints '' patched 6.12 13.0 20 -after CONFIG-=qt
}

@test "make has the copies written again if they are gone, and distclean removes them" {
    use_qt 6.12
    use_cuda 13.0
    configure "${SETTINGS[@]}"
    rm -r "$BUILD"/.qmake.cuda/qt-*
    build
    "$BUILD/app"
    build distclean
    prints '' find "$BUILD" -name 'q*.h'
}

@test "a copy refuses the headers of another release of Qt" {
    use_qt 6.12
    use_cuda 13.0
    configure "${SETTINGS[@]}"
    sed -i 's/QT_VERSION_CHECK(6, 12, 0)$/QT_VERSION_CHECK(6, 11, 0)/' "$BUILD"/.qmake.cuda/qt-*/QtCore/qhash.h
    touch "$BUILD/Makefile"
    run ! build
    contains "$output" 'run qmake again'
}

@test "where nvcc fails in a header of Qt's, a note names both versions and the ways out" {
    use_qt 6.12
    use_cuda 13.0
    configure "${SETTINGS[@]}"
    run ! build CUDA_QTFLAGS=
    contains "$output" 'k.cu:1:1: note: the first error is inside Qt, and this build has Qt 6.12.0 and nvcc 13.0.'
    contains "$output" 'can include qhash.h'
}

@test "an error that the project causes in a header of Qt's gets no such note" {
    use_qt 5.15
    write k.cu '#include <QHash>' 'struct Key {};' 'int main() { return QHash<Key, int>().value(Key()); }'
    configure
    run ! build
    contains "$output" qhash.h
    lacks "$output" 'inside Qt'
}
