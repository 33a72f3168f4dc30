// cuRAND's generators in kernels.

#include "show.h"

// For clang-tidy, whose threadIdx is not the one that cuRAND declares for the host.
#ifdef __CUDA__
#  define __CUDA_ARCH__ 750
#endif
#include <curand_kernel.h>

template<class State>
__global__ void draw(unsigned *whole, float *real)
{
    State state;
    curand_init(1234, threadIdx.x, 5, &state);
    whole[threadIdx.x] = curand(&state);
    whole[threadIdx.x + 2] = curand_poisson(&state, threadIdx.x ? 7.5 : 900);
    real[threadIdx.x] = curand_uniform(&state);
    real[threadIdx.x + 2] = curand_normal(&state);
    real[threadIdx.x + 4] = float(curand_log_normal_double(&state, 0, 1));
}

template<class State>
static void show(const char *label)
{
    const Results<unsigned> whole(4);
    const Results<float> real(6);
    draw<State><<<1, 2>>>(whole, real);
    whole.show(label, " %u");
    real.show(label, " %.4f");
}

int main()
{
    show<curandState>("XORWOW");
    show<curandStatePhilox4_32_10_t>("Philox");
    show<curandStateMRG32k3a>("MRG32k3a");
}
