#!/usr/bin/env bats
# What is not emulated is named in the first message that the user sees.

load helpers

setup() {
    enter_project
}

# first_message PART... <SOURCE: the build fails, and its first diagnostic has each part
first_message() {
    local part
    run ! build_kernel
    for part; do
        contains "$(grep -m 1 -E '(error|warning):|undefined' <<<"$output")" "$part" || return
    done
}

@test "texture lookups with gradients" {
    first_message "does not emulate texture lookups with gradients" <<'EOF'
__global__ void kernel(float *out, cudaTextureObject_t t) { *out = tex1DGrad<float>(t, 0, 0, 0); }
EOF
}

@test "an option that is not emulated fails when it is asked for" {
    build_kernel <<'EOF'
int main() {
    cudaArray_t array;
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<int>();
    return cudaMallocArray(&array, &format, 4, 4, cudaArraySparse) != cudaErrorNotSupported;
}
EOF
    run "$BUILD/app"
    [ "$status" -eq 0 ]
    contains "$output" "a sparse array"
}
