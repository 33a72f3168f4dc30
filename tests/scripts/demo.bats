#!/usr/bin/env bats
# scripts/demo on a machine with no toolkit and no GPU.

load ../examples/helpers
load ../../scripts/lib/setup

demo_with_the_toolkit_hidden() {
    local folder
    unset CUDA_PATH _CUDA_EMULATOR_ROOT
    for folder in /usr/local /opt; do
        mount -t tmpfs tmpfs $folder
    done
    rm -f /usr/bin/nvcc
    CUDA_VISIBLE_DEVICES='' PATH=/usr/sbin:/usr/bin:/sbin:/bin JOBS=1 \
        'my clone/scripts/demo' --count 1000 --output keys
}

@test "demo builds with NVIDIA's wheels, and sorts emulated" {
    [[ $KIT$BATS_TEST_TMPDIR != @(/usr/local|/opt)/* ]] || skip "the checkout would be hidden too"
    enter_project
    copy_checkout 'my clone'
    cuda_wheels
    ln -s "$KIT/.deps" 'my clone/.deps'
    isolated demo_with_the_toolkit_hidden >report

    grep '^Device .*emulated' report
    grep -F "/.deps/cuda-$CUDA_WHEELS_VERSION/" 'my clone'/build/demo-*/emulated/Makefile
    [ "$(print_keys keys | wc -l)" -eq 1000 ]
    print_keys keys | sort -nc
}
