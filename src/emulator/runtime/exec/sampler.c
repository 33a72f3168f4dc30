// What the texture unit does: finds the texels at a position, reads them, and blends them with
// weights that have eight bits after the point.

#include "base/report.h"
#include "memory/texture.h"

#include <cuemu/texture.h>

#include <math.h>
#include <string.h>
#include <sys/param.h>

enum { ONE = 256, OUTSIDE = -1 };

static float from_half(uint16_t half)
{
    const int exponent = half >> 10 & 31;
    const int fraction = half & 1023;
    const float size = exponent == 31 ? (fraction ? NAN : INFINITY)
            : exponent                ? ldexpf((float)(fraction + 1024), exponent - 25)
                                      : ldexpf((float)fraction, -24);
    return half >> 15 ? -size : size;
}

static union cuemu_channel read_channel(const struct cuemu_texture *texture, const void *at)
{
    const int bits = texture->levels->format.x;
    const enum cudaChannelFormatKind kind = texture->levels->format.f;
    if (bits == 32)
        return *(const union cuemu_channel *)at;
    if (kind == cudaChannelFormatKindFloat)
        return (union cuemu_channel){ .real = from_half(*(const uint16_t *)at) };
    const bool is_signed = kind == cudaChannelFormatKindSigned;
    const int value = is_signed ? (bits == 8 ? *(const int8_t *)at : *(const int16_t *)at)
                                : (bits == 8 ? *(const uint8_t *)at : *(const uint16_t *)at);
    if (texture->settings.readMode == cudaReadModeElementType)
        return (union cuemu_channel){ .bits = (uint32_t)value };
    const float scaled = (float)value / (float)((1 << (bits - is_signed)) - 1);
    return (union cuemu_channel){ .real = MAX(scaled, -1) };
}

static bool gives_reals(const struct cuemu_texture *texture)
{
    return texture->levels->format.f == cudaChannelFormatKindFloat
            || texture->settings.readMode == cudaReadModeNormalizedFloat;
}

static void read_texel(const struct cuemu_texture *texture, const struct cudaArray *array,
                       const int index[3], union cuemu_channel result[4])
{
    const size_t size = cuemu_element_size(&array->format);
    const size_t step = (size_t)array->format.x / 8;
    const bool is_border = (index[0] | index[1] | index[2]) < 0;
    const char *texel = is_border
            ? NULL
            : array->memory.start + (size_t)index[2] * array->memory.slice_pitch
                    + (size_t)index[1] * array->memory.pitch + (size_t)index[0] * size;
    memset(result, 0, 4 * sizeof *result);
    for (size_t i = 0; i * step < size; ++i) {
        result[i] = texel ? read_channel(texture, texel + i * step)
                          : (union cuemu_channel){ .real = texture->settings.borderColor[i] };
    }
}

__attribute__((flatten)) void cuemu_texture_fetch(cudaTextureObject_t object, int index,
                                                  union cuemu_channel result[4])
{
    const struct cuemu_texture *texture = cuemu_texture_of(object);
    if ((size_t)index < texture->levels->extent.width)
        read_texel(texture, texture->levels, (int[]){ index, 0, 0 }, result);
    else
        memset(result, 0, 4 * sizeof *result);
}

static int clamped(long index, long size)
{
    return (int)(index < 0 ? 0 : MIN(index, size - 1));
}

static int addressed(long index, long size, enum cudaTextureAddressMode mode)
{
    if (index >= 0 && index < size)
        return (int)index;
    if (mode == cudaAddressModeBorder)
        return OUTSIDE;
    if (mode == cudaAddressModeClamp)
        return clamped(index, size);
    const long period = mode == cudaAddressModeWrap ? size : 2 * size;
    index %= period;
    index += index < 0 ? period : 0;
    return (int)(index < size ? index : period - 1 - index);
}

// Along one axis, the texels on both sides of a position, and the weight of the second.
struct neighbours
{
    int index[2];
    int weight;
};

static struct neighbours neighbours_of(const struct cudaTextureDesc *settings, float position,
                                       size_t size, enum cudaTextureAddressMode mode, bool blends)
{
    if (!size)
        return (struct neighbours){ { 0, 0 }, 0 };
    if (!settings->normalizedCoords && mode != cudaAddressModeBorder)
        mode = cudaAddressModeClamp;
    // The position is first cut to a fixed number of bits after the point.
    const int bits = !settings->normalizedCoords ? 9 : size <= 8192 ? 21 : size <= 65536 ? 22 : 23;
    const float x =
            (isnan(position) ? 0 : MAX(MIN(position, 0x1p20F), -0x1p20F)) * (float)(1 << bits);
    const long fixed =
            ((long)x - (x < (float)(long)x)) * (settings->normalizedCoords ? (long)size : 1);
    const long steps = blends ? (((fixed >> (bits - 9)) + 1) >> 1) - ONE / 2 : fixed >> (bits - 8);
    const long first = steps >> 8;
    struct neighbours found = { { addressed(first, (long)size, mode),
                                  blends ? addressed(first + 1, (long)size, mode) : 0 },
                                0 };
    if (blends && (mode != cudaAddressModeClamp || found.index[0] != found.index[1]))
        found.weight = (int)(steps & (ONE - 1));
    return found;
}

// Turns a direction into a position on the face that it points at, and returns the face.
static int face_of(float position[3])
{
    const float x = position[0];
    const float y = position[1];
    const float z = position[2];
    const int axis = fabsf(z) >= MAX(fabsf(x), fabsf(y)) ? 2 : fabsf(y) >= fabsf(x) ? 1 : 0;
    const float length = fabsf(position[axis]);
    const int face = 2 * axis + (position[axis] < 0);
    const float across[] = { -z, z, x, x, x, -x };
    const float down[] = { -y, -y, z, -z, -y, -y };
    position[0] = (across[face] / length + 1) / 2;
    position[1] = (down[face] / length + 1) / 2;
    return face;
}

static void find_neighbours(const struct cuemu_texture *texture, const struct cudaArray *array,
                            struct cuemu_lookup lookup, bool blends, struct neighbours around[3])
{
    const bool has_layers = array->flags & (cudaArrayLayered | cudaArrayCubemap);
    // A lone row is an image too, and is read along its upper edge.
    const size_t sizes[] = { array->extent.width, MAX(array->extent.height, !has_layers),
                             array->extent.depth };
    const struct cudaTextureDesc *settings = &texture->settings;
    // A negative layer is a large one.
    const long layer = (unsigned)lookup.layer;
    if (array->flags & cudaArrayCubemap) {
        static const struct cudaTextureDesc of_face = { .normalizedCoords = true };
        settings = &of_face;
        const int cube = clamped(layer, (long)sizes[2] / CUEMU_CUBE_FACES);
        around[2] =
                (struct neighbours){ { cube * CUEMU_CUBE_FACES + face_of(lookup.position) }, 0 };
    } else if (has_layers) {
        around[2] = (struct neighbours){ { clamped(layer, (long)sizes[2]) }, 0 };
    }
    for (int i = 0; i < (has_layers ? 2 : 3); ++i)
        around[i] = neighbours_of(settings, lookup.position[i], sizes[i],
                                  texture->settings.addressMode[i], blends);
}

// The weight is shared out along z, then x, then y, and rounded at each step.
static int weight_of(const struct neighbours around[3], int x, int y, int z)
{
    const int of_slice = z ? around[2].weight : ONE - around[2].weight;
    const int of_right = (of_slice * around[0].weight + ONE / 2) / ONE;
    const int of_column = x ? of_right : of_slice - of_right;
    const int of_lower = (of_column * around[1].weight + ONE / 2 - !x) / ONE;
    return y ? of_lower : of_column - of_lower;
}

__attribute__((flatten)) static void sample_level(const struct cuemu_texture *texture,
                                                  unsigned level, const struct cuemu_lookup *lookup,
                                                  union cuemu_channel result[4])
{
    const struct cudaArray *array = &texture->levels[level];
    const bool blends = texture->settings.filterMode == cudaFilterModeLinear;
    struct neighbours around[3];
    find_neighbours(texture, array, *lookup, blends, around);
    if (!blends) {
        read_texel(texture, array, (int[]){ *around[0].index, *around[1].index, *around[2].index },
                   result);
        return;
    }
    double sums[4] = { 0 };
    for (int corner = 0; corner < (around[2].weight ? 8 : 4); ++corner) {
        const int x = corner & 1;
        const int y = corner >> 1 & 1;
        const int z = corner >> 2;
        const int weight = weight_of(around, x, y, z);
        if (weight == 0)
            continue;
        read_texel(texture, array,
                   (int[]){ around[0].index[x], around[1].index[y], around[2].index[z] }, result);
        for (int i = 0; i < 4; ++i)
            sums[i] += (double)weight / ONE * result[i].real;
    }
    // Integers are blended with 16 bits.
    const double steps = array->format.f == cudaChannelFormatKindSigned ? INT16_MAX : UINT16_MAX;
    for (int i = 0; i < 4; ++i)
        result[i].real = (float)(array->format.f == cudaChannelFormatKindFloat
                                         ? sums[i]
                                         : round(sums[i] * steps) / steps);
}

void cuemu_texture_sample(cudaTextureObject_t object, const struct cuemu_lookup *lookup,
                          union cuemu_channel result[4])
{
    const struct cuemu_texture *texture = cuemu_texture_of(object);
    const struct cudaTextureDesc *settings = &texture->settings;
    if (texture->level_count == 1) {
        sample_level(texture, 0, lookup, result);
        return;
    }
    float level = fmaxf(lookup->level + settings->mipmapLevelBias, settings->minMipmapLevelClamp);
    level = fminf(level, fminf(settings->maxMipmapLevelClamp, (float)texture->level_count - 1));
    const unsigned steps = (unsigned)(fmaxf(level, 0) * ONE);
    const bool blends = settings->mipmapFilterMode == cudaFilterModeLinear && gives_reals(texture);
    sample_level(texture, (steps + (blends ? 0 : ONE / 2)) / ONE, lookup, result);
    if (!blends || steps % ONE == 0)
        return;
    union cuemu_channel coarser[4];
    sample_level(texture, steps / ONE + 1, lookup, coarser);
    for (int i = 0; i < 4; ++i)
        result[i].real += (coarser[i].real - result[i].real) * (float)(steps % ONE) / ONE;
}

void cuemu_texture_gather(cudaTextureObject_t object, float x, float y, int channel,
                          union cuemu_channel result[4])
{
    static const int corners[4][2] = { { 0, 1 }, { 1, 1 }, { 1, 0 }, { 0, 0 } };
    const struct cuemu_texture *texture = cuemu_texture_of(object);
    struct neighbours around[3];
    find_neighbours(texture, texture->levels, (struct cuemu_lookup){ .position = { x, y } }, true,
                    around);
    for (int i = 0; i < 4; ++i) {
        union cuemu_channel texel[4];
        read_texel(texture, texture->levels,
                   (int[]){ around[0].index[corners[i][0]], around[1].index[corners[i][1]], 0 },
                   texel);
        result[i] = texel[channel & 3];
    }
}

void *cuemu_surface_at(cudaSurfaceObject_t object, int x, int y, int z, size_t size,
                       enum cudaSurfaceBoundaryMode mode)
{
    const struct cudaArray *array = cuemu_texture_of(object)->levels;
    if (x % (int)size) {
        cuemu_trap(cudaErrorMisalignedAddress,
                   cuemu_site_of((char *)__builtin_return_address(0) - 1),
                   "a surface's x is in bytes, and this one is not a multiple of the value's size");
    }
    const int inside[] = { clamped(x / (int)size, (long)(array->memory.pitch / size)) * (int)size,
                           clamped(y, (long)MAX(array->extent.height, 1)),
                           clamped(z, (long)MAX(array->extent.depth, 1)) };
    if (mode != cudaBoundaryModeClamp && (x != inside[0] || y != inside[1] || z != inside[2])) {
        if (mode == cudaBoundaryModeZero)
            return NULL;
        cuemu_trap(cudaErrorIllegalAddress, cuemu_site_of((char *)__builtin_return_address(0) - 1),
                   "an access outside a surface");
    }
    return array->memory.start + (size_t)inside[2] * array->memory.slice_pitch
            + (size_t)inside[1] * array->memory.pitch + inside[0];
}
