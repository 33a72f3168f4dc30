/* CUDA's driver maps memory in the range that AddressSanitizer reserves as its shadow gap. With the
   gap closed, every CUDA call fails with "out of memory". ASAN_OPTIONS still overrides this. */

/* NOLINTBEGIN(bugprone-reserved-identifier) */

/* Clang links its own weak definition first, which would win over another. */
#ifndef __clang__
__attribute__((weak))
#endif
__attribute__((visibility("default"), used)) const char *
__asan_default_options(void);

const char *__asan_default_options(void)
{
    return "protect_shadow_gap=0";
}

/* NOLINTEND(bugprone-reserved-identifier) */
