#!/usr/bin/env bats
# The Debian package.

load helpers

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    copy_checkout source
    (cd source && dpkg-buildpackage --build=binary --no-sign)
    rm -r source
}

setup() {
    enter_project
}

@test "the package has qmake-cuda's version, and passes lintian" {
    [ "$(dpkg-deb --field "$BATS_FILE_TMPDIR"/*.deb Version)" = "$(cat "$KIT/version.txt")" ]
    lintian --allow-root --fail-on error,warning "$BATS_FILE_TMPDIR"/*.deb
}

install_and_build() {
    dpkg --install "$BATS_FILE_TMPDIR"/*.deb
    mount -t tmpfs tmpfs "$KIT/features"
    mount -t tmpfs tmpfs "$KIT/src"

    builds_with_nvcc qmake
    builds_with_nvcc qmake6
    runs_emulated qmake CONFIG+=cuda_emulation

    # A spec is enough by itself, and leads to Qt's qplatformdefs.h.
    # shellcheck disable=SC2016
    new_project 'INCLUDEPATH += $$[QT_INSTALL_HEADERS] $$[QT_INSTALL_HEADERS]/QtCore'
    printf '#define QT_NO_VERSION_TAGGING\n#include <qplatformdefs.h>\n' >>project/main.cu
    builds_with_nvcc qmake -spec linux-g++-cuda
    runs_emulated qmake6 -spec linux-g++-cuda-emulation

    dpkg --purge qmake-cuda
    [ ! -e /usr/share/qmake-cuda ]
}

@test "with the package installed and the checkout gone, a project builds with nvcc and emulated" {
    new_project
    isolated install_and_build new_project builds_with_nvcc runs_emulated
}
