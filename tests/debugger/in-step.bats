#!/usr/bin/env bats
# A debugger changes the order of a block's threads, and must change no result.
# shellcheck disable=SC2154,SC2030,SC2031

load helpers

setup() {
    enter_project
}

# Stops in each kernel, and there moves the focus to the last thread of the block.
prints_as_gpu_when_debugged() {
    build_program "$1" CONFIG+=debug "${@:2}" || return
    sed -n 's/.*__global__ void \(\w*\)(.*/tbreak \1/p' "$PROGRAMS/$1.cu" | sort -u >commands || return
    cat >>commands <<'END' || return
run >output
while $_isvoid($_exitcode)
    eval "cuda thread (%d,%d,%d)", blockDim.x - 1, blockDim.y - 1, blockDim.z - 1
    continue
end
END
    run -0 timeout 250 "$KIT/scripts/emulation-gdb" -nx -batch -x commands "$BUILD/$1" || return
    said 'Switching focus' 'exited normally' || return
    is_as_recorded "$PROGRAMS/$1" output
}

@test "barriers and warp functions give the GPU's results with their warps in step" {
    for name in barriers warps lanes; do
        BUILD=$BATS_TEST_TMPDIR/$name prints_as_gpu_when_debugged $name CONFIG+=cuda_emulation
    done
}

@test "the sanitizer finds nothing in them that way" {
    prints_as_gpu_when_debugged barriers CONFIG+=cuda_emulation_sanitize
}

@test "named barriers count each warp once, whichever lane goes first" {
    build_kernel CONFIG+=debug <<'END'
#include <cstdio>
__global__ void k() {
    __shared__ int box[32];
    if (threadIdx.x < 32) {
        box[threadIdx.x] = threadIdx.x;
        asm volatile("bar.arrive 1, 64;");
    } else {
        asm volatile("bar.sync 1, 64;");
        if (threadIdx.x == 63) printf("got %d\n", box[7]);
    }
}
int main() { k<<<1, 64>>>(); return cudaDeviceSynchronize(); }
END
    APP=$BUILD/app debug 'break k' run 'cuda thread 63' continue
    said 'got 7' 'exited normally'
}
