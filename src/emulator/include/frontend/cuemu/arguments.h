// How a kernel's arguments travel from a launch to each thread.

#pragma once

#include <cuemu/builtin.h>

#include <type_traits>

namespace cuemu {

// A GPU copies the bytes of an argument, and runs no constructor or destructor for any thread.
template<class T>
struct is_plain : std::integral_constant<bool,
                                         std::is_trivially_copy_constructible<T>::value
                                                 && std::is_trivially_destructible<T>::value>
{
};

// g++ fails to match a template's signature that keeps a parameter's __restrict__.
template<class T>
struct unrestricted
{
    using type = T;
};

template<class T>
struct unrestricted<T *__restrict>
{
    using type = T *;
};

template<class T>
using unqualified = typename unrestricted<typename std::remove_cv<T>::type>::type;

// Unlike std::conditional, aliases keep the name by which a debugger shows the type.
template<bool is_by_value>
struct declaration
{
    template<class T>
    using of CUEMU_NO_DEBUG = T;
};

template<>
struct declaration<false>
{
    template<class T>
    using of CUEMU_NO_DEBUG = T &;
};

template<class T>
using parameter CUEMU_NO_DEBUG = typename declaration<is_plain<T>::value>::template of<T>;

template<class T, bool = is_plain<T>::value>
struct argument
{
    CUEMU_BUILTIN explicit argument(const void *bytes) : value(*static_cast<const T *>(bytes)) { }
    CUEMU_BUILTIN const T &get() { return value; }
    T value;
};

template<class T>
struct argument<T, false>
{
    CUEMU_BUILTIN explicit argument(const void *bytes)
    {
        __builtin_memcpy(value, bytes, sizeof(T));
    }
    CUEMU_BUILTIN T &get() { return *reinterpret_cast<T *>(value); }
    alignas(T) char value[sizeof(T)];
};

// A reference travels as a pointer.
template<class T>
struct argument<T &, true> : argument<T *>
{
    CUEMU_BUILTIN explicit argument(const void *bytes) : argument<T *>(bytes) { }
    CUEMU_BUILTIN T &get() { return *this->value; }
};

template<class T>
struct passing
{
    using type = T;
    static CUEMU_BUILTIN const T &at(void *value) { return *static_cast<const T *>(value); }
};

template<class T>
struct passing<T &>
{
    using type = T *;
    static CUEMU_BUILTIN T *at(void *value) { return static_cast<T *>(value); }
};

template<class T>
using passed = typename passing<T>::type;

} // namespace cuemu
