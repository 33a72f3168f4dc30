#!/usr/bin/env bats
# With no breakpoint set, the debugger stops where a kernel has gone wrong.
# shellcheck disable=SC2154

load helpers

setup_file() {
    build_once faults 'CONFIG -= debug' 'CONFIG += release'
    export OPTIMISED=$APP
    build_once faults 'CONFIG += cuda_emulation_sanitize'
    export SANITIZED=$APP
    build_once faults
}

# stops_at MARK REPORT: the report comes before the stop, and the line is the first of the stack.
stops_at() {
    debug "run $1" 'echo stopped\n' where backtrace continue || return
    contains "${output%%stopped*}" "$(at "$1"): error: $2" || return
    [ "$(grep -c ': error: ' <<<"$output")" = 1 ] || return
    [[ $(grep -m 1 '^#' <<<"${output#*stopped}") == *"$(at "$1")" ]]
}

@test "a failed assert, a crash, a deadlock and a trap stop after their report, and then end the kernel as usual" {
    stops_at assert 'Assertion'
    went '1 37 assert'
    said cudaErrorAssert
    stops_at crash 'illegal memory access'
    went '1 37 crash'
    said cudaErrorIllegalAddress
    debug 'run assert' 'cuda warp how + threadIdx.x' 'cuda thread 50' where continue
    went '1 50 first'
    grep -E "^ +18  \(50,0,0\) +147  \[waiting at .*$(at first)" <<<"$output"
    said cudaErrorAssert
    stops_at everywhere 'illegal memory access'
    said cudaErrorIllegalAddress
    stops_at deadlock deadlock
    went '2 0 deadlock'
    stops_at trap '__trap()'
    said cudaErrorLaunchFailure
}

@test "so does a finding of the sanitizer's, in the thread that it names" {
    APP=$SANITIZED
    stops_at overrun ''
    went '1 37 overrun'
    said 'exited with code 01'
    stops_at barrier 'divergent barrier'
    went '2 8 barrier'
    debug "break $(at first)" 'run well' next next next 'cuda thread 40' where delete continue
    went '0 40 first'
    said 'exited normally'
}

@test "host code stops at its crash, after a report if it has touched device memory" {
    stops_at host 'host code touches device memory'
    debug 'run null' frame
    said SIGSEGV "$(at null)"
}

@test "plain gdb stops at an assert and a finding too" {
    GDB=gdb debug 'run assert' backtrace
    said SIGTRAP ': Assertion'
    grep "^#.* fail (.*$(at assert)" <<<"$output"
    APP=$SANITIZED GDB=gdb debug 'run overrun' backtrace
    grep "^#.* fail (.*$(at overrun)" <<<"$output"
}

@test "an optimised kernel stops at its assert, and says that it has no threads to choose" {
    APP=$OPTIMISED debug 'run assert' frame 'cuda thread 3' continue
    grep "^#.*$(at assert)" <<<"$output"
    said 'Build it with CONFIG+=debug' cudaErrorAssert
}
