# cuda-tool by itself, for tests that need no project.

# build_tool FOLDER: makes FOLDER/cuda-tool, which takes the tool's commands and is verbose. Its
# records go to the current folder.
build_tool() {
    local kit script sum
    kit=$(realpath "${BASH_SOURCE[0]%/*}/../..") || return
    script=$kit/features/cuda/generators/gnumake/build-tool.sh
    sum=$(sh "$script" "$kit/src/tool") || return
    sh "$script" "$kit/src/tool" "$1/program-${sum%% *}" "$1/.qmake.cuda-tool-${sum%% *}" cc || return
    printf '%s\n' '#!/bin/sh' "printf '%s\\n' 'kit $kit' verbose end >tool.manifest" \
        "exec '$1/program-${sum%% *}' tool.manifest \"\$@\"" >"$1/cuda-tool" || return
    chmod +x "$1/cuda-tool"
}

# rewrite SOURCE: prints what nvcc printed on the standard input, as the user is to see it.
rewrite() (
    cd "$BATS_TEST_TMPDIR" && "$BATS_FILE_TMPDIR/cuda-tool" rewrite "$1" /dev/stdin
)

# seed_tool TREE: under scripts/test, gives a build tree the tool as if another project had built it.
# One build then serves every suite.
seed_tool() (
    [ -n "${TEST_SCRATCH-}" ] || exit 0
    exec 9>"$TEST_SCRATCH/tool.lock" && flock 9 || exit
    [ -e "$TEST_SCRATCH/cuda-tool" ] || build_tool "$TEST_SCRATCH" || exit
    cp -f "$TEST_SCRATCH"/.qmake.cuda-tool-* "$1"
)
