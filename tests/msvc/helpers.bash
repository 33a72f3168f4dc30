# Makes MSVC build files with the qmake of this machine. The toolkit is NVIDIA's for Windows.
# shellcheck disable=SC2034,SC2154

load ../auto/helpers

# Prints the root of NVIDIA's Windows wheels, downloading them the first time.
windows_wheels() (
    local folder=$KIT/.deps/cuda-13.0-windows
    mkdir -p "${folder%/*}" && exec 9>"$folder.lock" && flock 9 || exit
    if [ ! -d "$folder" ]; then
        rm -rf "$folder.part"
        python3 -m pip install --quiet --only-binary :all: --platform win_amd64 --no-deps --target "$folder.part" \
            nvidia-{cuda-nvcc,cuda-crt,nvvm}==13.0.88 nvidia-cuda-runtime==13.0.96 >&2 || exit
        mv "$folder.part" "$folder"
    fi
    echo "$folder/nvidia/cu13"
)

enter_msvc_project() {
    local wheels
    wheels=$(windows_wheels)
    enter_project
    export CUDA_PATH="$BATS_TEST_TMPDIR/Program Files/NVIDIA GPU Computing Toolkit/CUDA/v13.0"
    mkdir -p "${CUDA_PATH%/*}" "$BUILD"
    cp -rs "$wheels" "$CUDA_PATH"
    # qmake cannot ask cl about itself here.
    printf 'QMAKE_CXX.%s\n' 'QT_COMPILER_STDCXX = 199711L' 'QMAKE_MSC_VER = 1938' 'QMAKE_MSC_FULL_VER = 193833130' \
        'COMPILER_MACROS = QT_COMPILER_STDCXX QMAKE_MSC_VER QMAKE_MSC_FULL_VER' \
        'INCDIRS = C:/VS/include' 'LIBDIRS = C:/VS/lib' >"$BUILD/.qmake.stash"
}

configure_msvc() {
    # For the time that qmake runs, this machine's nvcc answers its questions.
    printf '#!/bin/sh\nexec "%s/bin/nvcc" "$@"\n' "$TOOLKIT" >"$CUDA_PATH/bin/nvcc"
    chmod +x "$CUDA_PATH/bin/nvcc"
    configure -spec win32-msvc QMAKE_EXT_OBJ=.obj CONFIG-=entrypoint "$@" || return
    rm "$CUDA_PATH/bin/nvcc"
}

# rule_of TARGET [MAKEFILE]: prints the target's first rule that has commands: its prerequisites on
# one line, then the commands with their variables expanded.
rule_of() {
    TARGET=$1 awk -f "$BATS_TEST_DIRNAME/rule.awk" "$BUILD/${2:-Makefile.Debug}"
}
