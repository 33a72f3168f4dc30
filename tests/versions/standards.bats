# CUDA sources as C++20 and later.

load ../emulation/helpers

setup() {
    enter_project
}

@test "kernels with concepts and requires clauses run emulated as C++20 and C++23" {
    cp "$BATS_TEST_DIRNAME/standards/cxx20.cu" .
    emulated 'SOURCES = cxx20.cu'
    builds_and_prints '-11 -13 -15 -17, 3 1' CONFIG+=c++2a
    QMAKE=qmake6 builds_and_prints '-11 -13 -15 -17, 3 1' CONFIG+=c++2b
    contains "$(makefile_value CXXFLAGS)" -std=gnu++2b
}

@test "bfloat16 is emulated beside the intrinsics that Qt's headers include" {
    value_program 'int(__bfloat162float(__float2bfloat16(7)))' '#include <immintrin.h>' '#include <cuda_bf16.h>'
    emulated 'SOURCES = main.cpp k.cu'
    builds_and_prints 7
}
