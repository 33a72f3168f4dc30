/* The reference app's check of its own result must be able to fail. */
#include "keys.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define KEYS(...) \
  (const int32_t[]){ __VA_ARGS__ }, sizeof((int32_t[]){ __VA_ARGS__ }) / sizeof(int32_t)

static void order_is_signed_and_allows_ties(void **state)
{
    (void)state;
    assert_true(keys_are_ordered(NULL, 0));
    assert_true(keys_are_ordered(KEYS(5)));
    assert_true(keys_are_ordered(KEYS(INT32_MIN, -1, 0, 0, INT32_MAX)));
    assert_false(keys_are_ordered(KEYS(0, -1)));
    assert_false(keys_are_ordered(KEYS(1, 2, 3, 2)));
}

static void fingerprint_ignores_order(void **state)
{
    (void)state;
    assert_int_equal(keys_fingerprint(KEYS(3, -1, 2, 2)), keys_fingerprint(KEYS(-1, 2, 2, 3)));
}

static void fingerprint_sees_what_a_sum_or_xor_would_miss(void **state)
{
    (void)state;
    assert_int_not_equal(keys_fingerprint(KEYS(1, 4)), keys_fingerprint(KEYS(2, 3)));
    assert_int_not_equal(keys_fingerprint(KEYS(7, 7)), keys_fingerprint(KEYS(9, 9)));
    assert_int_not_equal(keys_fingerprint(KEYS(1, 0)), keys_fingerprint(KEYS(1)));
}

static void random_keys_follow_the_seed_and_fill_the_range(void **state)
{
    (void)state;
    enum { COUNT = 1000 };
    int32_t keys[COUNT], again[COUNT], other[COUNT];
    keys_fill_random(keys, COUNT, 1);
    keys_fill_random(again, COUNT, 1);
    keys_fill_random(other, COUNT, 2);
    assert_memory_equal(keys, again, sizeof keys);
    assert_int_not_equal(keys[0], other[0]);
    assert_int_not_equal(keys[1], other[0]);

    for (int bit = 0; bit < 32; ++bit) {
        unsigned set = 0;
        for (int i = 0; i < COUNT; ++i)
            set += (uint32_t)keys[i] >> bit & 1;
        assert_in_range(set, 420, 580);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(order_is_signed_and_allows_ties),
        cmocka_unit_test(fingerprint_ignores_order),
        cmocka_unit_test(fingerprint_sees_what_a_sum_or_xor_would_miss),
        cmocka_unit_test(random_keys_follow_the_seed_and_fill_the_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
