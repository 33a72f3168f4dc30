// The toolkit's tex and surf functions all end in one built-in of nvcc's, which takes the name of
// the operation. Here that name picks an overload.

#pragma once

#include <cuemu/kernel.h>
#include <cuemu/texture.h>

namespace cuemu {

enum class texture_call { fetch, sample, gather, read, write, gradient, sparse };

constexpr bool starts_with(const char *text, const char *part)
{
    return !*part || (*text == *part && starts_with(text + 1, part + 1));
}

constexpr bool mentions(const char *text, const char *part)
{
    return *text && (starts_with(text, part) || mentions(text + 1, part));
}

constexpr texture_call texture_call_of(const char *name)
{
    return mentions(name, "sparse")    ? texture_call::sparse
            : mentions(name, "Grad")   ? texture_call::gradient
            : mentions(name, "fetch")  ? texture_call::fetch
            : mentions(name, "gather") ? texture_call::gather
            : mentions(name, "read")   ? texture_call::read
            : mentions(name, "write")  ? texture_call::write
                                       : texture_call::sample;
}

// The type of one channel of a scalar or a vector.
template<class T>
auto channel_of(T *vector, int) -> decltype(vector->x);
template<class T>
T channel_of(T *scalar, ...);

template<class T>
CUEMU_BUILTIN void narrow(T *result, const cuemu_channel *channels)
{
    using Channel = decltype(channel_of(result, 0));
    for (size_t i = 0; i < sizeof(T) / sizeof(Channel); ++i) {
        reinterpret_cast<Channel *>(result)[i] = std::is_floating_point<Channel>::value
                ? Channel(channels[i].real)
                : Channel(channels[i].bits);
    }
}

// The arguments are coordinates, then perhaps a layer, which is an int, then perhaps a level.
template<int count>
struct lookup : cuemu_lookup
{
    CUEMU_BUILTIN lookup() : cuemu_lookup() { }
    CUEMU_BUILTIN void add(int value) { layer = value; }
    CUEMU_BUILTIN void add(float value) { (added < count ? position[added++] : level) = value; }
    int added = 0;
};

template<texture_call call, int dimensions>
struct texture_unit
{
    template<class... Arguments>
    static void run(Arguments...)
    {
        static_assert(sizeof...(Arguments) && call != texture_call::gradient,
                      "cuda_emulation does not emulate texture lookups with gradients");
        static_assert(sizeof...(Arguments) && call != texture_call::sparse,
                      "cuda_emulation does not emulate sparse textures");
    }
};

template<>
struct texture_unit<texture_call::fetch, 1>
{
    template<class T>
    CUEMU_BUILTIN static void run(T *result, cudaTextureObject_t texture, int index)
    {
        cuemu_channel channels[4];
        cuemu_texture_fetch(texture, index, channels);
        narrow(result, channels);
    }
};

template<int dimensions>
struct texture_unit<texture_call::sample, dimensions>
{
    template<class T, class... Arguments>
    CUEMU_BUILTIN static void run(T *result, cudaTextureObject_t texture, Arguments... arguments)
    {
        lookup<dimensions> where;
        const int in_order[] = { (where.add(arguments), 0)... };
        static_cast<void>(in_order);
        cuemu_channel channels[4];
        cuemu_texture_sample(texture, &where, channels);
        narrow(result, channels);
    }
};

template<>
struct texture_unit<texture_call::gather, 2>
{
    template<class T>
    CUEMU_BUILTIN static void run(T *result, cudaTextureObject_t texture, float x, float y,
                                  int channel)
    {
        cuemu_channel channels[4];
        cuemu_texture_gather(texture, x, y, channel, channels);
        narrow(result, channels);
    }
};

// A layer or a face is the third coordinate, even in an array that has no second.
template<texture_call call, int dimensions>
struct surface_unit
{
    using Mode = cudaSurfaceBoundaryMode;

    template<class T>
    CUEMU_BUILTIN static void run(T *value, cudaSurfaceObject_t surface, int x, int y, int z,
                                  Mode mode)
    {
        T *address = static_cast<T *>(cuemu_surface_at(surface, x, y, z, sizeof(T), mode));
        if (call == texture_call::read)
            *value = address ? *address : T();
        else if (address)
            *address = *value;
    }

    template<class T>
    CUEMU_BUILTIN static void run(T *value, cudaSurfaceObject_t surface, int x, int next, Mode mode)
    {
        run(value, surface, x, dimensions == 1 ? 0 : next, dimensions == 1 ? next : 0, mode);
    }

    template<class T>
    CUEMU_BUILTIN static void run(T *value, cudaSurfaceObject_t surface, int x, Mode mode)
    {
        run(value, surface, x, 0, 0, mode);
    }
};

} // namespace cuemu

#define CUEMU_UNIT(unit, name)                          \
  cuemu::unit<cuemu::texture_call_of(name),             \
              cuemu::mentions(name, "1D")           ? 1 \
                      : cuemu::mentions(name, "2D") ? 2 \
                                                    : 3>

#pragma push_macro("__device__")
#undef __device__
#define __device__ CUEMU_BUILTIN
#define __nv_tex_surf_handler(name, ...) CUEMU_UNIT(texture_unit, name)::run(__VA_ARGS__)
#include <texture_indirect_functions.h>
#undef __nv_tex_surf_handler
#define __nv_tex_surf_handler(name, ...) CUEMU_UNIT(surface_unit, name)::run(__VA_ARGS__)
#include <surface_indirect_functions.h>
#undef __nv_tex_surf_handler
#pragma pop_macro("__device__")
