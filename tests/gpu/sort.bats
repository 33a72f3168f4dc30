#!/usr/bin/env bats
# The reference app and the small examples on a real GPU.

load ../examples/helpers

setup_file() {
    nvidia-smi -L 2>/dev/null | grep -q '^GPU' || return 0
    local example
    for example in add console devicequery testing; do
        shadow_build "$BATS_FILE_TMPDIR/$example" "$KIT/examples/$example" CONFIG+=on_gpu
        export PATH=$BATS_FILE_TMPDIR/$example:$PATH
    done
}

setup() {
    [ -d "$BATS_FILE_TMPDIR/console" ] || skip "needs a GPU"
    # Not enter_project: a machine may need LD_LIBRARY_PATH to find its driver.
    cd "$BATS_TEST_TMPDIR" || return
}

@test "the default job sorts 2^24 keys in at most 2.2 times their memory" {
    run -0 QtCuda
    [[ $output == *" 16777216, random"*"in order, and the same keys" ]]
    [[ $output != *emulated* ]]
    awk '/^Device memory/ { mib = $3 } END { exit !(mib >= 64 && mib <= 2.2 * 64) }' <<<"$output"
}

@test "it sorts 0, 1, an odd count and 2^28 keys" {
    local count
    for count in 0 1 1000003 268435456; do
        run -0 QtCuda --count $count
        [[ $output == *" $count, random"*"in order, and the same keys" ]]
    done
}

@test "it agrees with sort -n" {
    head -c 4000012 /dev/urandom >in
    QtCuda --input in --output out
    cmp <(print_keys out) <(print_keys in | sort -n)
}

@test "too many keys are one line" {
    run --separate-stderr QtCuda --count 2^40
    failed_with 'too little memory for 1099511627776 keys'
}

@test "compute-sanitizer finds no bad access, leak or unset memory" {
    command -v compute-sanitizer || skip "needs compute-sanitizer"
    run compute-sanitizer add
    [[ $output != *"Device not supported"* ]] || skip "compute-sanitizer does not support this device"
    local count
    for count in 0 1 1000003; do
        compute-sanitizer --error-exitcode 9 --leak-check full QtCuda --count $count
        compute-sanitizer --error-exitcode 9 --tool initcheck QtCuda --count $count
    done
}

@test "add, devicequery and the kernel test run" {
    run -0 add
    [ "$output" = "2 + 7 = 9" ]
    run -0 devicequery
    [[ ${lines[2]} == "GPU 0 "*"CUDA_ARCH = "[0-9]* ]]
    run -0 tst_histogram
    [[ $output == *"Totals: 6 passed, 0 failed, 0 skipped"* ]]
}
