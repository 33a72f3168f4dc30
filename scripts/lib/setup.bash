# Set-up that the scripts and the tests share: distribution packages, Qt and a CUDA toolkit.
# Progress goes to stderr, so that a function's answer can be captured.

KIT_ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
CUDA_WHEELS_VERSION=13.0.2

say() {
    echo "${0##*/}: $*" >&2
}

die() {
    say "$@"
    exit 1
}

apt_get() {
    local sudo=()
    [ "$(id -u)" = 0 ] || sudo=(sudo)
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600 "$@" \
        </dev/null >/dev/null
}

is_installed() {
    [[ $(dpkg-query -W -f '${db:Status-Abbrev}' "$1" 2>/dev/null) == *ii* ]]
}

# Prints the first of the packages that is installed or that the distribution has, or else the last.
first_available() {
    while [ $# -gt 1 ] && ! is_installed "$1" && [ -z "$(apt-cache madison "$1")" ]; do
        shift
    done
    echo "$1"
}

missing_packages() {
    local entry choices package
    for entry; do
        IFS='| ' read -ra choices <<<"$entry"
        package=$(first_available "${choices[@]}")
        is_installed "$package" || echo "$package"
    done
}

# Installs the packages that are missing. "a|b" means a, or b where the distribution has no a.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        say "this is not Debian or Ubuntu; taking it that the equivalents are installed: $*"
        return
    fi
    local missing
    mapfile -t missing < <(missing_packages "$@")
    [ ${#missing[@]} -gt 0 ] || return 0

    [ "$(id -u)" = 0 ] || command -v sudo >/dev/null ||
        die "there is no sudo here. Have root install these, then try again: ${missing[*]}"
    apt_get update || say "apt-get update failed; trying the package lists that are here"
    # The new lists may offer a better choice.
    mapfile -t missing < <(missing_packages "$@")
    say "installing with apt-get: ${missing[*]}"
    apt_get install -y --no-install-recommends "${missing[@]}" ||
        die "apt-get could not install the packages; its message is above"
}

# cuda_wheels [LIBRARY]...: prints the root of a CUDA 13 made of NVIDIA's wheels, downloading them the first time.
# Several processes may call it at once.
cuda_wheels() (
    local libraries
    libraries=$(IFS=+ && echo "${1:++$*}")
    local folder=$KIT_ROOT/.deps/cuda-$CUDA_WHEELS_VERSION$libraries
    # The nvcc wheel does not pin crt and nvvm, and fails with those of a later release.
    local wheels="cuda-toolkit[nvcc,cudart,cccl,crt,nvvm${libraries//+/,}]==$CUDA_WHEELS_VERSION"
    mkdir -p "${folder%/*}" && exec 9>"$folder.lock" && flock 9 || exit
    if [ ! -d "$folder" ]; then
        python3 -m pip --version >/dev/null 2>&1 || install_packages python3-pip ca-certificates
        say "installing NVIDIA's wheels $wheels into $folder"
        rm -rf "$folder.part"
        PIP_ROOT_USER_ACTION=ignore python3 -m pip install --quiet --only-binary :all: \
            --target "$folder.part" "$wheels" >&2 ||
            die "pip could not install the wheels; its message is above"
        mv "$folder.part" "$folder" || exit
    fi
    echo "$folder/nvidia/cu13"
)

# Prints the nvcc of an installed toolkit, or fails.
installed_nvcc() {
    local nvcc
    for nvcc in "${CUDACXX-}" "${CUDA_PATH:+$CUDA_PATH/bin/nvcc}" \
        "${CUDA_HOME:+$CUDA_HOME/bin/nvcc}" nvcc {/usr/local,/opt}/cuda{,-*}/bin/nvcc; do
        command -v "$nvcc" && return
    done
    return 1
}

# Puts an nvcc first on PATH: the installed one or, where there is none, that of the wheels.
# With "libraries", in place of "runtime", those include the large libraries that the tests call.
use_toolkit() {
    local nvcc libraries=()
    [ "$1" = runtime ] || libraries=(cublas cufft curand cusparse)
    nvcc=$(installed_nvcc) || nvcc=$(cuda_wheels "${libraries[@]}")/bin/nvcc || exit
    [ "$(command -v nvcc)" = "$nvcc" ] || export PATH=${nvcc%/*}:$PATH
}

# Releases of clang-format and clang-tidy disagree, and 14 is the one that the tree is checked with.
has_pinned_linters() {
    command -v clang-format-14 >/dev/null && command -v clang-tidy-14 >/dev/null
}

# Prints a qmake whose Qt has its headers: $QMAKE where that is set, else Qt 5's, else Qt 6's.
find_qmake() {
    local qmake candidates=(qmake-qt5 qmake qmake6)
    [ -z "${QMAKE-}" ] || candidates=("$QMAKE")
    for qmake in "${candidates[@]}"; do
        [ -d "$("$qmake" -query QT_INSTALL_HEADERS 2>/dev/null)/QtCore" ] || continue
        realpath -s "$(command -v "$qmake")"
        return
    done
    return 1
}
