// Sweeps over the pitches, positions and kinds of copies and fills, and over the limits of arrays
// and textures. See showBriefly for the characters.

#include "probe.h"

#include <initializer_list>

using Sizes = std::initializer_list<size_t>;

static char host[1 << 16];
static char *device, *pinned;

static cudaArray_t makeArray(cudaExtent extent, int bits = 32, unsigned flags = 0)
{
    const cudaChannelFormatDesc format = { bits, 0, 0, 0, cudaChannelFormatKindUnsigned };
    cudaArray_t array = nullptr;
    cudaMalloc3DArray(&array, &format, extent, flags);
    return array;
}

// Rows of 16 bytes. The pitched side varies, and the other has room to spare.
static void sweepPitchedSide(const char *title, char *memory, bool isSource, cudaArray_t array)
{
    std::printf("%s; groups: 1x1, 4x1, 1x2, 4x2 rows and slices; in each: z 0 1, y 0 2, x 0 4 20\n",
                title);
    for (const size_t pitch : Sizes{ 0, 8, 16, 32 }) {
        for (const size_t rows : Sizes{ 0, 2, 4, 8 }) {
            std::printf("pitch %2zu, ysize %zu:", pitch, rows);
            for (const size_t shape : Sizes{ 0, 1, 2, 3 }) {
                std::printf(" ");
                for (size_t place = 0; place < 12; ++place) {
                    cudaMemcpy3DParms it = {};
                    (isSource ? it.srcPtr : it.dstPtr) = { memory, pitch, 16, rows };
                    (isSource ? it.srcPos : it.dstPos) = { place % 3 == 2 ? 20 : place % 3 * 4,
                                                           place / 3 % 2 * 2, place / 6 };
                    if (array)
                        (isSource ? it.dstArray : it.srcArray) = array;
                    else
                        (isSource ? it.dstPtr : it.srcPtr) = { device + 8192, 64, 64, 16 };
                    it.extent = { array ? 4U : 16U, 1 + shape % 2 * 3, 1 + shape / 2 };
                    it.kind = cudaMemcpyDefault;
                    showBriefly(cudaMemcpy3D(&it));
                }
            }
            std::printf("\n");
        }
    }
}

static void sweepFills()
{
    std::printf("cudaMemset3D of 16 bytes by 1x1, 4x1, 1x2, 4x2, for an xsize of 0, 8 and 16\n");
    for (const size_t pitch : Sizes{ 0, 8, 16, 32 }) {
        for (const size_t rows : Sizes{ 0, 2, 4, 8 }) {
            std::printf("pitch %2zu, ysize %zu:", pitch, rows);
            for (const size_t width : Sizes{ 0, 8, 16 }) {
                std::printf(" ");
                for (const size_t shape : Sizes{ 0, 1, 2, 3 })
                    showBriefly(cudaMemset3D({ device, pitch, width, rows }, 0,
                                             { 16, 1 + shape % 2 * 3, 1 + shape / 2 }));
            }
            std::printf("\n");
        }
    }
}

static void sweepFlatCopies()
{
    std::printf("16 bytes by 0, 1 and 2 rows: 2D from, 2D to, fill, to an array, from an array\n");
    cudaArray_t array = makeArray({ 8, 8, 0 });
    for (const size_t pitch : Sizes{ 0, 8, 16, 17 }) {
        std::printf("pitch %2zu:", pitch);
        for (const size_t rows : Sizes{ 0, 1, 2 }) {
            std::printf(" ");
            showBriefly(cudaMemcpy2D(device, 16, host, pitch, 16, rows, cudaMemcpyDefault));
            showBriefly(cudaMemcpy2D(device, pitch, host, 16, 16, rows, cudaMemcpyDefault));
            showBriefly(cudaMemset2D(device, pitch, 0, 16, rows));
            if (!pitch)
                continue; // CUDA divides by zero
            showBriefly(cudaMemcpy2DToArray(array, 0, 0, host, pitch, 16, rows, cudaMemcpyDefault));
            showBriefly(
                    cudaMemcpy2DFromArray(host, pitch, array, 0, 0, 16, rows, cudaMemcpyDefault));
        }
        std::printf("\n");
    }
    STATUS(cudaMemcpy2DToArray(array, 32, 0, host, 16, 0, 1, cudaMemcpyDefault));
    STATUS(cudaMemcpy2DToArray(array, 64, 20, host, 16, 0, 1, cudaMemcpyDefault));
    STATUS(cudaMemcpy2DToArray(array, 0, 7, host, 16, 16, 2, cudaMemcpyDefault));
    STATUS(cudaMemcpy2DToArray(nullptr, 0, 0, host, 16, 16, 1, cudaMemcpyDefault));
    STATUS(cudaMemcpy2DToArray(makeArray({ 8, 0, 0 }), 0, 0, host, 16, 16, 2, cudaMemcpyDefault));
}

static void sweepKinds()
{
    std::printf("kinds 0 to 5, for cudaMemcpy3D and then in two dimensions and in one\n");
    cudaArray_t arrays[] = { makeArray({ 8, 8, 0 }), makeArray({ 8, 8, 0 }) };
    char *const places[] = { host, pinned, device, nullptr };
    const char *const names[] = { "plain", "pinned", "device", "array" };
    for (int pair = 0; pair < 16; ++pair) {
        char *from = places[pair / 4], *to = places[pair % 4] ? places[pair % 4] + 512 : nullptr;
        std::printf("%6s to %-6s", names[pair / 4], names[pair % 4]);
        for (int i = 0; i < (from && to ? 18 : 12); ++i) {
            const auto kind = cudaMemcpyKind(i % 6);
            const cudaMemcpy3DParms it = { from ? nullptr : arrays[0],
                                           {},
                                           { from, 32, 32, 8 },
                                           to ? nullptr : arrays[1],
                                           {},
                                           { to, 32, 32, 8 },
                                           { 4, 2, 1 },
                                           kind };
            std::printf("%s", i % 6 ? "" : " ");
            showBriefly(i < 6                ? cudaMemcpy3D(&it)
                                : i >= 12    ? cudaMemcpy(to, from, 4, kind)
                                : from && to ? cudaMemcpy2D(to, 32, from, 32, 4, 2, kind)
                                : from ? cudaMemcpy2DToArray(arrays[1], 0, 0, from, 32, 4, 2, kind)
                                : to   ? cudaMemcpy2DFromArray(to, 32, arrays[0], 0, 0, 4, 2, kind)
                                     : cudaMemcpy2DArrayToArray(arrays[1], 0, 0, arrays[0], 0, 0, 4,
                                                                2, kind));
        }
        std::printf("\n");
    }
}

static cudaError_t copy(cudaArray_t to, cudaArray_t from, cudaExtent extent, cudaPos at = {})
{
    const cudaMemcpy3DParms it = { from, {}, {}, to, at, {}, extent, cudaMemcpyDefault };
    return cudaMemcpy3D(&it);
}

static void checkArrayCopies()
{
    cudaArray_t words = makeArray({ 4, 4, 4 }), bytes = makeArray({ 16, 4, 4 }, 8);
    cudaArray_t flat = makeArray({ 4, 4, 0 }),
                layers = makeArray({ 4, 0, 4 }, 32, cudaArrayLayered);
    STATUS(copy(words, bytes, { 4, 4, 4 }));
    STATUS(copy(bytes, words, { 1, 1, 1 }));
    STATUS(copy(bytes, words, { 0, 1, 1 }));
    STATUS(copy(words, flat, { 4, 4, 1 }, { 0, 0, 3 }));
    STATUS(copy(words, flat, { 4, 4, 1 }, { 0, 0, 4 }));
    STATUS(copy(words, flat, { 4, 4, 0 }, { 9, 9, 9 }));
    STATUS(copy(words, flat, { 4, 4, 2 }));
    STATUS(copy(words, layers, { 4, 1, 4 }));
    STATUS(copy(words, layers, { 4, 4, 1 }));
    STATUS(copy(words, nullptr, { 4, 4, 1 }));
    STATUS(copy(nullptr, nullptr, { 0, 0, 0 }));
    STATUS(cudaMemcpy2DArrayToArray(bytes, 0, 0, flat, 0, 0, 16, 4));
}

static void sweepArrays()
{
    std::printf("arrays, and then mipmaps, with flags 0 to 15\n");
    const cudaChannelFormatDesc format = { 8, 0, 0, 0, cudaChannelFormatKindUnsigned };
    const cudaExtent extents[] = {
        { 0, 0, 0 },        { 0, 4, 0 },      { 4, 0, 0 },      { 4, 4, 0 },     { 4, 0, 4 },
        { 4, 4, 4 },        { 4, 4, 6 },      { 4, 8, 6 },      { 4, 4, 12 },    { 32768, 0, 0 },
        { 32769, 0, 0 },    { 131072, 0, 0 }, { 131073, 0, 0 }, { 32768, 2, 0 }, { 32769, 2, 0 },
        { 131072, 2, 0 },   { 131073, 2, 0 }, { 2, 32768, 0 },  { 2, 32769, 0 }, { 2, 65536, 0 },
        { 2, 65537, 0 },    { 16384, 2, 2 },  { 16385, 2, 2 },  { 32768, 2, 2 }, { 32769, 2, 2 },
        { 2, 16385, 2 },    { 2, 32769, 2 },  { 32768, 0, 2 },  { 32769, 0, 2 }, { 2, 0, 2048 },
        { 2, 0, 2049 },     { 2, 2, 2046 },   { 2, 2, 2048 },   { 2, 2, 2052 },  { 2, 2, 12276 },
        { 2, 2, 12282 },    { 2, 2, 16384 },  { 2, 2, 16385 },  { 2, 2, 32768 }, { 2, 2, 32769 },
        { 8193, 1, 16385 },
    };
    for (const cudaExtent &extent : extents) {
        std::printf("%6zu %5zu %5zu:", extent.width, extent.height, extent.depth);
        for (unsigned i = 0; i < 32; ++i) {
            cudaArray_t array = nullptr;
            cudaMipmappedArray_t mipmap = nullptr;
            std::printf("%s", i % 16 ? "" : " ");
            showBriefly(i < 16 ? cudaMalloc3DArray(&array, &format, extent, i)
                               : cudaMallocMipmappedArray(&mipmap, &format, extent, 2, i % 16));
            cudaFreeArray(array);
            cudaFreeMipmappedArray(mipmap);
        }
        std::printf("\n");
    }
    cudaArray_t array = nullptr;
    cudaMipmappedArray_t mipmap = nullptr;
    std::printf("cudaMallocArray: ");
    for (unsigned flags = 0; flags < 16; ++flags)
        showBriefly(cudaMallocArray(&array, &format, 4, 4, flags));
    std::printf("\n");
    STATUS(cudaMallocMipmappedArray(&mipmap, &format, { 8, 8, 0 }, 0));
    STATUS(cudaGetMipmappedArrayLevel(&array, mipmap, 0));
    STATUS(cudaGetMipmappedArrayLevel(&array, mipmap, 1));
    STATUS(cudaMallocMipmappedArray(&mipmap, &format, { 8, 8, 0 }, 9));
    STATUS(cudaGetMipmappedArrayLevel(&array, mipmap, 4));
    STATUS(cudaGetMipmappedArrayLevel(&array, mipmap, 3));
    STATUS(cudaFreeArray(array));
    STATUS(cudaFreeMipmappedArray(mipmap));
}

static cudaError_t makeTexture(const cudaResourceDesc &resource,
                               const cudaTextureDesc &settings = {})
{
    cudaTextureObject_t texture = 0;
    return cudaCreateTextureObject(&texture, &resource, &settings, nullptr);
}

static cudaResourceDesc linear(void *memory, size_t size, int bits = 8)
{
    cudaResourceDesc it = { cudaResourceTypeLinear };
    it.res.linear = { memory, { bits, 0, 0, 0, cudaChannelFormatKindUnsigned }, size };
    return it;
}

static cudaResourceDesc pitched(void *memory, size_t width, size_t height, size_t pitch)
{
    cudaResourceDesc it = { cudaResourceTypePitch2D };
    it.res.pitch2D = {
        memory, { 8, 0, 0, 0, cudaChannelFormatKindUnsigned }, width, height, pitch
    };
    return it;
}

static void checkTextures()
{
    char *large = nullptr;
    cudaMalloc(&large, (1 << 28) + 512);
    STATUS(makeTexture(linear(large, 1 << 28)));
    STATUS(makeTexture(linear(large, (1 << 28) + 1)));
    STATUS(makeTexture(linear(large, size_t(1) << 31)));
    STATUS(makeTexture(linear(device, 1 << 17)));
    STATUS(makeTexture(linear(device, 0)));
    STATUS(makeTexture(linear(device, 2, 32)));
    STATUS(makeTexture(linear(device, 6, 32)));
    STATUS(makeTexture(linear(device + 32, 64)));
    STATUS(makeTexture(linear(device + 256, 64)));
    STATUS(makeTexture(linear(pinned, 64)));
    STATUS(makeTexture(linear(nullptr, 64)));
    STATUS(makeTexture(pitched(large, 131072, 2, 131072)));
    STATUS(makeTexture(pitched(large, 131073, 2, 131072 + 32)));
    STATUS(makeTexture(pitched(large, 32, 65000, 32)));
    STATUS(makeTexture(pitched(large, 32, 65001, 32)));
    STATUS(makeTexture(pitched(large, 32, 65537, 32)));
    STATUS(makeTexture(pitched(large, 32, 2, 2097120)));
    STATUS(makeTexture(pitched(large, 32, 2, 2097152)));
    STATUS(makeTexture(pitched(large, 32, 0, 32)));
    STATUS(makeTexture(pitched(large, 0, 2, 32)));
    STATUS(makeTexture(pitched(large, 32, 2, 0)));
    STATUS(makeTexture(pitched(large + 32, 32, 2, 32)));
    STATUS(makeTexture(pitched(device, 1024, 1024, 1024)));

    cudaResourceDesc array = {};
    array.res.array.array = makeArray({ 4, 4, 0 }, 8);
    STATUS(makeTexture(array, { { cudaTextureAddressMode(4) } }));
    STATUS(makeTexture(array, { {}, cudaTextureFilterMode(2), cudaReadModeNormalizedFloat }));
    STATUS(makeTexture(array, { {}, {}, cudaTextureReadMode(2) }));
    STATUS(makeTexture(linear(device, 64),
                       { {}, cudaFilterModeLinear, cudaReadModeNormalizedFloat }));
    STATUS(makeTexture(linear(device, 64), { {}, cudaFilterModeLinear }));
    cudaTextureDesc blendsLevels = {};
    blendsLevels.mipmapFilterMode = cudaFilterModeLinear;
    STATUS(makeTexture(array, blendsLevels));
    cudaSurfaceObject_t surface = 0;
    STATUS(cudaCreateSurfaceObject(&surface, &array));
    array.res.array.array = makeArray({ 40000, 0, 0 }, 8);
    STATUS(cudaCreateSurfaceObject(&surface, &array));
}

static void start()
{
    device = deviceZeros<char>(sizeof host);
    cudaMallocHost(&pinned, sizeof host);
}

static void sweepVolumes()
{
    sweepPitchedSide("from the host", host, true, nullptr);
    sweepPitchedSide("from an array to the device", device, false, makeArray({ 8, 8, 8 }));
}

int main()
{
    for (const auto probe : { sweepVolumes, sweepFills, sweepFlatCopies, sweepKinds,
                              checkArrayCopies, sweepArrays, checkTextures }) {
        isolated("", [=] {
            start();
            probe();
            STATUS(cudaDeviceSynchronize());
        });
    }
}
