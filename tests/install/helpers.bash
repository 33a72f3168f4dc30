load ../examples/helpers

# Each copy of qmake-cuda has to build its own emulator.
unset _CUDA_EMULATOR_ROOT

# A project that knows nothing of where qmake-cuda is. Its first line can be given.
new_project() {
    mkdir -p project
    printf '%s\n' "${1-CONFIG += cuda}" 'CONFIG -= qt' 'SOURCES += main.cu' >project/project.pro
    cat >project/main.cu <<'SOURCE'
#include <cuda_check.h>
__managed__ int answer;
__global__ void kernel() { atomicAdd(&answer, 1); }
int main()
{
    kernel<<<6, 7>>>();
    CUDA_CHECK(cudaDeviceSynchronize());
    printf("%d\n", answer);
}
SOURCE
}

# builds_with_nvcc QMAKE [ARGUMENT]...
builds_with_nvcc() (
    cd "$(mktemp -d "$PWD/build.XXXX")" && "$@" ../project && make &&
        readelf --sections project | grep -F .nv_fatbin
)

# runs_emulated QMAKE [ARGUMENT]...
runs_emulated() (
    cd "$(mktemp -d "$PWD/build.XXXX")" && "$@" ../project && make && [ "$(./project)" = 42 ]
)
