# For the tests of the make targets of docs/kernel-tools.md.
# shellcheck disable=SC2034,SC2154

load ../auto/helpers

INSIGHT=$KIT/tests/insight

# The toolkit of the tests may be made of wheels, which leave nvdisasm out.
use_nvdisasm() {
    local version=13.2.86
    local folder=$KIT/.deps/nvdisasm-$version
    [ ! -x "$TOOLKIT/bin/nvdisasm" ] || return 0
    mkdir -p "$KIT/.deps" || return
    (
        flock 9 || exit
        [ ! -d "$folder" ] || exit 0
        rm -rf "$folder.part" &&
            PIP_ROOT_USER_ACTION=ignore python3 -m pip install --quiet --no-deps --only-binary :all: \
                --target "$folder.part" "nvidia-cuda-nvdisasm==$version" && mv "$folder.part" "$folder"
    ) 9>"$folder.lock" || return
    export PATH=$PATH:$folder/nvidia/cu13/bin
}

# The tests of a file share one cuda-tool and one cuda-insight, as the projects of a tree do.
enter_shared_tree() {
    enter_project
    BUILD="$BATS_FILE_TMPDIR/my build $BATS_TEST_NUMBER"
    [ -e "$BATS_FILE_TMPDIR/.qmake.stash" ] || : >"$BATS_FILE_TMPDIR/.qmake.stash"
}

# place FILE TEXT: the start of a message on the line of the source that has the text.
place() {
    local line
    line=$(grep -nF -- "$2" "$SOURCE/$1") || return
    echo "$SOURCE/$1:${line%%:*}:1:"
}

# has_message FILE TEXT PATTERN: a line of the output is on that line, and goes on as the pattern.
has_message() {
    local start line
    start=$(place "$1" "$2") || return
    while IFS= read -r line; do
        # shellcheck disable=SC2053
        [[ $line != "$start "$3 ]] || return 0
    done <<<"$output"
    fail "'$start $3' is missing from: $output"
}
