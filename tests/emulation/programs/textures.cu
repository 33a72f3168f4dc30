// Texture objects: resources, address modes, filters, layers, cubes and mipmaps.

#include "show.h"

#include <cuda_fp16.h>

#include <vector>

template<class T, class Lookup>
__global__ void look(T *out, Lookup lookup)
{
    out[threadIdx.x] = lookup(int(threadIdx.x));
}

template<class Lookup>
static void showReals(const char *label, int count, Lookup lookup)
{
    const Results<float> results(count);
    look<float><<<1, count>>>(results, lookup);
    results.show(label, " %.6g");
}

template<class T>
static void fill(cudaArray_t array, std::vector<T> values)
{
    cudaMemcpy3DParms copy = {};
    cudaArrayGetInfo(nullptr, &copy.extent, nullptr, array);
    copy.extent.height += !copy.extent.height;
    copy.extent.depth += !copy.extent.depth;
    copy.srcPtr = { values.data(), copy.extent.width * sizeof(T), copy.extent.width,
                    copy.extent.height };
    copy.dstArray = array;
    copy.kind = cudaMemcpyHostToDevice;
    cudaMemcpy3D(&copy);
}

template<class T>
static cudaResourceDesc arrayOf(cudaExtent extent, const std::vector<T> &values, unsigned flags = 0,
                                cudaChannelFormatDesc format = cudaCreateChannelDesc<T>())
{
    cudaResourceDesc resource = {};
    cudaMalloc3DArray(&resource.res.array.array, &format, extent, flags);
    fill(resource.res.array.array, values);
    return resource;
}

static std::vector<float> squares(int count)
{
    std::vector<float> values(count);
    for (int i = 0; i < count; ++i)
        values[i] = float((i + 1) * (i + 1));
    return values;
}

static cudaTextureDesc settingsOf(bool blends, bool isNormalized = false,
                                  int mode = cudaAddressModeClamp)
{
    cudaTextureDesc settings = {};
    settings.filterMode = cudaTextureFilterMode(blends);
    settings.normalizedCoords = isNormalized;
    for (cudaTextureAddressMode &each : settings.addressMode)
        each = cudaTextureAddressMode(mode);
    settings.borderColor[0] = -7;
    return settings;
}

static cudaTextureObject_t textureOf(const cudaResourceDesc &resource,
                                     const cudaTextureDesc &settings)
{
    cudaTextureObject_t texture = 0;
    cudaCreateTextureObject(&texture, &resource, &settings, nullptr);
    return texture;
}

static void showAddressing()
{
    const cudaResourceDesc row = arrayOf({ 5, 0, 0 }, squares(5));
    for (int i = 0; i < 16; ++i) {
        const bool isNormalized = i & 4;
        const auto t = textureOf(row, settingsOf(i & 8, isNormalized, i & 3));
        printf("filter %d, normalized %d, mode %d", i >> 3, isNormalized, i & 3);
        showReals("", 16, [=] __device__(int n) {
            return tex1D<float>(t, (n * 1.17f - 6.4f) / (isNormalized ? 5 : 1));
        });
        cudaDestroyTextureObject(t);
    }
    for (const int width : { 8192, 8193, 70000 }) {
        std::vector<float> stripes(width);
        for (int i = 0; i < width; ++i)
            stripes[i] = float(i % 2);
        const auto t = textureOf(arrayOf({ size_t(width), 0, 0 }, stripes), settingsOf(true, true));
        showReals("wide", 8, [=] __device__(int n) { return tex1D<float>(t, float(n) * 0.1237f); });
    }
    const auto t = textureOf(row, settingsOf(false, true));
    showReals("on the edges of texels", 6,
              [=] __device__(int n) { return tex1D<float>(t, n / 5.0f); });
}

static void showShapes(bool blends)
{
    auto t = textureOf(arrayOf({ 4, 3, 0 }, squares(12)), settingsOf(blends));
    showReals("2D", 12,
              [=] __device__(int n) { return tex2D<float>(t, n * 0.37f, 3.1f - n * 0.29f); });
    t = textureOf(arrayOf({ 3, 3, 3 }, squares(27)), settingsOf(blends));
    showReals("3D", 12, [=] __device__(int n) {
        return tex3D<float>(t, n * 0.27f, 3.1f - n * 0.23f, 0.4f + n * 0.19f);
    });
    t = textureOf(arrayOf({ 3, 0, 3 }, squares(9), cudaArrayLayered), settingsOf(blends));
    showReals("1D layers", 6,
              [=] __device__(int n) { return tex1DLayered<float>(t, 1.25f, n - 1); });
    t = textureOf(arrayOf({ 2, 2, 3 }, squares(12), cudaArrayLayered), settingsOf(blends));
    showReals("2D layers", 4,
              [=] __device__(int n) { return tex2DLayered<float>(t, 0.75f, 1.25f, n); });
    t = textureOf(arrayOf({ 2, 2, 12 }, squares(48), cudaArrayCubemap | cudaArrayLayered),
                  settingsOf(blends, true));
    showReals("cubes", 12, [=] __device__(int n) {
        float direction[] = { 0.25f, -0.5f, 0.75f };
        direction[n % 6 / 2] = n % 2 ? -1 : 1;
        return texCubemapLayered<float>(t, direction[0], direction[1], direction[2], n / 6);
    });

    showReals("edges of a cube", 6, [=] __device__(int n) {
        return texCubemapLayered<float>(t, n % 3 ? 1 : -0.9f, n % 2 ? 1 : 0.95f, n < 3 ? -1 : 0.1f,
                                        0);
    });
    t = textureOf(arrayOf({ 3, 0, 3 }, squares(9), cudaArrayLayered),
                  settingsOf(blends, false, cudaAddressModeBorder));
    showReals("layers with a border", 4,
              [=] __device__(int n) { return tex1DLayered<float>(t, n * 1.1f, n); });

    cudaResourceDesc mipmap = {};
    mipmap.resType = cudaResourceTypeMipmappedArray;
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaMallocMipmappedArray(&mipmap.res.mipmap.mipmap, &format, { 4, 4, 0 }, 3);
    for (int level = 0; level < 3; ++level) {
        cudaArray_t array = nullptr;
        cudaGetMipmappedArrayLevel(&array, mipmap.res.mipmap.mipmap, level);
        fill(array, squares(16 >> 2 * level));
    }
    cudaTextureDesc settings = settingsOf(false, true);
    settings.mipmapFilterMode = cudaTextureFilterMode(blends);
    settings.maxMipmapLevelClamp = 2;
    t = textureOf(mipmap, settings);
    showReals("levels", 12,
              [=] __device__(int n) { return tex2DLod<float>(t, 0.9f, 0.6f, n * 0.25f - 0.25f); });
    SHOW(cudaFreeMipmappedArray(mipmap.res.mipmap.mipmap));
}

static void showFormats()
{
    cudaTextureDesc scaled = settingsOf(false);
    scaled.readMode = cudaReadModeNormalizedFloat;
    const cudaResourceDesc pixels =
            arrayOf<uchar4>({ 2, 0, 0 }, { { 0, 1, 128, 255 }, { 9, 8, 7, 6 } });
    auto t = textureOf(pixels, settingsOf(false));
    showReals("uchar4", 2, [=] __device__(int n) { return tex1D<uchar4>(t, n).z; });
    t = textureOf(pixels, scaled);
    showReals("scaled uchar4", 2, [=] __device__(int n) { return tex1D<float4>(t, n).z; });
    t = textureOf(arrayOf<short>({ 3, 0, 0 }, { -32768, -5, 32767 }), scaled);
    showReals("scaled short", 3, [=] __device__(int n) { return tex1D<float>(t, n); });
    t = textureOf(arrayOf<__half>({ 3, 0, 0 }, { 1.5f, -6e-6f, 65504.0f }, 0,
                                  cudaCreateChannelDescHalf()),
                  settingsOf(false));
    showReals("half", 3, [=] __device__(int n) { return tex1D<float>(t, n); });
    showReals("missing channels", 2, [=] __device__(int n) {
        const float4 all = tex1D<float4>(t, 0);
        return n ? all.w : all.y;
    });
    t = textureOf(arrayOf({ 3, 3, 0 }, squares(9), cudaArrayTextureGather), settingsOf(false));
    showReals("gather", 4, [=] __device__(int n) {
        const float4 all = tex2Dgather<float4>(t, 1.7f, 1.2f);
        return (&all.x)[n];
    });
    scaled.filterMode = cudaFilterModeLinear;
    t = textureOf(pixels, scaled);
    showReals("blended uchar4", 8,
              [=] __device__(int n) { return tex1D<float4>(t, 0.5f + n * 0.13f).w; });

    const cudaTextureDesc blending = settingsOf(true);
    const cudaResourceDesc ints = arrayOf<int>({ 1, 0, 0 }, { 1 });
    const cudaResourceDesc reals = arrayOf<float>({ 1, 0, 0 }, { 1 });
    SHOW(cudaCreateTextureObject(&t, &ints, &blending, nullptr));
    SHOW(cudaCreateTextureObject(&t, &ints, &scaled, nullptr));
    SHOW(cudaCreateTextureObject(&t, &reals, &scaled, nullptr));
}

static void showMemory()
{
    float *memory = nullptr;
    cudaMalloc(&memory, 24 * sizeof(float));
    cudaMemcpy(memory, squares(24).data(), 24 * sizeof(float), cudaMemcpyHostToDevice);
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypeLinear;
    resource.res.linear = { memory, cudaCreateChannelDesc<float2>(), 3 * sizeof(float2) };
    const cudaTextureDesc settings = settingsOf(false);
    auto t = textureOf(resource, settings);
    showReals("fetch", 5, [=] __device__(int n) { return tex1Dfetch<float2>(t, n - 1).y; });
    resource.resType = cudaResourceTypePitch2D;
    resource.res.pitch2D = { memory, cudaCreateChannelDesc<float>(), 3, 3, 32 };
    t = textureOf(resource, settings);
    showReals("pitched", 5, [=] __device__(int n) { return tex2D<float>(t, n, n); });
    resource.res.pitch2D.pitchInBytes = 20;
    SHOW(cudaCreateTextureObject(&t, &resource, &settings, nullptr));
    resource.res.pitch2D = { memory + 1, cudaCreateChannelDesc<float>(), 3, 2, 32 };
    SHOW(cudaCreateTextureObject(&t, &resource, &settings, nullptr));
}

int main()
{
    showAddressing();
    showShapes(false);
    showShapes(true);
    showFormats();
    showMemory();
}
