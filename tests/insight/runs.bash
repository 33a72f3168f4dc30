# What cuda-sanitize and cuda-profile must print. tests/gpu/insight.bats checks it with NVIDIA's
# tools on a GPU, and replayed.bats with what they printed there.
# shellcheck disable=SC2154

# use_program NAME [LINE]...
use_program() {
    cp "$INSIGHT/programs/$1.cu" .
    project "SOURCES = $1.cu" "${@:2}"
    configure
}

check_device_findings() {
    run -2 build -s cuda-sanitize ARGS=overrun
    has_message faulty.cu '// overrun' 'error: Invalid __global__ write of size 4 bytes in overrun(int\*)'
    contains "$output" '    by thread (64,0,0) in block (0,0,0)'
    [ "$(grep -c 'Invalid __global__' <<<"$output")" = 1 ]
    contains "$output" 'at the same places'

    run -2 build -s cuda-sanitize ARGS=atomic
    has_message faulty.cu '// atomic' 'error: Invalid __global__ atomic*'

    run -2 build -s cuda-sanitize ARGS=nested
    has_message faulty.cu '// nested' 'error: Invalid __global__ write of size 4 bytes in put(int\*, int)'
    has_message faulty.cu '// outer' 'note: called from nest(int\*, int)'

    run -2 build -s cuda-sanitize ARGS=race TOOL=racecheck
    has_message faulty.cu '// race: write' 'error: Race reported between Write access in race(int\*)'
    has_message faulty.cu '// race: read' 'note: and Read access in race(int\*) *hazards*'

    run -2 build -s cuda-sanitize ARGS=uninitialized TOOL=initcheck
    has_message faulty.cu '// uninitialized' 'error: Uninitialized __global__ memory read*'

    run -2 build -s cuda-sanitize ARGS=mask TOOL=synccheck
    has_message faulty.cu '// mask' 'error: Barrier error detected*'
}

check_release_findings() {
    use_program faulty "$@"
    check_device_findings
    run -2 build -s cuda-sanitize ARGS=call
    contains "$output" "$SOURCE/app.pro:1:1: error: Program hit cudaErrorInvalidValue"
    contains "$output" 'force_debug_info'

    run -0 build -s cuda-sanitize ARGS=none
    contains "$output" 'ERROR SUMMARY: 0 errors'
    run -2 build -s cuda-sanitize ARGS='none 4'
    contains "$output" 'Error 4'
}

check_findings_with_lines() {
    use_program faulty 'CONFIG += force_debug_info' "$@"
    check_device_findings
    has_message faulty.cu 'diverge<<<' 'note: called from main'
    run -2 build -s cuda-sanitize ARGS=call
    has_message faulty.cu '// call' 'error: Program hit cudaErrorInvalidValue*cudaFree.'
}

check_profile() {
    has_message "$1" 'void strided' "note: strided(float\*, float const\*, int): 3 calls, * each), *% of the GPU's time"
    has_message "$1" 'void scale' 'note: scale<float>(float\*, float): 1 call, *'
    contains "$output" 'note: copies from host to device: 1 call, '
    contains "$output" '(4.00 MiB)'
    has_message "$1" '// uncoalesced' 'warning: uncoalesced global access in strided* (8.0 times)'
    has_message "$1" '// conflicts' 'warning: bank conflicts in shared memory in transposed* (32.0 times)'
    [ "$(grep -c ': warning: ' <<<"$output")" = 2 ]
    python3 -c '
import json, sys
events = [e for e in json.load(open(sys.argv[1]))["traceEvents"] if e["ph"] == "X"]
assert sorted(e["cat"] for e in events) == ["copy"] * 2 + ["kernel"] * 5 + ["set"], events
assert min(e["ts"] for e in events) == 0 and all(e["dur"] > 0 for e in events), events' "$2"
}

check_profile_of_program() {
    use_program slow "$@"
    run -0 build -s cuda-profile
    check_profile slow.cu "$BUILD/app.trace.json"

    run -2 build -s cuda-profile ARGS=7
    contains "$output" '3 calls'
    contains "$output" 'Error 7'
    run -0 build -s cuda-profile TOOL=cupti
    lacks "$output" ncu
}

# The program has no CUDA source, and its library has a debug and a release pass.
check_profile_of_library() {
    mkdir lib
    sed 's/int main(/int work(/' "$INSIGHT/programs/slow.cu" >lib/slow.cu
    write main/main.cpp 'int work(int, char **);' 'int main(int argc, char **argv) { return work(argc, argv); }'
    project 'TEMPLATE = subdirs' 'SUBDIRS = lib main' 'main.depends = lib'
    pro lib/lib.pro 'TEMPLATE = lib' 'TARGET = work' 'CONFIG += staticlib debug_and_release' 'DESTDIR = ../out' \
        'SOURCES = slow.cu' "$@"
    pro main/main.pro 'SOURCES = main.cpp' 'LIBS += -L../out -lwork'
    configure
    run -0 build -s cuda-profile
    check_profile lib/slow.cu "$BUILD/main/main.trace.json"
}
