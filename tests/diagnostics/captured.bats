#!/usr/bin/env bats
# The rewriting, on text: captured/NAME.nvcc is what nvcc printed (13.0, unless the name says
# otherwise), and NAME.expected is what the user is to see.

bats_require_minimum_version 1.5.0

load ../auto/tool

setup_file() {
    build_tool "$BATS_FILE_TMPDIR"
}

check_captured() {
    for raw in "$BATS_TEST_DIRNAME"/captured/*.nvcc; do
        rewrite ../src/k.cu <"$raw" | diff -u "${raw%.nvcc}.expected" -
    done
}

# bats test_tags=quick
@test "every captured message is rewritten as expected" {
    check_captured
}

@test "BusyBox's sed gives the same text" {
    ln -s "$(command -v busybox)" "$BATS_TEST_TMPDIR/sed"
    PATH=$BATS_TEST_TMPDIR:$PATH check_captured
}

@test "the file to blame stays text" {
    # shellcheck disable=SC2016
    for file in 'a & b\1/$(x) `y` (2).cu' '-n' '%s/_Z1kv.cu' 'a _Z1kv b/é.cu'; do
        run -0 rewrite "$file" <<<"ptxas fatal   : Unresolved extern function '_Z1ui'"
        [ "$output" = "$file:1:1: error: ptxas: Unresolved extern function 'u(int)'" ]
    done
}

@test "with no file to blame, the tool's name stands in front" {
    run -0 rewrite '' <<<"nvlink warning : Stack size for entry function '_Z1kPi' is unknown"
    [ "$output" = "nvlink: warning: Stack size for entry function 'k(int*)' is unknown" ]
}

@test "names are demangled, but not a file that looks like one" {
    run -0 rewrite k.cu <<<"nvlink error   : Multiple definition of _Z1fv _Z1gv in '_Z1kv.o'"
    [ "$output" = "k.cu:1:1: error: nvlink: Multiple definition of f() g() in '_Z1kv.o'" ]
}

@test "excerpts and the host compiler's lines pass byte for byte" {
    printf '%s\n' '  _Z1kv(3): error: x' $'  char *s = "\xe9\xff\\n";' $'\tf(1): warning: x' \
        'k.cu:3:9: warning: f(2): error: _Z1kv is old' 'puts("f(2): error: x");' >"$BATS_TEST_TMPDIR/raw"
    rewrite k.cu <"$BATS_TEST_TMPDIR/raw" >"$BATS_TEST_TMPDIR/rewritten"
    cmp "$BATS_TEST_TMPDIR/raw" "$BATS_TEST_TMPDIR/rewritten"
}

@test "a crash of one of nvcc's tools is an error" {
    run -0 rewrite k.cu <<<"nvcc error   : 'cicc' died due to signal 9 (Kill signal)"
    [ "$output" = "k.cu:1:1: error: nvcc: 'cicc' died due to signal 9 (Kill signal)" ]
}
