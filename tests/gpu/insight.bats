#!/usr/bin/env bats
# make cuda-sanitize, cuda-profile and cuda-report against a real GPU.
# shellcheck disable=SC2154

load ../insight/helpers
load ../insight/runs

setup() {
    on_gpu enter_shared_tree
    export PATH=$PATH:$TOOLKIT/bin
    use_nvdisasm
}

needs() {
    command -v "$1" || skip "needs $1"
}

@test "cuda-sanitize finds the lines in a plain release build" {
    needs compute-sanitizer
    check_release_findings
}

@test "cuda-sanitize finds the lines in relocatable code" {
    needs compute-sanitizer
    use_program faulty 'CONFIG += cuda_rdc'
    check_device_findings
}

@test "cuda-sanitize finds the host's lines too in a build with line information" {
    needs compute-sanitizer
    check_findings_with_lines
}

@test "cuda-sanitize finds the lines in a debug build" {
    needs compute-sanitizer
    check_findings_with_lines 'CONFIG += debug'
}

@test "cuda-profile gives times, costly accesses and a timeline" {
    needs ncu
    check_profile_of_program
}

@test "cuda-profile finds a library's kernels from the top of a subdirs build" {
    needs ncu
    check_profile_of_library
}

check_report() {
    local name registers shared percent count=0
    cp "$INSIGHT/programs/resources.cu" .
    project 'SOURCES = resources.cu' "$@"
    configure
    build -s
    "$BUILD/app" >answers
    run -0 build -s cuda-report
    while read -r name registers shared percent; do
        has_message resources.cu " $name(" \
            "*: $name(* $registers registers, * $shared bytes of shared memory; occupancy $percent% *"
        count=$((count + 1))
    done <answers
    [ $count = 4 ]
}

@test "cuda-report agrees with the driver" {
    check_report
}

@test "cuda-report agrees with the driver in relocatable code" {
    check_report 'CONFIG += cuda_rdc'
}
