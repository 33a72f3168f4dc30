#!/usr/bin/env bats
# After any run of edits, renames, flag changes and killed makes, make gives the program that a clean build gives.
# Each kind of step comes once in a round, in a random order. SEED and ROUNDS choose another run, or a longer one.
# bats file_tags=slow,linux

load helpers
load random

# Each of these is a number that gets into the program's output.
VALUES=(host included plain define flag option environment cxxflag response system older archive compiler)
# The first three show only in the device code.
KINDS=(device arch rdc source header target hiding new_include dry_run "${VALUES[@]}")

setup() {
    enter_project
    RANDOM=${SEED:-1}
    export CCACHE_DIR=$BATS_TEST_TMPDIR/ccache CCACHE_CONFIGPATH=$BATS_TEST_TMPDIR/ccache.conf
    # Otherwise ccache would leave out all these new files.
    export CCACHE_SLOPPINESS=include_file_mtime,include_file_ctime
    declare -gA state=([source]=a.cu [header]=a.cuh [target]=app [arch]=80 [rdc]='' [device]=0 [hiding]=0 [new_include]=0)
    for key in "${VALUES[@]}"; do
        state[$key]=0
    done
}

# says FILE LINE...
says() {
    printf '%s\n' "${@:2}" | cmp -s - "$1"
}

# update FILE LINE...: leaves the file alone if it says that already.
update() {
    says "$@" || write "$@"
}

# As rsync -a does it. Each version has a date of its own.
update_to_older() {
    says "${@:2}" || { write "${@:2}" && touch -d "200$1-01-01" "$2"; }
}

# What a .cu and a .cpp must both see.
SHARED='INCLUDED, DEFINE, CXXFLAG, RESPONSE, SYSTEM, HIDDEN, NEW, COMPILER'

expected_output() {
    local shared=${state[included]}${state[define]}${state[cxxflag]}${state[response]}${state[system]}
    shared+=${state[hiding]}${state[new_include]}${state[compiler]}
    echo "$shared${state[host]}${state[flag]}${state[option]}${state[environment]}${state[older]}" \
        "$shared${state[plain]}${state[older]}${state[archive]}"
}

write_sources() {
    local new='#define NEW 0' includes=("#include \"${state[header]}\"" '#include <cstdio>')
    if ((state[new_include])); then
        new='#include "new.h"'
        update new.h '#define NEW 1'
    else
        rm -f new.h
    fi
    if ((state[hiding])); then update first/hidden.h 'enum { HIDDEN = 1 };'; else rm -rf first; fi
    update second/hidden.h 'enum { HIDDEN = 0 };'
    update vendored/library.h '#pragma GCC system_header' "enum { SYSTEM = ${state[system]} };"
    update "${state[header]}" '#include <hidden.h>' '#include <library.h>' '#include <initializer_list>' "$new" \
        "enum { INCLUDED = ${state[included]} };" '#define SHOW(...) for (int it : std::initializer_list<int>{ __VA_ARGS__ }) std::printf("%d", it)'
    update_to_older "${state[older]}" older.h "#define OLDER ${state[older]}"
    update "${state[source]}" "${includes[@]}" '#include "older.h"' \
        "__global__ void kernel(int *out) { *out = ${state[device]} + INCLUDED * DEFINE + FLAG * OPTION + HIDDEN; }" \
        "void show() { SHOW($SHARED, ${state[host]}, FLAG, OPTION, ENVIRONMENT, OLDER); }"
    update main.cpp "${includes[@]}" '#include "older.h"' 'void show();' 'extern "C" int archived();' \
        "int main() { show(); std::printf(\" \"); SHOW($SHARED, ${state[plain]}, OLDER, archived()); }"
}

write_project() {
    write_sources
    update options.txt "-DOPTION=${state[option]}"
    update response.txt "-DRESPONSE=${state[response]}"
    update archived.c "int archived(void) { return ${state[archive]}; }"
    if [ archived.c -nt libarchived.a ]; then
        cc -c archived.c
        rm -f libarchived.a
        ar rcs libarchived.a archived.o
    fi
    update_to_older "${state[compiler]}" ../g++ '#!/bin/sh' "exec g++ -DCOMPILER=${state[compiler]} \"\$@\""
    chmod +x ../g++
    update app.pro 'CONFIG -= qt' "include(\"$KIT/cuda.pri\")" "TARGET = ${state[target]}" "CONFIG += ${state[rdc]}" \
        "SOURCES = main.cpp ${state[source]}" 'INCLUDEPATH += first second' "DEFINES += DEFINE=${state[define]}" \
        "CUDA_ARCH = ${state[arch]}" "NVCCFLAGS = -DFLAG=${state[flag]} -optf \$\$shell_quote(\$\$PWD/options.txt)" \
        "QMAKE_CXX = $BATS_TEST_TMPDIR/g++" 'LIBS += -L$$PWD -larchived' "QMAKE_CXXFLAGS += -DCXXFLAG=${state[cxxflag]}" \
        'QMAKE_CXXFLAGS += $$shell_quote(@$$PWD/response.txt) -isystem $$shell_quote($$PWD/vendored)'
    export NVCC_APPEND_FLAGS=-DENVIRONMENT=${state[environment]}
}

# toggle KEY ONE OTHER
toggle() {
    if [ "${state[$1]}" = "$2" ]; then state[$1]=$3; else state[$1]=$2; fi
}

# rename KEY ONE OTHER: keeps the file's date.
rename() {
    local before=${state[$1]}
    toggle "$@"
    mv "$before" "${state[$1]}"
}

take_step() {
    echo "step: $1"
    case $1 in
    source) rename source a.cu b.cu ;;
    header) rename header a.cuh b.cuh ;;
    target) toggle target app other ;;
    arch) toggle arch 80 86 ;;
    rdc) toggle rdc '' cuda_rdc ;;
    hiding | new_include) toggle "$1" 0 1 ;;
    dry_run) build -Bn -o Makefile >/dev/null ;;
    # Few values, so that earlier states come back.
    *) state[$1]=$(((${state[$1]} + 1 + RANDOM % 2) % 3)) ;;
    esac
    write_project
}

# Kills the whole build, or make alone, at some moment.
interrupt_make() {
    local signals=(KILL INT TERM) signal=$((RANDOM % 3)) delay=$((RANDOM % 2)).$((RANDOM % 10))1 alone=()
    ((RANDOM % 3)) || alone=(--foreground)
    echo "${signals[signal]} after $delay ${alone[*]}"
    timeout "${alone[@]}" -s "${signals[signal]}" "$delay" make -s -j2 -C "$BUILD" 3>&- >/dev/null 2>&1 || :
}

device_code() {
    objcopy -O binary -j .nv_fatbin "$BUILD/${state[target]}" fatbin && md5sum fatbin
}

# In the same place, since paths get into device code, and with no cache.
equals_clean_build() {
    local incremental
    incremental=$(device_code) && mv "$BUILD" "$BUILD.kept" && configure "$@" && CCACHE_DISABLE=1 build -s -j2 &&
        prints "$incremental" device_code && rm -r "$BUILD" && mv "$BUILD.kept" "$BUILD"
}

# random_run [QMAKE-ARGUMENT]...
random_run() {
    local round kind
    write_project
    configure "$@"
    build -s -j2
    for ((round = 0; round < ${ROUNDS:-1}; ++round)); do
        shuffle_kinds
        # Each toggle is taken back too, as a file that goes is another case than one that comes.
        for kind in "${KINDS[@]}" hiding new_include; do
            take_step "$kind"
            ((RANDOM % 3)) || interrupt_make
            build -s -j2
            build -q
            prints "$(expected_output)" "$BUILD/${state[target]}"
            [[ $kind != @(device|arch|rdc) ]] || equals_clean_build "$@"
        done
    done
    equals_clean_build "$@"
}

@test "an incremental build gives the program that a clean one gives" {
    random_run
}

@test "so does one with ccache" {
    random_run CONFIG+=ccache
}
