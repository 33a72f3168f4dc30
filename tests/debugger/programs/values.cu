#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>

struct Node
{
    Node *next;
    int number;
};

extern __shared__ double everywhere[];

namespace shapes {

template<class T>
__global__ void show(T *huge, const size_t count, Node *list, void *untyped)
{
    extern __shared__ short dynamic[];
    __shared__ int fixed[8];
    const __half half = __float2half(1.5f);
    const __half2 halves = __floats2half2_rn(0.25f, -2);
    const __nv_bfloat16 brain = __float2bfloat16(3);
    const __nv_fp8_e4m3 tiny(-0.875f);
    const float4 floats = make_float4(1, 2, 0.1f, 4);
    const uchar4 pixel = make_uchar4(1, 2, 65, 255);
    T *tail = huge + count - 2, *past = huge + count, *wild = (T *)0x1234, *null = nullptr;
    int *inside = fixed + 5;
    tail[1] = inside[0] = inside[1] = inside[2] = 7;
    int own = 100 + threadIdx.x; // kernel
    own *= 2;
    dynamic[0] = own;
    // A GPU keeps a variable only for as long as it is needed.
    tail[0] = float(half) + float(halves.x) + float(halves.y) + float(brain) + float(tiny)
            + floats.x + floats.y + floats.z + floats.w + pixel.z + inside[0] + own;
}

} // namespace shapes

int main()
{
    float *huge = nullptr, *freed = nullptr;
    Node *list = nullptr;
    cudaMalloc(&huge, 1 << 30);
    cudaMallocManaged(&list, 300 * sizeof(Node));
    for (int i = 0; i < 300; ++i)
        list[i] = { list, i };
    thrust::host_vector<int> onHost(3, 5);
    onHost[1] = 6;
    thrust::device_vector<int> onDevice = onHost, empty;
    thrust::device_ptr<int> second = onDevice.data() + 1;
    cudaMalloc(&freed, 64);
    cudaFree(freed);
    const dim3 grid(2, 3);
    shapes::show<<<grid, 32, 24>>>(huge, 1 << 28, list, huge); // host
    return cudaDeviceSynchronize();
}
