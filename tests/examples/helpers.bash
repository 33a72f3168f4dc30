# What the tests of the examples, the scripts and the installation share.
# shellcheck source=../auto/helpers.bash
. "${BASH_SOURCE[0]%/*}/../auto/helpers.bash"

# shadow_build FOLDER PROJECT [QMAKE ARGUMENT]... builds with warnings counted as failures.
shadow_build() (
    mkdir -p "$1" && cd "$1" || exit
    unset LIBRARY_PATH
    { "$QMAKE" "${@:2}" && make; } >build.log 2>&1 && ! grep -qi 'warning:' build.log && exit
    cat build.log
    exit 1
)

# Copies what a clone would hold, but for the tests.
copy_checkout() {
    mkdir -p "$1"
    tar -C "$KIT" -c --exclude=./{.git,.deps,build,tests} . | tar -C "$1" -x
}

# isolated FUNCTION [HELPER]... runs the function in a mount namespace in which changes to the
# system's folders are private and vanish afterwards. Skips the test where there can be none.
isolated() {
    local layers=$BATS_TEST_TMPDIR/layers
    mkdir -p "$layers"
    # shellcheck disable=SC2016
    local overlay='mount -t tmpfs tmpfs "$0"
        for folder in usr etc var; do
            mkdir "$0/$folder" "$0/$folder.work"
            mount -t overlay -o "lowerdir=/$folder,upperdir=$0/$folder,workdir=$0/$folder.work" none "/$folder"
        done'
    unshare --mount bash -ec "$overlay" "$layers" 2>/dev/null ||
        skip "needs root and a mount namespace"
    KIT=$KIT unshare --mount bash -ec "$overlay; $(declare -f "$@"); set -x; $1" "$layers"
}

# Key files, to and from one decimal number a line.
write_keys() {
    perl -e 'print pack "l<*", @ARGV' -- "$@"
}

print_keys() {
    od --endian=little -An -v -td4 -w4 "$1" | tr -d ' '
}

# The last `run` failed with status 1, and its stderr is one line that holds the text.
# shellcheck disable=SC2154
failed_with() {
    echo "status $status: $stderr"
    [[ $status -eq 1 && ${#stderr_lines[@]} -eq 1 && $stderr == *"$1"* ]]
}

# The same for a check that found no GPU, which adds a line about emulation.
failed_without_gpu_with() {
    echo "status $status: $stderr"
    [[ $status -eq 1 && ${#stderr_lines[@]} -eq 2 && ${stderr_lines[0]} == *"$1"* && ${stderr_lines[1]} == *cuda_emulation* ]]
}
