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

# The kernel and the host code each have a number for edit() to change.
write_edited_part() {
    cat <<CUDA
#include <cstdio>
#define CUDA_CHECK(call) ((call) == cudaSuccess || std::printf("%s:%d\\n", __FILE__, __LINE__))
__global__ void scramble$1(int *keys)
{
    keys[threadIdx.x] *= 1001;
}
int scramble_keys$1(int *keys)
{
    scramble$1<<<1, 32>>>(keys);
    return CUDA_CHECK(cudaGetLastError()) + 1001;
}
CUDA
}

write_plain_source() {
    write_edited_part "$1"
}

write_thrust_source() {
    printf '#include <thrust/%s.h>\n' device_vector sort
    write_edited_part "$1"
    cat <<CUDA
void sort$1(thrust::device_vector<int> &keys)
{
    scramble_keys$1(keys.data().get());
    thrust::sort(keys.begin(), keys.end());
}
CUDA
}

write_qt_source() {
    printf '#include <%s>\n' QDebug QElapsedTimer QFile QVector
    write_edited_part "$1"
    cat <<CUDA
void report$1(int *keys)
{
    QElapsedTimer timer;
    timer.start();
    qDebug() << scramble_keys$1(keys) << timer.elapsed();
}
CUDA
}

# new_project small|plain|thrust|qt COUNT ARCHITECTURES [Debug]: makes it the current one, in $PROJECT.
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
QT = core
CONFIG $([ "$1" = qt ] && echo '+=' || echo '-=') qt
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
    [ "$1" != qt ] || cat >>CMakeLists.txt <<CMAKE
target_compile_options(app PRIVATE \$<\$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-fPIC>)
target_include_directories(app SYSTEM PRIVATE $("$QMAKE" -query QT_INSTALL_HEADERS | sed 's|.*|"&" "&/QtCore"|'))
target_link_libraries(app "$("$QMAKE" -query QT_INSTALL_LIBS)/libQt$("$QMAKE" -query QT_VERSION | cut -c1)Core.so")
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
    kit*) "$QMAKE" ../source ${MODE:+"CONFIG+=$MODE"} ;;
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

# edit kernel|line|host: changes the first source to what it has not been before.
edit() {
    local file=$PROJECT/source/k1.cu number
    number=$(($(grep -o '[0-9]\{4\}' "$file" | sort -n | tail -n 1) + 2)) || return
    case $1 in
    kernel) sed -i "s/ \*= [0-9]*;/ *= $number;/" "$file" ;;
    line) sed -i "s/^.* \*= .*/&\n    keys[threadIdx.x] ^= $number;/" "$file" ;;
    host) sed -i "s/ + [0-9]*;/ + $number;/" "$file" ;;
    esac
}

# make does not wait for precompiled headers. A user's next edit comes later than that.
await_precompiled_headers() {
    local lock
    for lock in "$PROJECT/$1"/.qmake.cuda/precompiling-*.lock; do
        [ ! -e "$lock" ] || flock "$lock" true || return
    done
}

# prepare_edit CONTESTANT: makes an edit of the kind in $EDIT. For kit, it is not the first; kit-first-edit has the first
# after a clean build, and kit-clean has nothing cached.
prepare_edit() {
    if [ ! -e "$PROJECT/$1/app" ]; then
        configure "$1" && build "$1" || return
        [ "$1" != kit ] || { edit "$EDIT" && build kit && await_precompiled_headers kit; } || return
    fi
    case $1 in
    kit-clean) rm -f "$PROJECT/$1"/*.kept ;;
    kit-first-edit) rm -f "$PROJECT/$1"/{*.kept,*.cuda.o,.qmake.cuda/*.{h,gch}} && build "$1" ;;
    esac || return
    await_precompiled_headers kit && await_precompiled_headers kit-first-edit && edit "$EDIT"
}

# Starts a cuda_live program, which prints a line for each new result, as a coprocess.
start_live_program() {
    cat >"$PROJECT/source/main.cpp" <<'CPP' || return
#include <cuda_runtime.h>
#include <cstdio>
#include <unistd.h>
int scramble_keys1(int *keys);
int main()
{
    int *keys, last = 0;
    for (cudaMalloc(&keys, 32 * sizeof(int));; usleep(2000)) {
        int key = 1;
        cudaMemcpy(keys, &key, sizeof key, cudaMemcpyHostToDevice);
        scramble_keys1(keys);
        if (cudaMemcpy(&key, keys, sizeof key, cudaMemcpyDeviceToHost))
            return 1;
        if (key != last)
            std::printf("%d\n", last = key), std::fflush(stdout);
    }
}
CPP
    configure kit && build kit || return
    coproc LIVE { exec "$PROJECT/kit/app" 2>/dev/null; } || return
    read -r -t 60 -u "${LIVE[0]}"
}

# The result may come before make has ended.
prepare_save() {
    [ -z "${MAKING-}" ] || wait "$MAKING" || return
    await_precompiled_headers kit
}

save_to_result() {
    edit line || return
    build kit &
    MAKING=$!
    read -r -t 60 -u "${LIVE[0]}"
}
