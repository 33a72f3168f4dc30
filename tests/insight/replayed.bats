#!/usr/bin/env bats
# make cuda-sanitize and cuda-profile with no GPU. qmake, make, nvcc and nvdisasm are real. The
# driver, compute-sanitizer and ncu are stand-ins that replay captured/, which "record" took on an H200.
# shellcheck disable=SC2154

load helpers
load runs

setup_file() {
    cc -shared -fPIC "$INSIGHT/stand-ins/driver.c" -o "$BATS_FILE_TMPDIR/libcuda.so.1"
}

setup() {
    "$TOOLKIT/bin/nvcc" --version | grep -q 'release 13\.0,' || skip "the captured offsets are those of CUDA 13.0"
    enter_shared_tree
    use_nvdisasm
    export SOURCE PATH=$INSIGHT/stand-ins:$PATH LD_LIBRARY_PATH=$BATS_FILE_TMPDIR REPLAYED_TRACE=$INSIGHT/captured/slow.trace
}

needs_cupti() {
    [ -f "$TOOLKIT/include/cupti.h" ] || [ -d "$TOOLKIT/extras/CUPTI" ] || skip "the toolkit has no CUPTI"
}

@test "findings get their lines in a plain release build, and the status is passed on" {
    check_release_findings 'CUDA_ARCH = 80 90'
    run -2 build -s cuda-sanitize TOOL=valgrind
    contains "$output" "TOOL= takes memcheck, racecheck, initcheck or synccheck, not 'valgrind'"
}

@test "findings keep their lines, and an intrinsic's is its caller's" {
    check_findings_with_lines 'CUDA_ARCH = 90'
}

@test "in a debug build, the compiler's own functions get no blame" {
    use_program faulty 'CUDA_ARCH = 90' 'CONFIG += debug'
    run -2 build -s cuda-sanitize ARGS=atomic
    has_message faulty.cu '// atomic' 'error: Invalid __global__ atomic*'
}

@test "code that the driver compiled gets its kernel's line, and that is said" {
    use_program faulty 'CUDA_ARCH = 80'
    run -2 build -s cuda-sanitize ARGS=overrun
    has_message faulty.cu 'void overrun' 'error: Invalid __global__ write*'
    contains "$output" 'needs machine code for sm_90'
}

@test "a profile has times, costly accesses and a timeline" {
    needs_cupti
    check_profile_of_program 'CUDA_ARCH = 90'

    NCU_REFUSES=yes run -0 build -s cuda-profile
    contains "$output" '3 calls'
    contains "$output" 'were not measured: ncu: ERR_NVGPUCTRPERM'

    # Three launches of 1, 2 and 3 microseconds, a copy of 2, and then a crash.
    write cut.trace 'kernel 5000 6000 0 7 256 _Z7stridedPfPKfi' 'kernel 6000 8000 0 7 256 _Z7stridedPfPKfi' \
        'kernel 9000 12000 0 8 256 _Z7stridedPfPKfi' 'copy 1000 3000 0 7 100 copies on the device'
    REPLAYED_TRACE=$SOURCE/cut.trace run -0 build -s cuda-profile TOOL=cupti
    has_message slow.cu 'void strided' "note: *: 3 calls, 6.00 us (2.00 us each), 75.0% of the GPU's time"
    contains "$output" "copies on the device: 1 call, 2.00 us (100 bytes), 25.0% of the GPU's time"
    contains "$output" 'warning: The profile is incomplete'

    write refused.trace 'refused CUPTI_ERROR_NOT_SUPPORTED'
    REPLAYED_TRACE=$SOURCE/refused.trace run -2 build -s cuda-profile
    contains "$output" 'error: CUPTI could not trace the program: CUPTI_ERROR_NOT_SUPPORTED'
}

@test "a profile finds a library's kernels from the top of a subdirs build" {
    needs_cupti
    check_profile_of_library 'CUDA_ARCH = 90'
}
