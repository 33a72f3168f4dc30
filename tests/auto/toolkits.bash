# Other toolkits and tools for the tests: real ones where they can be had, and trees of links.

# shellcheck source=scripts/lib/setup.bash
. "$KIT/scripts/lib/setup.bash"

# link_parts BIN INCLUDE LIB: lays the installed toolkit's parts out in those folders.
link_parts() {
    mkdir -p "$1" "$2" "$3"
    cp -Rs "$TOOLKIT"/bin/* "$1"
    ln -s "$TOOLKIT"/include/* "$2"
    ln -s "$(dirname "$(find -L "$TOOLKIT"/lib* -maxdepth 1 -name libcudart_static.a -print -quit)")"/* "$3"
    ln -s "$TOOLKIT/nvvm" "$1/../nvvm"
    # qmake-cuda follows a link to nvcc, so that one is a file.
    rm "$1/nvcc"
    cp "$TOOLKIT/bin/nvcc" "$1"
}

# link_toolkit ROOT [CUDART_VERSION]: a toolkit in the layout of NVIDIA's installer.
link_toolkit() {
    local target
    target=targets/$(uname -m)-linux
    link_parts "$1/bin" "$1/$target/include" "$1/$target/lib"
    ln -s "$target/include" "$1/include"
    ln -s "$target/lib" "$1/lib64"
    [ -z "${2-}" ] || sed -i "s/^\(#define CUDART_VERSION\) .*/\1 $2/" "$1/include/cuda_runtime_api.h"
}

# pretend_gpus ROOT ANSWER [SMI-ANSWER]: what the toolkit's device query and nvidia-smi say of the GPUs.
pretend_gpus() {
    rm -f "$1/bin/__nvcc_device_query"
    write "$1/bin/__nvcc_device_query" '#!/bin/sh' "printf '$2'"
    write "$1/driver/nvidia-smi" '#!/bin/sh' "printf '${3:-No devices were found}'"
    chmod +x "$1/bin/__nvcc_device_query" "$1/driver/nvidia-smi"
    PATH=$1/driver:$PATH
}

# wrap_nvcc LINE...: a toolkit whose nvcc runs these shell lines before it compiles k.cu.
wrap_nvcc() {
    write "$BATS_TEST_TMPDIR/nvcc" '#!/bin/sh' 'case $* in *k.cu*)' "$@" 'esac' "exec '$TOOLKIT/bin/nvcc' \"\$@\""
    chmod +x "$BATS_TEST_TMPDIR/nvcc"
    export CUDACXX=$BATS_TEST_TMPDIR/nvcc
}

# Leaves PATH with the system's programs and no nvcc, as in an IDE that was started from an icon.
forget_toolkit() {
    unset CUDA_PATH
    export HOME=$BATS_TEST_TMPDIR PATH=$BATS_TEST_TMPDIR/bin
    /bin/mkdir "$PATH"
    /usr/bin/find /usr/bin -mindepth 1 ! -name nvcc -exec /bin/ln -s -t "$PATH" {} +
}

# fetch_once NAME COMMAND...: runs the command with a new folder after it, once, and prints the folder.
fetch_once() (
    local folder=$KIT/.deps/$1
    mkdir -p "$KIT/.deps" && exec 9>"$folder.lock" && flock 9 || exit
    if [ ! -e "$folder.done" ]; then
        rm -rf "$folder" || exit
        "${@:2}" "$folder" >&2 || exit
        touch "$folder.done" || exit
    fi
    echo "$folder"
)

conda_client() {
    command -v micromamba mamba conda | head -n 1 | grep .
}

needs_conda() {
    conda_client >/dev/null || skip 'no conda client'
}

# from_conda_forge create|install ARGUMENT... FOLDER
from_conda_forge() {
    "$(conda_client)" "$1" -q -y --override-channels -c conda-forge "${@:2:$#-2}" -p "${!#}"
}

# use_conda_toolkit [RELEASE]: sets CONDA to a real CUDA from conda-forge, by default 12.4, or skips the test.
use_conda_toolkit() {
    local release=${1:-12.4} packages=(cuda-nvcc-impl cuda-cudart-dev cuda-cudart-static cuda-cccl)
    needs_conda || return
    [ "$release" = 12.0 ] || packages+=(cuda-driver-dev cuda-cuobjdump)
    # shellcheck disable=SC2034
    CONDA=$(fetch_once "conda-$release" from_conda_forge create "cuda-version=$release" "${packages[@]}")
}

# Prints the root of the newest release's wheels.
newest_toolkit() {
    local folder
    folder=$(pip_once cuda-13.5 --no-deps nvidia-{cuda-nvcc,cuda-runtime,cuda-crt,nvvm}'==13.5.*' \
        'nvidia-cuda-cccl==13.3.5.*') || return
    echo "$folder/nvidia/cu13"
}

# pip_once NAME ARGUMENT...
pip_once() {
    PIP_ROOT_USER_ACTION=ignore fetch_once "$1" python3 -m pip install --quiet --only-binary :all: "${@:2}" --target
}
