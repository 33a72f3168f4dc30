// What translator/device/order.c writes.

#pragma once

#include <cuemu/builtin.h>

// clang goes from left to right by itself.
#if defined(CUEMU_DEVICE_SIDE) && defined(__cpp_deduction_guides) && !defined(__clang__)
namespace cuemu {

template<class... Arguments>
struct held
{
    CUEMU_BUILTIN constexpr held() { }
};

template<class First, class... Rest>
struct held<First, Rest...>
{
    CUEMU_BUILTIN constexpr held(First &&first, Rest &&...rest)
        : first(static_cast<First &&>(first)), rest(static_cast<Rest &&>(rest)...)
    {
    }
    First &&first;
    held<Rest...> rest;
};

template<int number, class First, class... Rest>
CUEMU_BUILTIN constexpr decltype(auto) argument_at(held<First, Rest...> &arguments)
{
    if constexpr (number == 0)
        return static_cast<First &&>(arguments.first);
    else
        return argument_at<number - 1>(arguments.rest);
}

template<class Call, class... Arguments>
struct in_order
{
    CUEMU_BUILTIN constexpr in_order(Call call, Arguments &&...arguments)
        : call(call), arguments(static_cast<Arguments &&>(arguments)...)
    {
    }
    CUEMU_BUILTIN constexpr decltype(auto) operator()() { return call(arguments); }
    Call call;
    held<Arguments...> arguments;
};

template<class Call, class... Arguments>
in_order(Call, Arguments &&...) -> in_order<Call, Arguments...>;

} // namespace cuemu
#endif
