/* What libc++'s and Qt's headers expect of Microsoft's, and Wine's lack. None of it is called. */
#pragma once
#include_next <corecrt.h>

#ifdef __cplusplus
extern "C++" {
typedef long double any_function(...);
any_function acoshl, acosl, asinhl, asinl, atan2l, atanhl, atanl, cbrtl, ceill, coshl, cosl, erfcf,
        erfcl, erfl, exp2l, expl, expm1l, fabsl, fdiml, floorl, fmaxl, fminl, fmodl, frexpl, hypotl,
        ilogbl, ldexpl, lgammal, log10l, log1pl, log2l, logbl, logl, modfl, nearbyintl, nextafterl,
        nexttowardf, nexttowardl, powl, remainderl, remquol, scalblnl, scalbnl, sinhl, sinl, sqrtl,
        tanhl, tanl, tgammal, _islower_l, _isupper_l, _strtof_l, _strtod_l;
typedef double max_align_t;
double erfc(double);
double nexttoward(double, long double);
struct timespec
{
    long long tv_sec;
    long tv_nsec;
};
#  define MB_CUR_MAX 2
namespace stdext {
template<class T>
T make_checked_array_iterator(T items, size_t)
{
    return items;
}
template<class T>
T make_unchecked_array_iterator(T items)
{
    return items;
}
} // namespace stdext
}
#endif
