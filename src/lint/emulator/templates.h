// Instantiates the front end's main templates, with a kernel as the translator writes it.

#pragma once

#include <cuemu/prelude.h>

struct Kernel
{
    using __cuemu_signature = void(float *, int);
    static __cuemu_signature *__cuemu_address() { return __cuemu_run; }
    static constexpr const char *__cuemu_name() { return "kernel"; }
    static constexpr cuemu_site __cuemu_site() { return { __FILE__, __LINE__ }; }
    static constexpr int __cuemu_bound() { return 0; }
    static void __cuemu_run(float *data, int count)
    {
        float &shared = cuemu::shared<Kernel, float>("shared");
        shared = __shfl_xor_sync(~0U, *data, count);
    }
};

inline void launch(float *data)
{
    cuemu::launcher_of<Kernel>{ cuemu::device_code<Kernel>::entry }(data, 1);
}
