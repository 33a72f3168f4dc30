#!/usr/bin/env bats
# The reference app's options and files, end to end, emulated.
# shellcheck disable=SC2154

load helpers

setup_file() {
    shadow_build "$BATS_FILE_TMPDIR" "$KIT/examples/console" CONFIG+=cuda_emulation
    export PATH=$BATS_FILE_TMPDIR:$PATH
}

setup() {
    enter_project
}

@test "by default it sorts 2^24 keys, times each phase, and says that it is emulated" {
    run -0 QtCuda
    [[ ${lines[0]} == Device*emulated* ]]
    [[ ${lines[1]} == Keys*" 16777216, random with seed 1" ]]
    [[ $output == *Set-up*Upload*Sort*Mkeys/s*Download*"Host to host"*"in order, and the same keys" ]]
}

@test "it sorts signed keys from a file into a file" {
    write_keys 5 -1 2147483647 0 5 -2147483648 256 >in
    run -0 --separate-stderr QtCuda --input in --output 'sörted keys'
    [ -z "$stderr" ]
    [ "$(print_keys 'sörted keys' | xargs)" = "-2147483648 -1 0 5 5 256 2147483647" ]
}

@test "it reads a pipe, and agrees with sort -n" {
    perl -e 'srand 1; print pack "L<", rand 2**32 for 1 .. 100003' >in
    QtCuda --input <(cat in) --output out --repeat 3
    [ "$(print_keys out)" = "$(print_keys in | sort -n)" ]
}

@test "it sorts a file in place, through a link, and keeps its permissions" {
    write_keys 3 1 2 >keys
    chmod 640 keys
    ln -s keys link
    QtCuda --input link --output link
    [ -L link ]
    [ "$(print_keys keys | xargs)" = "1 2 3" ]
    [ "$(stat -c %a keys)" = 640 ]
}

@test "it sorts no keys, and one" {
    : >empty
    run -0 QtCuda --input empty --output out
    [ "${lines[1]}" = "Keys           0" ]
    cmp empty out
    QtCuda --count 1 --output out
    [ "$(stat -c %s out)" = 4 ]
}

@test "the seed decides the keys" {
    QtCuda --count 100 --seed 18446744073709551615 --output first
    QtCuda --count 100 --seed 18446744073709551615 --output again
    QtCuda --count 100 --seed 7 --output other
    cmp first again
    run -1 cmp first other
}

@test "it takes numbers as people type them" {
    local pair
    for pair in 1000=1000 +1000=1000 ' 1000 =1000' 1,000=1000 1_000=1000 "1'000=1000" '1 000=1000' \
        1e3=1000 2E+3=2000 2^10=1024 '2**10=1024' 0x1F=31 010=10 0=0; do
        run -0 QtCuda --count "${pair%=*}"
        [[ ${lines[1]} == "Keys           ${pair#*=},"* ]]
    done
}

@test "it refuses numbers that are ambiguous, malformed or out of range" {
    local number
    for number in '' ten -1 1.5 1.000 1,5 0,500 1,000_000 16M 1e 1e-3 12abc 2^64 1e20 2^41 \
        18446744073709551616; do
        run --separate-stderr QtCuda --count "$number"
        failed_with "--count takes a whole number from 0 to 1099511627776, written like 1000, 1e3 or 2^10, not '$number'"
    done
    run --separate-stderr QtCuda --seed 2^64
    failed_with '--seed takes a whole number'
    run --separate-stderr QtCuda --repeat 0
    failed_with '--repeat takes a whole number from 1'
}

@test "it refuses arguments that it would otherwise ignore" {
    run --separate-stderr QtCuda 1000
    failed_with "unexpected argument '1000'"
    run --separate-stderr QtCuda --input /dev/null --count 3
    failed_with 'cannot go with --input'
    run --separate-stderr QtCuda --cuont 3
    failed_with "Unknown option 'cuont'"
}

@test "input that is truncated, missing or a folder is one line, and no output" {
    write_keys 1 2 3 | head -c 10 >in
    run --separate-stderr QtCuda --input in --output out
    failed_with "cannot read 'in': its 10 bytes are not a whole number of 4-byte keys"
    run --separate-stderr QtCuda --input missing --output out
    failed_with "cannot read 'missing': No such file"
    run --separate-stderr QtCuda --input . --output out
    failed_with "cannot read '.': "
    run --separate-stderr QtCuda --input '' --output out
    failed_with "--input needs a file name"
    [ "$(ls)" = in ]
}

@test "it warns of text and NumPy files that happen to be a whole number of keys" {
    local text
    for text in '3\n1\n2\n5\n' '30\r\n10\r\n' '\xef\xbb\xbf3;1;2' 'key\n-12\n'; do
        printf %b "$text" >in
        run -0 --separate-stderr QtCuda --input in
        [[ $stderr == "warning: 'in' looks like text"* ]]
    done
    printf '\x93NUMPY\x01\x00' >in
    run -0 --separate-stderr QtCuda --input in
    [[ $stderr == "warning: 'in' looks like a NumPy file"* ]]
}

@test "too little memory is one line, and no output" {
    run --separate-stderr QtCuda --count 2^40
    failed_with 'too little memory for 1099511627776 keys'
    run --separate-stderr QtCuda --count 2^40 --output out
    failed_with 'too little memory'
    prints '' ls
    # The three buffers would fit, but not Thrust's temporaries.
    run --separate-stderr bash -c 'ulimit -v 900000; QtCuda --count 2^26'
    failed_with 'too little memory for 67108864 keys'
}

@test "a write that fails part way leaves the old file" {
    echo precious >out
    local count
    # One fits Qt's buffer, and so fails only when that is flushed.
    for count in 1000 100000; do
        run --separate-stderr bash -c "trap '' XFSZ; ulimit -f 1; QtCuda --count $count --output out"
        failed_with "cannot write 'out': "
        [ "$(cat out)" = precious ]
        [ "$(ls)" = out ]
    done
}

@test "it does not replace a pipe, and does not sort when it cannot write" {
    mkfifo pipe
    run --separate-stderr QtCuda --output pipe
    failed_with "cannot write 'pipe': it is not a regular file"
    [ -p pipe ]
    run --separate-stderr QtCuda --output missing/out
    failed_with "cannot write 'missing/out': No such file"
    [ -z "$output" ]
}
