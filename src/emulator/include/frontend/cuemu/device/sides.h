// What each pass has in place of the other's functions, and the lambdas that cross over.

#pragma once

#include <cuemu/builtin.h>

#include <type_traits>

namespace cuemu {

[[noreturn]] inline void wrong_pass(const char *file = __builtin_FILE(),
                                    int line = __builtin_LINE())
{
    const cuemu_site site = { file, line };
#ifdef CUEMU_DEVICE_PASS
    cuemu_trap(cudaErrorLaunchFailure, site, "device code called this __host__ function");
#else
    cuemu_trap(cudaErrorLaunchFailure, site, "host code called this __device__ function");
#endif
}

CUEMU_REFUSED("calling a __host__ function from a __global__ or __device__ function is not allowed")
void host_function();
CUEMU_REFUSED("device code does not support exception handling") void throws();

enum class lambda_kind { plain, device, device_with_result, host_device };

// The joiner knows it by its name.
template<int number, lambda_kind kind, class Lambda>
struct extended_lambda : Lambda
{
    CUEMU_BUILTIN constexpr explicit extended_lambda(Lambda &&lambda)
        : Lambda(static_cast<Lambda &&>(lambda))
    {
    }
};

template<int number, lambda_kind kind, class Lambda>
#if !defined(__CUDACC_EXTENDED_LAMBDA__) && !defined(CUEMU_CLANGS_DIALECT)
__attribute__((unavailable("a __device__ lambda needs NVCCFLAGS += --extended-lambda")))
#endif
CUEMU_BUILTIN constexpr extended_lambda<number, kind, Lambda>
extend(Lambda lambda)
{
    return extended_lambda<number, kind, Lambda>(static_cast<Lambda &&>(lambda));
}

template<class T>
struct kind_of_lambda : std::integral_constant<lambda_kind, lambda_kind::plain>
{
};

template<int number, lambda_kind kind, class Lambda>
struct kind_of_lambda<extended_lambda<number, kind, Lambda>>
    : std::integral_constant<lambda_kind, kind>
{
};

template<class T>
constexpr bool is_lambda(lambda_kind kind)
{
    return kind_of_lambda<typename std::remove_cv<T>::type>::value == kind;
}

} // namespace cuemu

#define __nv_is_extended_device_lambda_with_preserved_return_type(...) \
  ::cuemu::is_lambda<__VA_ARGS__>(::cuemu::lambda_kind::device_with_result)
#define __nv_is_extended_device_lambda_closure_type(...)         \
  (::cuemu::is_lambda<__VA_ARGS__>(::cuemu::lambda_kind::device) \
   || __nv_is_extended_device_lambda_with_preserved_return_type(__VA_ARGS__))
#define __nv_is_extended_host_device_lambda_closure_type(...) \
  ::cuemu::is_lambda<__VA_ARGS__>(::cuemu::lambda_kind::host_device)
