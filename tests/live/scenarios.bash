# What a reload must do, on a GPU and emulated alike. Each takes qmake's arguments.
# shellcheck disable=SC2016,SC2154

load "${BASH_SOURCE[0]%/*}/helpers"

every_kind_of_kernel_and_launch() {
    live_project 'SOURCES += kinds.cu namesake.cu' && build_and_start "$@" || return
    prints "$(echo {1000..1011}) 7" frame || return
    reloads 's/1000\(.*\)/2000\1\n/' kinds.cu helper.cuh && prints "$(echo {2000..2011}) 7" frame || return
    reloads s/7/8/ namesake.cu && prints "$(echo {2000..2011}) 8" frame
}

state_is_kept() {
    live_project 'SOURCES += state.cu' && build_and_start "$@" || return
    prints '1000 1 1 2 1 2 2 1 50 1001 1003 1004 165 0' frame || return
    reloads 's/1000/2000/; s|// added|static int added = 20, *volatile where = \&counter; out[13] = ++added + *where;|' state.cu || return
    prints '2000 2 2 4 2 6 3 2 51 2001 2003 2004 165 23' frame || return
    reloads 's/2000/3000/; s/edited = 50/edited = 70/; s/"A"/"B"/' state.cu || return
    prints '3000 3 3 6 3 10 4 3 70 3001 3003 3004 166 25' frame || return
    reloads 's/3000/4000/; s/"B"/"C"/' state.cu || return
    prints '4000 4 4 8 4 14 5 4 71 4001 4003 4004 166 27' frame
}

graphs_take_the_new_kernels() {
    live_project 'SOURCES += graphs.cu' && build_and_start "$@" && prints "$(echo {1000..1005})" frame || return
    reloads s/1000/2000/ graphs.cu && prints "$(echo {2000..2005})" frame || return
    reloads s/2000/3000/ graphs.cu && prints "$(echo {3000..3005})" frame
}

thrust_functors_and_lambdas() {
    write k.cu '#include "frame.h"' '#include <thrust/execution_policy.h>' '#include <thrust/transform.h>' \
        'struct Add { __host__ __device__ int operator()(int x) const { return x + 1000; } };' \
        'std::vector<int> frame() {' '    static int *out = zeroed(2);' \
        '    thrust::transform(thrust::device, out, out + 1, out, Add());' \
        '    thrust::for_each(thrust::device, out + 1, out + 2, [] __device__(int &x) { x += 1000; });' \
        '    return fetched(out, 2);' '}' || return
    live_project 'SOURCES += k.cu' && build_and_start "$@" && prints '1000 1000' frame || return
    reloads s/1000/2000/ k.cu && prints '3000 3000' frame
}

# The program has a kernel, a shared library has one, and a static library has a function and a
# variable that the program's kernel uses. All three include helper.cuh.
libraries_change_at_once() {
    local common="CONFIG += cuda_live c++17 ${MODE-}"
    cp "$LIVE_PROGRAMS"/* . || return
    write shared/s.cu '#include "../frame.h"' '#include "../helper.cuh"' \
        '__global__ void in_library(int *out) { static int calls; *out = from_header() + ++calls; }' \
        'void launch(int *out) { in_library<<<1, 1>>>(out); }' || return
    write static/a.cu '#include "../helper.cuh"' '__device__ int total;' \
        '__device__ int in_archive() { total += from_header(); return 5; }' || return
    write program/k.cu '#include "../frame.h"' '#include "../helper.cuh"' 'void launch(int *out);' \
        'extern __device__ int total;' '__device__ int in_archive();' '__device__ int (*call)() = in_archive;' \
        '__global__ void kernel(int *out) { out[0] = from_header() + call(); out[1] = total; }' \
        'std::vector<int> frame() { static int *out = zeroed(3); kernel<<<1, 1>>>(out); launch(out + 2); return fetched(out, 3); }' || return
    pro shared/shared.pro "$common" 'TEMPLATE = lib' 'SOURCES = s.cu' &&
        pro static/static.pro "$common cuda_rdc staticlib" 'TEMPLATE = lib' 'SOURCES = a.cu' &&
        pro program/program.pro "$common cuda_rdc" 'TARGET = ../app' 'SOURCES = ../main.cpp k.cu' \
            'LIBS += -L../shared -lshared -L../static -lstatic' 'QMAKE_RPATHDIR += $$OUT_PWD/../shared' &&
        project 'TEMPLATE = subdirs' 'CONFIG += ordered' 'SUBDIRS = shared static program' || return
    build_and_start "$@" && prints '1005 1000 1001' frame || return

    edit s/1000/2000/ helper.cuh && build sub-static && prints '1005 2000 1002' frame || return
    build && await_reload && prints '2005 4000 2003' frame || return
    reloads 's/return 5/return 6/' static/a.cu && prints '2006 6000 2004' frame
}

launches_go_on_in_many_threads() {
    write k.cu '#include "frame.h"' '#include <atomic>' '#include <thread>' '__device__ unsigned launches;' \
        '__global__ void first(int *out) { *out = 1000; atomicAdd(&launches, 1); }' \
        '__global__ void second(int *out) { out[1] = 1000; }' \
        'static std::atomic<unsigned> made; static std::atomic<int> backwards; static std::atomic<bool> stops;' \
        'static void work() {' '    int *out = zeroed(2), seen[2]; cudaStream_t stream; CHECK(cudaStreamCreate(&stream));' \
        '    for (; !stops; ++made) {' '        first<<<1, 1, 0, stream>>>(out); second<<<1, 1, 0, stream>>>(out);' \
        '        CHECK(cudaMemcpyAsync(seen, out, sizeof seen, cudaMemcpyDeviceToHost, stream));' \
        '        CHECK(cudaStreamSynchronize(stream)); backwards += seen[1] < seen[0];' \
        '        std::this_thread::sleep_for(std::chrono::milliseconds(1));' '    }' '}' \
        'std::vector<int> frame() {' '    static std::vector<std::thread> threads; static int *out = zeroed(2);' \
        '    if (threads.empty()) { while (threads.size() < 4) threads.emplace_back(work); return { 0 }; }' \
        '    stops = true; for (auto &thread : threads) thread.join();' \
        '    unsigned counted; CHECK(cudaMemcpyFromSymbol(&counted, launches, sizeof counted)); second<<<1, 1>>>(out);' \
        '    return { fetched(out, 2)[1], int(counted - made), backwards };' '}' || return
    live_project 'SOURCES += k.cu' && build_and_start "$@" && prints 0 frame || return
    reloads s/1000/2000/ k.cu && reloads s/2000/3000/ k.cu && prints '3000 0 0' frame
}

address_space_in_megabytes() {
    awk '/^VmSize/ { print int($2 / 1024) }' "/proc/$RUNNING/status"
}

# Each version has 256 MB of its own.   1: how many reloads
old_code_is_unloaded() {
    local round before
    small_source '*out = 0 + large[threadIdx.x]++;' '__device__ char large[256 << 20];' || return
    live_project 'SOURCES += k.cu' && build_and_start "${@:2}" && prints 0 frame || return
    for ((round = 1; round <= $1; round++)); do
        reloads "s/out = [0-9]* +/out = ${round}000 +/" k.cu && prints $((round * 1001)) frame || return
        ((round != 3)) || before=$(address_space_in_megabytes)
    done
    (($(address_space_in_megabytes) < before + 300)) || fail "it grew from $before to $(address_space_in_megabytes) MB"
}

# The program launches nothing.
only_what_host_code_cannot_see() {
    local refused
    write shared.h '#define WIDTH 16' 'struct Step { int add, scale; };' || return
    write host.cpp '#include "shared.h"' 'int width() { return WIDTH; }' || return
    write k.cu '#include "frame.h"' '#include "shared.h"' \
        'constexpr float gain = 2;' \
        'constexpr int threads = 32; template <int N> struct Number { enum { value = N }; };' \
        '__host__ __device__ inline int both(int x) { return x * 3; }' \
        'struct Functor { __host__ __device__ int operator()(int x) const { return x * 5; } };' \
        '__device__ int one() { return 1; } __device__ __noinline__ int two() { return 2; } __host__ __device__ constexpr int eight() { return 8; }' \
        'template <class F> __global__ void apply(F f) { f(); }' \
        '__global__ void kernel(int *out, Step step, int (**call)()) {' \
        '    *out = step.add * gain + both(WIDTH) + Functor()(threads) + Number<eight()>::value; *call = one;' \
        '}' \
        'std::vector<int> frame() {' \
        '    int *out = zeroed(1), a = 1, b = both(2);' \
        '    apply<<<1, 1>>>([=] __device__ { *out = a - b; });' \
        '    kernel<<<1, threads>>>(out, Step{ 1, 2 }, nullptr);' \
        '    CHECK(cudaMemset(out, 0, 16));' \
        '    return fetched(out, 1);' '}' || return
    cp k.cu k.was || return
    cp shared.h shared.was || return
    live_project 'SOURCES += k.cu host.cpp' 'CUDA_ARCH = 80' || return
    build_and_start || return

    needs_restart shared.h:2 's/add, scale/scale, add/' shared.h || return
    needs_restart shared.h:1 's/scale, add/add, scale/; s/16/32/' shared.h || return
    cp shared.was shared.h || return
    for refused in '14 s/a - b/-b + a/' '9 s/(\*\*call)())/(**call)(), int = 0)/' '5 s/x \* 3/x * 4/' '4 s/= 32/= 64/' \
        '7 s/= one;/= *out ? one : two;/' '17 s/^}$/\n}/; s/0, 16/0, 17/'; do
        cp k.was k.cu || return
        needs_restart "k.cu:${refused%% *}" "${refused#* }" k.cu || return
    done

    cp k.was k.cu || return
    reloads 's/= 2;/= 3;/; s/x \* 5/x * 6/; s/a - b/a * b/; s/\*call = one;/&\n    out[1] = added();/
        s/return 8/return 9/; s/^template/__device__ int added();\n__device__ int added() { return ::std::size_t(7); }\n&/
        s/^struct Functor/__host__ __device__ inline std::size_t widened(int x) { return x; }\n&/' k.cu || return
    contains "$(<"$SAID")" 'Reloaded k.cu'
}
