#!/usr/bin/env bats
# The output that the emulator is held to is still what a GPU prints.

@test "the emulator's expected output is this GPU's" {
    nvidia-smi -L || skip "needs a GPU"
    local programs=$BATS_TEST_DIRNAME/../emulation/programs recorded
    "$programs/record" "$BATS_TEST_TMPDIR"
    for recorded in "$BATS_TEST_TMPDIR"/*.txt; do
        diff "$programs/${recorded##*/}" "$recorded"
    done
}

@test "the generated kernels' digests are this GPU's" {
    nvidia-smi -L || skip "needs a GPU"
    local generator=$BATS_TEST_DIRNAME/../emulation/generator
    cd "$BATS_TEST_TMPDIR"
    "${QMAKE:-qmake}" "$generator/generated.pro" FIRST=0 "COUNT=$(wc -l <"$generator/recorded.txt")"
    make -s
    ./generated >output
    diff "$generator/recorded.txt" output
}

@test "what split kernels are held to is this GPU's" {
    nvidia-smi -L || skip "needs a GPU"
    local programs=$BATS_TEST_DIRNAME/../split/programs expected
    cd "$BATS_TEST_TMPDIR"
    for expected in "$programs"/{barriers,calls,fibers,idioms}.txt; do
        "${QMAKE:-qmake}" "$programs/program.pro" "PROGRAM=\"${expected%.txt}.cu\""
        make -s
        timeout 60 ./program | diff "$expected" -
    done
}
