// CUDA arrays, copies to and from them, and surface objects.

#include "show.h"

__global__ void change(cudaSurfaceObject_t flat, cudaSurfaceObject_t layers, int *out)
{
    out[0] = surf2Dread<int>(flat, 4, 1);
    out[1] = surf2Dread<int>(flat, 400, -3, cudaBoundaryModeClamp);
    out[2] = surf2Dread<int>(flat, 16, 0, cudaBoundaryModeZero);
    out[3] = surf2Dread<int2>(flat, 8, 2).y;
    out[4] = surf2Dread<unsigned char>(flat, 12, 1);
    surf2Dwrite(-1, flat, 0, 0);
    surf2Dwrite(-2, flat, 0, 3, cudaBoundaryModeZero);
    surf2Dwrite(-3, flat, 4, 9, cudaBoundaryModeClamp);
    surf1DLayeredwrite(77, layers, 4, 2);
}

__global__ void overrun(cudaSurfaceObject_t flat)
{
    surf2Dwrite(0, flat, 0, 3);
}

static cudaSurfaceObject_t surfaceOf(cudaArray_t array)
{
    cudaResourceDesc resource = {};
    cudaSurfaceObject_t surface = 0;
    resource.res.array.array = array;
    SHOW(cudaCreateSurfaceObject(&surface, &resource));
    return surface;
}

static void showArray(const char *label, cudaArray_t array)
{
    const Results<int> results(12);
    cudaMemcpy2DFromArray(results, 16, array, 0, 0, 16, 3, cudaMemcpyDefault);
    results.show(label);
}

int main()
{
    const int values[] = { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12 };
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<int>();
    const cudaChannelFormatDesc threeChannels = { 8, 8, 8, 0, cudaChannelFormatKindSigned };
    cudaArray_t flat = nullptr;
    cudaArray_t other = nullptr;
    cudaArray_t layers = nullptr;
    SHOW(cudaMallocArray(&flat, &threeChannels, 4, 3));
    SHOW(cudaMallocArray(&flat, &format, 0, 3));
    SHOW(cudaMallocArray(&flat, &format, 1 << 20, 3));
    SHOW(cudaMalloc3DArray(&flat, &format, { 4, 4, 5 }, cudaArrayCubemap));
    SHOW(cudaMallocArray(&flat, &format, 4, 3, cudaArraySurfaceLoadStore));
    SHOW(cudaMallocArray(&other, &format, 4, 3));
    SHOW(cudaMalloc3DArray(&layers, &format, { 2, 0, 3 },
                           cudaArrayLayered | cudaArraySurfaceLoadStore));
    SHOW(cudaMemcpy2DToArray(flat, 0, 0, values, 16, 16, 3, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy2DToArray(flat, 4, 0, values, 16, 16, 3, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy2DToArray(flat, 0, 0, values, 16, 16, 3, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpy2DArrayToArray(other, 0, 0, flat, 0, 0, 16, 3));
    SHOW(cudaMemcpy2DToArrayAsync(other, 8, 1, values, 12, 8, 2, cudaMemcpyHostToDevice));
    showArray("copied", other);

    const cudaSurfaceObject_t surface = surfaceOf(flat);
    const Results<int> results(6);
    change<<<1, 1>>>(surface, surfaceOf(layers), results);
    cudaMemcpy3DParms copy = {};
    copy.srcArray = layers;
    copy.srcPos = { 1, 0, 2 };
    copy.dstPtr = { results + 5, 4, 1, 1 };
    copy.extent = { 1, 1, 1 };
    copy.kind = cudaMemcpyDefault;
    SHOW(cudaMemcpy3D(&copy));
    results.show("read");
    showArray("written", flat);
    SHOW(cudaDestroySurfaceObject(surfaceOf(other)));
    SHOW(cudaFreeArray(other));

    overrun<<<1, 1>>>(surface);
    SHOW(cudaDeviceSynchronize());
}
