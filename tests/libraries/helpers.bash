# For tests of the emulated libraries.

load "${BASH_SOURCE[0]%/*}/../emulation/helpers"

# shellcheck disable=SC2034 # matches_gpu reads it
PROGRAMS=$KIT/tests/libraries/programs

# build_picture QMAKE-ARGUMENT...
build_picture() {
    mkdir -p "$BUILD"
    (cd "$BUILD" && "$QMAKE" "$KIT/tests/libraries/picture/picture.pro" "$@")
    build -s
}

# draws_as_gpu [COMMAND...]: examples/opengl draws the documented picture, which is a real GPU's
draws_as_gpu() {
    timeout 120 env "$@" "$BUILD/picture" "$BUILD/picture.png" "$KIT/docs/images/opengl.png"
}

# Qt on EGL with no display, which gives OpenGL ES.
# shellcheck disable=SC2034
HEADLESS=(QT_QPA_PLATFORM=eglfs QT_QPA_EGLFS_INTEGRATION=none QT_QPA_EGLFS_FB=/dev/zero
    QT_QPA_EGLFS_DISABLE_INPUT=1 QT_QPA_EGLFS_HIDECURSOR=1)
