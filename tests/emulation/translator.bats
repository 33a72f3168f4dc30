#!/usr/bin/env bats
# The translator on hostile text. Its properties are tested in tests/unit/translator.

load helpers

setup() {
    enter_project
}

@test "a short seeded run of the fuzzer finds nothing" {
    local fuzzer=$KIT/tests/emulation/fuzzer
    mkdir corpus
    cp "$PROGRAMS"/{launches,barriers,symbols,architecture}.cu corpus
    "$QMAKE" -spec linux-clang "$fuzzer"
    make -s
    run -0 ./fuzzer -seed=1 -runs=4000 -max_len=1000 -dict="$fuzzer/cuda.dict" corpus
    contains "$output" 'Done 4000 runs'
}

build_translator() {
    build_kernel <<<'int main() {}'
    translator=$(eval "echo $(makefile_value CUDA_EMULATOR)")/translator
}

# instructions <TEXT: the translator's work on the text
instructions() {
    cat >text || return
    valgrind --tool=callgrind --callgrind-out-file=/dev/null "$translator" --device=symbols text 2>&1 >/dev/null |
        sed -n 's/.*Collected : //p'
}

# repeated COUNT HEAD PIECE TAIL: a text with that many pieces, in which @ is each one's number
repeated() {
    echo "$2" && seq "$1" | awk -v piece="$3" '{ line = piece; gsub(/@/, $0, line); print line }' && echo "$4"
}

@test "the work is linear in the text, however that is shaped" {
    local head piece tail small large
    build_translator
    while IFS='|' read -r head piece tail; do
        small=$(repeated 500 "$head" "$piece" "$tail" | instructions)
        large=$(repeated 4000 "$head" "$piece" "$tail" | instructions)
        [ "$large" -lt $((10 * small)) ] || fail "'$piece' took $small instructions, and 8 times as much $large"
    done <<'END'
|namespace a { __global__ void k(int) { __shared__ int s; }|
|struct a { __device__ int x, y;|
void f() {|a::b<c>(d).k<<<1, 1>>>()|; }
void f() {|k<<<(|}
void f() {|[] __device__ (|}
__global__ void k(|int a, b<c|) {}
__global__ void k() {|while (a < __shared__|}
__global__ void k() {|for (volatile std::printf(|}
__global__ void k() { __shared__ int|a[1],|z; }
|__attribute__((a)) const {}|
END
}
