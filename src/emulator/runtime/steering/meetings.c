// The warp functions of split kernels. cuemu/device/warp.h has the same for fibers.

#include "steering/meetings.h"

#include "steering/thread_set.h"

#include <sys/param.h>

#ifdef __x86_64__
#  include <immintrin.h>

// A kernel runs split only on a CPU that has these instructions.
__attribute__((target("avx2"))) static void
shuffle_whole_warp(uint32_t *answers, const uint32_t *offers, const uint32_t *sources)
{
    const __m256 *quarters = (const __m256 *)offers;
    for (int i = 0; i < 4; ++i) {
        const __m256i source = ((const __m256i *)sources)[i];
        const __m256 is_odd = _mm256_castsi256_ps(_mm256_slli_epi32(source, 28));
        const __m256 is_upper = _mm256_castsi256_ps(_mm256_slli_epi32(source, 27));
        const __m256 lower =
                _mm256_blendv_ps(_mm256_permutevar8x32_ps(quarters[0], source),
                                 _mm256_permutevar8x32_ps(quarters[1], source), is_odd);
        const __m256 upper =
                _mm256_blendv_ps(_mm256_permutevar8x32_ps(quarters[2], source),
                                 _mm256_permutevar8x32_ps(quarters[3], source), is_odd);
        ((__m256 *)answers)[i] = _mm256_blendv_ps(lower, upper, is_upper);
    }
}

__attribute__((target("avx512f"))) static void
shuffle_widely(uint32_t *answers, const uint32_t *offers, const uint32_t *sources, unsigned warps)
{
    while (warps) {
        const unsigned first = take_lowest(&warps) * CUEMU_WARP_SIZE;
        const __m512i *halves = (const __m512i *)(offers + first);
        for (int i = 0; i < 2; ++i) {
            ((__m512i *)(answers + first))[i] = _mm512_permutex2var_epi32(
                    halves[0], ((const __m512i *)(sources + first))[i], halves[1]);
        }
    }
}
#else
static void shuffle_whole_warp(uint32_t *answers, const uint32_t *offers, const uint32_t *sources)
{
    for (unsigned lane = 0; lane < CUEMU_WARP_SIZE; ++lane)
        answers[lane] = offers[sources[lane]];
}
#endif

// A lane that takes no part gives 0.
static void shuffle(uint32_t *answers, const uint32_t *offers, const uint32_t *sources,
                    unsigned lanes, unsigned members)
{
    if (lanes == ~0U) {
        shuffle_whole_warp(answers, offers, sources);
        return;
    }
    while (lanes) {
        const unsigned lane = take_lowest(&lanes);
        answers[lane] = members >> sources[lane] & 1 ? offers[sources[lane]] : 0;
    }
}

static uint32_t combine(enum cuemu_meeting meeting, uint32_t a, uint32_t b)
{
    switch (meeting) {
    case CUEMU_MEET_MIN:
        return (uint32_t)MIN((int32_t)a, (int32_t)b);
    case CUEMU_MEET_MAX:
        return (uint32_t)MAX((int32_t)a, (int32_t)b);
    case CUEMU_MEET_UNSIGNED_MIN:
        return MIN(a, b);
    case CUEMU_MEET_UNSIGNED_MAX:
        return MAX(a, b);
    case CUEMU_MEET_AND:
        return a & b;
    case CUEMU_MEET_OR:
        return a | b;
    case CUEMU_MEET_XOR:
        return a ^ b;
    default:
        return a + b;
    }
}

// For a warp function that gives all its members the same.
static uint32_t common_answer(enum cuemu_meeting meeting, const uint32_t *offers, unsigned members)
{
    if (meeting == CUEMU_MEET_BALLOT)
        return members & ~lanes_equal_to(offers, 0);
    uint32_t result = offers[take_lowest(&members)];
    while (members)
        result = combine(meeting, result, offers[take_lowest(&members)]);
    return result;
}

void cuemu_answer(struct cuemu_steering *block, const struct cuemu_stop *stop, unsigned warp,
                  unsigned lanes, unsigned members)
{
    const unsigned first = warp * CUEMU_WARP_SIZE;
    uint32_t *answers = block->answers[0] + first;
    if (stop->meeting == CUEMU_MEET_SHUFFLE) {
        for (int word = 0; word < stop->words; ++word) {
            shuffle(block->answers[word] + first, block->offers[word] + first,
                    block->sources + first, lanes, members);
        }
    } else if (stop->meeting == CUEMU_MEET_MATCH) {
        while (lanes) {
            const unsigned lane = take_lowest(&lanes);
            answers[lane] = members;
            for (int word = 0; word < stop->words; ++word) {
                const uint32_t *offers = block->offers[word] + first;
                answers[lane] &= lanes_equal_to(offers, offers[lane]);
            }
        }
    } else if (stop->meeting != CUEMU_MEET_WARP) {
        set_lanes(answers, lanes, common_answer(stop->meeting, block->offers[0] + first, members));
    }
}

void cuemu_answer_whole_warps(struct cuemu_steering *block, const struct cuemu_stop *stop,
                              unsigned warps)
{
#ifdef __x86_64__
    if (stop->meeting == CUEMU_MEET_SHUFFLE && __builtin_cpu_supports("avx512f")) {
        for (int word = 0; word < stop->words; ++word)
            shuffle_widely(block->answers[word], block->offers[word], block->sources, warps);
        return;
    }
#endif
    while (warps)
        cuemu_answer(block, stop, take_lowest(&warps), ~0U, ~0U);
}
