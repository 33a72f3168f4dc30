# Writes one project for qmake, CMake and Meson alike, and drives each of them.

write_small_source() {
    cat <<CUDA
#include "common.cuh"
__global__ void kernel$1(float *x, int n)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        x[i] = scale(x[i], $1);
}
void launch$1(float *x, int n) { kernel$1<<<(n + 255) / 256, 256>>>(x, n); }
CUDA
}

write_thrust_source() {
    cat <<CUDA
#include <thrust/device_vector.h>
#include <thrust/sort.h>
__global__ void scramble$1(int *keys) { keys[threadIdx.x] *= 1001; }
void sort$1(thrust::device_vector<int> &keys)
{
    scramble$1<<<1, 32>>>(keys.data().get());
    thrust::sort(keys.begin(), keys.end());
}
CUDA
}

# new_project small|thrust COUNT ARCHITECTURES [Debug]: makes it the current one, in $PROJECT.
# The architectures are in CMake's spelling, with spaces between them.
new_project() {
    local number sources=(main.cpp) flags
    BUILD_TYPE=${4:-Release}
    PROJECT=$(mktemp -d "$WORK/project.XXXX")
    mkdir "$PROJECT/source"
    cd "$PROJECT/source" || return
    echo 'int main() {}' >main.cpp
    echo '__device__ inline float scale(float x, int by) { return x * by; }' >common.cuh
    for number in $(seq "$2"); do
        "write_$1_source" "$number" >"k$number.cu"
        sources+=("k$number.cu")
    done

    cat >app.pro <<QMAKE
CONFIG -= qt
CONFIG += ${BUILD_TYPE,} c++17
include("$KIT_ROOT/cuda.pri")
QMAKE_CXXFLAGS_RELEASE = -O3 -DNDEBUG
CUDA_ARCH = $3
SOURCES = ${sources[*]}
QMAKE

    cat >CMakeLists.txt <<CMAKE
cmake_minimum_required(VERSION 3.25)
set(CMAKE_CUDA_ARCHITECTURES $3)
set(CMAKE_CUDA_STANDARD 17)
project(app LANGUAGES CXX CUDA)
set(CMAKE_CUDA_FLAGS_DEBUG "-g -G")
add_executable(app ${sources[*]})
CMAKE

    flags="'-arch=all-major'"
    [ "$3" = all-major ] || flags=$(sed -E "s/([0-9]+) ?/'-gencode=arch=compute_\1,code=[sm_\1,compute_\1]', /g" <<<"$3")
    cat >meson.build <<MESON
project('app', 'cpp', 'cuda', default_options: ['cuda_std=c++17', 'b_ndebug=true'])
executable('app', $(printf "'%s', " "${sources[@]}") cuda_args: [$flags])
MESON
    # Unless it is given the compilers, Meson uses any cache that is installed.
    printf '%s\n' '[binaries]' "cpp = 'g++'" "cuda = 'nvcc'" >compilers.ini
}

remove() {
    rm -rf "${PROJECT:?}/$1"
}

configure() {
    mkdir -p "$PROJECT/$1" || return
    cd "$PROJECT/$1" || return
    case $1 in
    cmake+ninja) cmake -G Ninja "-DCMAKE_BUILD_TYPE=$BUILD_TYPE" ../source ;;
    cmake+ninja+threads) cmake -G Ninja "-DCMAKE_BUILD_TYPE=$BUILD_TYPE" '-DCMAKE_CUDA_FLAGS=--threads 0' ../source ;;
    meson) meson setup --buildtype=release --native-file ../source/compilers.ini . ../source ;;
    kit-not-staged) "$QMAKE" CONFIG+=cuda_no_staging ../source ;;
    kit-*-cache) "$QMAKE" CONFIG+=ccache ../source ;;
    kit*) "$QMAKE" ../source ;;
    esac
}

# Ninja's default is a job for each core and two more; make gets the same.
build() {
    case $1 in
    kit*) make -C "$PROJECT/$1" -j "$JOBS" ;;
    *) ninja -C "$PROJECT/$1" -j "$JOBS" ;;
    esac
}

# cuda-tool goes too, so that each clean build pays for it.
clean() {
    [ -d "$PROJECT/$1" ] || configure "$1"
    case $1 in
    kit*) make -C "$PROJECT/$1" clean && rm -f "$PROJECT/$1"/{.qmake.cuda-tool-*,.qmake.cuda/cuda-tool-*} ;;
    *) ninja -C "$PROJECT/$1" clean ;;
    esac
}

# Runs qmake or CMake again in a finished build.
reconfigure() {
    [ -e "$PROJECT/$1/app" ] || { configure "$1" && build "$1"; } || return
    case $1 in
    meson) meson setup --reconfigure "$PROJECT/$1" "$PROJECT/source" ;;
    *) configure "$1" ;;
    esac
}

# Gives the kernel of the first Thrust file a factor that it has not had before.
edit_kernel() {
    [ -e "$PROJECT/$1/app" ] || { configure "$1" && build "$1"; } || return
    local file=$PROJECT/source/k1.cu factor
    factor=$(sed -n 's/.* \*= \([0-9]*\);.*/\1/p' "$file")
    sed -i "s/ \*= $factor;/ *= $((factor + 2));/" "$file"
}
