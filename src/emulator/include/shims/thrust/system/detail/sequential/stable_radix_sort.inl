// The radix sort of Thrust's CPU systems puts negative int keys last, in CUDA 13.0 among others.
// Each side is in order, so a rotation mends it.

#pragma once

#define stable_radix_sort unmended_radix_sort
#define stable_radix_sort_by_key unmended_radix_sort_by_key
#include_next <thrust/system/detail/sequential/stable_radix_sort.inl>
#undef stable_radix_sort
#undef stable_radix_sort_by_key

#include <thrust/reverse.h>

THRUST_NAMESPACE_BEGIN
namespace system {
namespace detail {
namespace sequential {

template<class Keys>
ptrdiff_t count_before_negative_ints(Keys first, Keys last)
{
    using Key = typename std::iterator_traits<Keys>::value_type;
    if (!std::is_same<Key, int>::value || first == last || Key(*first) < Key())
        return 0;
    Keys negative = last;
    while (Key(*(negative - 1)) < Key())
        --negative;
    return negative == last ? 0 : negative - first;
}

template<class Policy, class Iterator>
void move_to_end(execution_policy<Policy> &policy, Iterator first, Iterator last, ptrdiff_t count)
{
    if (count == 0)
        return;
    thrust::reverse(policy, first, first + count);
    thrust::reverse(policy, first + count, last);
    thrust::reverse(policy, first, last);
}

template<class Policy, class Keys>
void stable_radix_sort(execution_policy<Policy> &policy, Keys first, Keys last)
{
    unmended_radix_sort(policy, first, last);
    move_to_end(policy, first, last, count_before_negative_ints(first, last));
}

template<class Policy, class Keys, class Values>
void stable_radix_sort_by_key(execution_policy<Policy> &policy, Keys first, Keys last,
                              Values values)
{
    unmended_radix_sort_by_key(policy, first, last, values);
    const ptrdiff_t count = count_before_negative_ints(first, last);
    move_to_end(policy, first, last, count);
    move_to_end(policy, values, values + (last - first), count);
}

} // namespace sequential
} // namespace detail
} // namespace system
THRUST_NAMESPACE_END
