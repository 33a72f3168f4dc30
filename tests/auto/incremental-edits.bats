#!/usr/bin/env bats
# After any run of edits to one CUDA source, its object is the one that a clean build gives, whichever of the caches
# served. Each kind of edit comes once in a round, in a random order. SEED and ROUNDS choose another run, or a longer one,
# and STEPS cuts a round short.
# bats file_tags=slow,linux

load ../emulation/helpers
load random

NEW_LINE=$'\n'
WARNING='int ignores(int unused) { return 0; }'
# Only the host compiler finds this one.
ERROR='void refused(int n) { __asm__("" : : "i"(n)); }'
KINDS=(kernel kernel_line host host_line signature include system header hiding counter warning error packing damage)

setup() {
    enter_project
    RANDOM=${SEED:-1}
    declare -gA state=([kernel]=1 [host]=1 [system]=1 [header]=1)
    SAID=$BATS_TEST_TMPDIR/said
}

# The system headers are many enough to be precompiled.
write_source() {
    local header=$BATS_TEST_TMPDIR/system/library.h
    grep -qs "= ${state[system]} " "$header" || write "$header" "enum { SYSTEM = ${state[system]} };" || return
    grep -qs "OWN ${state[header]}" second/own.h || write second/own.h "#define OWN ${state[header]}" \
        '#pragma push_macro("OWN")' '#undef OWN' '#pragma pop_macro("OWN")' 'enum { FIRST = __COUNTER__ };' || return
    if [ -z "${state[hiding]-}" ]; then
        rm -f first/own.h
    else
        [ -e first/own.h ] || write first/own.h '#define OWN 7' 'enum { FIRST = __COUNTER__ };'
    fi || return
    cat >k.cu <<CUDA
#include <cstdio>
#include <filesystem>
#include <future>
#include <library.h>
#include <own.h>
#include <regex>
${state[packing]:+#pragma pack(1)}
${state[include]:+#include <cfenv>}
#include <cuda_check.h>
__global__ void kernel(int *out${state[signature]:+, int more = 0})
{${state[kernel_line]:+$NEW_LINE    out[1] = 0;}
    *out = ${state[kernel]} + SYSTEM${state[signature]:+ + more};
}
struct Pair { char first; int second; };
${state[warning]:+$WARNING}
${state[error]:+$ERROR}
int main(int count, char **)
{${state[host_line]:+$NEW_LINE    count /= 1;}
    if (count > 1) { kernel<<<1, 1>>>(nullptr); CUDA_CHECK(cudaGetLastError()); }
    std::printf("%s %d %d %d", std::to_string(${state[host]}).c_str(), SYSTEM, int(sizeof(Pair)),
                OWN${state[counter]:+ * (__COUNTER__ - FIRST)});
}
CUDA
}

# make does not wait for precompiled headers.
settle() {
    local lock
    for lock in "$BUILD"/.qmake.cuda/precompiling-*.lock; do
        [ ! -e "$lock" ] || flock "$lock" true || return
    done
}

take_step() {
    echo "step: $1"
    case $1 in
    kernel | host | system | header) state[$1]=$((state[$1] % 3 + 1)) ;;
    damage) find "$BUILD/.qmake.cuda" -name '*.gch' -exec truncate -s 100000 {} + && state[host]=$((state[host] % 3 + 1)) ;;
    *) state[$1]=$([ -n "${state[$1]-}" ] || echo yes) ;;
    esac && write_source
}

diagnostics() {
    grep -E '(warning|error):' "$1" || true
}

# With precompiled headers, g++ lists one more file in its debug information, and clang puts functions in another order.
contents() {
    [ -n "${IN_ANY_ORDER-}" ] || { md5sum <"$1" && return; }
    {
        nm -S "$1" | cut -c17-
        objdump -d --no-show-raw-insn "$1" | cut -f2 | grep -v 'nop\|xchg\|file format\|>:$' | sed -E 's/ +(#.*|[0-9a-f]+ <.*)//'
        objdump -s -j .nv_fatbin -j .rodata "$1" | tail -n +4
        readelf --debug-dump=decodedline "$1" | awk '$1 ~ /k\.cu$/ { print $2 }'
    } 2>&1 | sed -E 's/\.device\.[0-9]+//g' | grep -v objdump: | sort
}

# The cache is put back, so that the next edit meets it.
equals_clean_build() {
    local object=$BUILD/k.cu.cuda.o
    cp -a "$BUILD" "$BUILD.edited" && rm "$object" "$object.kept" && build k.cu.cuda.o >"$SAID.clean" 2>&1 || return
    omits reused cat "$SAID.clean" && omits precompiled cat "$SAID.clean" && diff <(contents "$object") <(contents "$BUILD.edited/k.cu.cuda.o") || return
    prints "$(diagnostics "$SAID.last")" diagnostics "$SAID.clean" && rm -r "$BUILD" && mv "$BUILD.edited" "$BUILD"
}

check_step() {
    take_step "$1" || return
    if [ "$1" = error ]; then
        ! build >"$SAID.last" 2>&1 && grep -q 'k\.cu:.*error:' "$SAID.last" && take_step error || return
    fi
    build -j2 >"$SAID.last" 2>&1 || fail "$(<"$SAID.last")" || return
    grep 'CUDA staging' "$SAID.last" | tee -a "$SAID" || return
    local own=${state[hiding]:+7}
    : "${own:=${state[header]}}"
    prints "${state[host]} ${state[system]} $([ -n "${state[packing]-}" ] && echo 5 || echo 8) $own" "$BUILD/app" || return
    settle && equals_clean_build
}

# random_edits PRO-LINE...: the first edits fill the caches and use them.
random_edits() {
    local round kind
    project 'SOURCES = k.cu' 'CONFIG += cuda_verbose c++17' 'CUDA_ARCH = 80' 'INCLUDEPATH += first second' "QMAKE_DEFAULT_INCDIRS += $BATS_TEST_TMPDIR/system" \
        "QMAKE_CXXFLAGS += -isystem $BATS_TEST_TMPDIR/system" "$@" || return
    mkdir first && write_source && configure && build -j2 || return
    for kind in kernel host kernel_line; do
        check_step "$kind" || return
    done
    for ((round = 0; round < ${ROUNDS:-1}; ++round)); do
        shuffle_kinds
        for kind in "${KINDS[@]:0:${STEPS:-${#KINDS[@]}}}"; do
            check_step "$kind" || return
        done
    done
}

@test "edits give nvcc's clean object" {
    random_edits
    contains "$(<"$SAID")" 'reused the preamble; reused ptxas; used precompiled headers'
    contains "$(<"$SAID")" 'reused the host compiler'
}

# bats test_tags=extended
@test "they do in a debug build" {
    IN_ANY_ORDER=1 random_edits 'CONFIG += debug'
    contains "$(<"$SAID")" 'reused ptxas; used precompiled headers'
}

@test "the first edits give the clean emulated object" {
    STEPS=0 IN_ANY_ORDER=1 random_edits 'CONFIG += cuda_emulation'
    contains "$(<"$SAID")" 'the device pass of ../my project/k.cu has precompiled headers'
    contains "$(<"$SAID")" 'the host pass of ../my project/k.cu is reused'
    contains "$(<"$SAID")" 'the host pass of ../my project/k.cu has a cached preamble'
}

# bats test_tags=extended
@test "all of them do" {
    IN_ANY_ORDER=1 random_edits 'CONFIG += cuda_emulation'
}

# bats test_tags=extended
@test "edits give clang's clean object" {
    command -v clang++-22 >/dev/null || skip 'needs clang++-22'
    IN_ANY_ORDER=1 random_edits 'CONFIG += cuda_clang'
    contains "$(<"$SAID")" 'k.cu has precompiled headers'
}
