#!/usr/bin/env bats
# What the debugger prints for CUDA's values.
# shellcheck disable=SC2154,SC2016

load helpers
load creator

setup_file() {
    build_once values
}

# has_values REGEX...: each is a whole line, with its addresses left out.
has_values() {
    local pattern
    for pattern; do
        sed -E 's/0x[0-9a-f]{8,} ?//g' <<<"$output" | grep -Eqx "$pattern" || fail "no line is '$pattern' in: $output" || return
    done
}

@test "a device pointer is an array to the end of its allocation, and any other pointer is an address" {
    debug "break $(at kernel)" run 'set print elements 4' 'set print repeats unlimited' 'info args' 'info locals' \
        'print huge[count - 1]' 'print everywhere'
    has_values 'huge = \[268435456\] = \{0, 0, 0, 0\.\.\.\}' 'tail = \[2\] = \{0, 7\}' 'inside = \[3\] = \{7, 7, 7\}' \
        'dynamic = \[12\] = \{.*' '\$2 = \[3\] = \{.*' '\$1 = 7' 'untyped = ' 'past = ' 'wild = 0x1234' 'null = 0x0' \
        'list = \[300\] = \{\{next = \[300\], number = 0\}, \{next = \[300\], number = 1\}.*'
}

@test "halves and vectors are numbers, and a parameter has the type that was written" {
    debug "break $(at kernel)" run 'info locals' 'whatis count' 'whatis huge' 'cuda warp halves'
    has_values 'half = 1.5' 'halves = \{x = 0.25, y = -2\}' 'brain = 3' 'tiny = -0.875' \
        'floats = \{x = 1, y = 2, z = 0.1, w = 4\}' 'pixel = \{x = 1, y = 2, z = 65, w = 255\}' \
        'type = const size_t' 'type = float \*' '.* \(0.25, -2\)'
    said ' shapes::show<float> (huge='
}

@test "Thrust's vectors show their items, and nothing breaks before they are made" {
    debug 'break main' "break $(at host)" run 'info locals' continue 'info locals'
    has_values 'onDevice = \[3\] = \{5, 6, 5\}' 'onHost = \[3\] = \{5, 6, 5\}' 'second = \[2\] = \{6, 5\}' \
        'empty = 0x0 \[0\]' 'freed = ' 'grid = \{x = 2, y = 3, z = 1\}'
}

@test "the scripts of Qt Creator 9, 16 and 20 get those values, and the rows of a kernel" {
    local release scripts
    for release in '' trixie sid; do
        [ -z "$release" ] || debian_archive >/dev/null || skip 'other releases of Qt Creator come from Debian'
        scripts=$(creator_scripts "$release")
        EXPANDED='local.onDevice local.second' run -0 as_creator gdb "$scripts" "$APP" "$(at host)" run
        row_has onDevice 050000000600000005
        row_has second 0600000005
        row_has empty 0
        row_has grid '(2, 3, 1)'

        EXPANDED='local.tail local.[warp] local.[block]' WATCHED='threadIdx.x + 1' \
            run -0 as_creator gdb "$scripts" "$APP" "$(at kernel)" run
        row_has huge 268435456
        row_has tail 000000000000E040
        row_has dynamic 12
        row_has wild 0x1234
        row_has halves '(0.25, -2)'
        row_has pixel '(1, 2, 65, 255)'
        row_has gridDim '(2, 3, 1)'
        row_has '[warp]' "$(seq -s ', ' 1 32)"
        row_has '[block]' "at $(at kernel)"
        said 'function="launched from main"'
    done
}
