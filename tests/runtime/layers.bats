#!/usr/bin/env bats
# The runtime's layers and the checker's distance from them, as the objects themselves show.

load ../emulation/helpers

LAYERS='base debugger memory queue exec steering graph api'

setup_file() {
    BATS_TEST_TMPDIR=$BATS_FILE_TMPDIR enter_project
    build_kernel CONFIG+=cuda_emulation_sanitize <<<'int main() {}'
    OBJECTS=$(ldd "$BUILD/app" | sed -n 's|.* => \(.*\)/libcuda_emulation\.so .*|\1/objects|p')
    export OBJECTS
}

# Prints "USER DEFINER SYMBOL" for each symbol that one module takes from another.
edges() {
    local source
    for source in "$KIT"/src/emulator/runtime/*/*.c* "$KIT"/src/emulator/checker/{,*/}*.c; do
        case $source in
        */checker/*) nm -g -P "$OBJECTS/checker-${source##*/checker/}.o" | sed "s|^|checker/${source##*/} |" ;;
        *) nm -g -P "$OBJECTS/runtime/${source##*/runtime/}.o" | sed "s|^|${source##*/runtime/} |" ;;
        esac
    done | awk '$3 ~ /^[Uwv]$/ { uses[$1 " " $2] } $3 !~ /^[Uwv]$/ { definer[$2] = $1 }
                END { for (use in uses) { split(use, it); if (it[2] in definer) print it[1], definer[it[2]], it[2] } }'
}

upward_edges() {
    awk -v layers="$LAYERS checker" 'BEGIN { for (i = split(layers, names); i; --i) rank[names[i]] = i }
        { split($1, user, "/"); split($2, definer, "/") }
        !rank[user[1]] || rank[user[1]] < rank[definer[1]]'
}

# Prints each module that shares a cycle with more than two others.
large_cycles() {
    awk '{ reaches[$1, $2]; modules[$1]; modules[$2] }
        END {
            for (k in modules) for (i in modules) if ((i, k) in reaches)
                for (j in modules) if ((k, j) in reaches) reaches[i, j]
            for (i in modules) {
                size = 0
                for (j in modules) size += (i, j) in reaches && (j, i) in reaches
                if (size > 3) print i
            }
        }' | sort | paste -sd ' '
}

@test "no layer of the runtime calls a higher one" {
    run -0 edges
    grep -q '^exec/.* base/status.c ' <<<"$output"
    prints '' upward_edges <<<"$output"
    prints 'base/a.c api/b.c f' upward_edges <<<'base/a.c api/b.c f'
}

@test "no layer of the runtime includes a higher one" {
    cd "$KIT/src/emulator/runtime"
    run -0 grep -o '#include "[^"]*' -- */*
    prints '' upward_edges <<<"${output//:#include \"/ }"
}

@test "no link cycle has more than three modules" {
    run -0 edges
    prints '' large_cycles <<<"$output"
    prints 'a b c d' large_cycles <<<$'a b\nb c\nc d\nd a\nd e'
}

@test "the checker knows the runtime by its hooks alone" {
    local emulator=$KIT/src/emulator symbol
    run -0 grep -ho '#include "[^"]*/[^"]*' "$emulator"/checker/*.[ch] "$emulator"/checker/*/*.c
    prints '#include "base/hooks.h' sort -u <<<"$output"
    # shellcheck disable=SC2016
    run -0 awk '$1 ~ /^checker/ && $2 !~ /^checker/ { print $3 }' <<<"$(edges)"
    contains "$output" cuemu_hooks
    for symbol in "${lines[@]}"; do
        grep -qw "$symbol" "$emulator"/runtime/base/{frames,hooks,output,report}.h "$emulator/include/frontend/cuemu/abi.h" ||
            fail "the checker uses $symbol"
    done
}

@test "the runtime and the checker export no name that a program could have for itself" {
    run -0 nm --dynamic --defined-only --format=just-symbols "$OBJECTS"/../libcuda_emulation{,_checker}.so
    contains "$output" cuemu_checker_worker
    run -1 grep -vE '^(cuemu_|cuda[A-Z]|libcuda_|_|(threadIdx|blockIdx|blockDim|gridDim|warpSize)\b)' <<<"$output"
}
