#include "lanes.h"

#include "support.h"

#include <string.h>

enum { SOURCE_COUNT = 8 };

struct source
{
    curandGenerator_t generator;
    unsigned long long distance; // of all its lanes
    unsigned long long last_use;
};

struct lanes
{
    struct seeding seeding;
    size_t count;
    size_t width; // the items that a lane gives in its turn
    unsigned long long next_position, uses;
    bool is_out_of_step;
    struct source sources[SOURCE_COUNT]; // kept, as seeding one takes up to seconds
    unsigned long long distances[]; // in turns of plain bits
};

// A call's turns, numbered from the seed on. One that it does not use up leaves its lane as it was.
struct turns
{
    unsigned long long first_item, end_item;
    unsigned long long first, end, end_of_whole;
    unsigned stride; // the distance that a turn moves its lane
    size_t item_size;
};

// The counts are those in cuRAND's manual, under "Ordering".
static size_t lane_count(struct seeding it)
{
    switch (it.type) {
    case CURAND_RNG_PSEUDO_DEFAULT:
    case CURAND_RNG_PSEUDO_XORWOW:
        return 4096;
    case CURAND_RNG_PSEUDO_MRG32K3A:
        return it.ordering == CURAND_ORDERING_PSEUDO_LEGACY ? 4096 : 81920;
    case CURAND_RNG_PSEUDO_PHILOX4_32_10:
        return 65536;
    default:
        return 0;
    }
}

struct lanes *lanes_create(struct seeding seeding, unsigned long long position)
{
    const size_t count = lane_count(seeding);
    REQUIRE(count, NULL);
    struct lanes *lanes = allocate(1, sizeof *lanes + count * sizeof *lanes->distances);
    lanes->seeding = seeding;
    lanes->count = count;
    lanes->width = seeding.type == CURAND_RNG_PSEUDO_PHILOX4_32_10 ? 4 : 1;
    lanes->next_position = position;
    const unsigned long long turn = position / lanes->width;
    for (size_t i = 0; i < count; ++i)
        lanes->distances[i] = turn / count + (i < turn % count);
    return lanes;
}

void lanes_destroy(struct lanes *lanes)
{
    for (int i = 0; lanes && i < SOURCE_COUNT && lanes->sources[i].generator; ++i)
        REAL(curandDestroyGenerator)(lanes->sources[i].generator);
    free(lanes);
}

bool comes_in_pairs(curandRngType_t type, enum distribution distribution)
{
    return distribution >= NORMAL && distribution != POISSON && type < CURAND_RNG_QUASI_DEFAULT
            && type != CURAND_RNG_PSEUDO_MTGP32 && type != CURAND_RNG_PSEUDO_PHILOX4_32_10;
}

static struct turns turns_of(const struct lanes *lanes, unsigned long long position,
                             const struct request *request)
{
    const curandRngType_t type = lanes->seeding.type;
    const unsigned numbers = comes_in_pairs(type, request->distribution) ? 2 : 1;
    const bool takes_two_words =
            request->element_size == sizeof(double) && type != CURAND_RNG_PSEUDO_MRG32K3A;
    const unsigned long long end = position + request->count / numbers;
    return (struct turns){ position,
                           end,
                           position / lanes->width,
                           howmany(end, lanes->width),
                           end / lanes->width,
                           numbers << takes_two_words,
                           numbers * request->element_size };
}

bool lanes_are_in_step(struct lanes *lanes, unsigned long long position)
{
    const size_t row = lanes->count * lanes->width;
    lanes->is_out_of_step |= position % row != lanes->next_position % row;
    return !lanes->is_out_of_step;
}

void lanes_advance(struct lanes *lanes, unsigned long long position, const struct request *request)
{
    const struct turns it = turns_of(lanes, position, request);
    for (unsigned long long turn = it.first; turn < MIN(it.end_of_whole, it.first + lanes->count);
         ++turn)
        lanes->distances[turn % lanes->count] +=
                howmany(it.end_of_whole - turn, lanes->count) * it.stride;
    lanes->next_position = it.end_item;
}

static curandStatus_t find_source(struct source **found, struct lanes *lanes,
                                  unsigned long long distance)
{
    struct source *oldest = lanes->sources;
    for (*found = lanes->sources; *found < lanes->sources + SOURCE_COUNT; ++*found) {
        if ((*found)->generator && (*found)->distance == distance)
            return CURAND_STATUS_SUCCESS;
        oldest = (*found)->last_use < oldest->last_use ? *found : oldest;
    }
    *found = oldest;
    if (!oldest->generator) {
        TRY(REAL(curandCreateGeneratorHost)(&oldest->generator, lanes->seeding.type));
        TRY(REAL(curandSetPseudoRandomGeneratorSeed)(oldest->generator, lanes->seeding.seed));
        TRY(REAL(curandSetGeneratorOrdering)(oldest->generator, lanes->seeding.ordering));
    }
    oldest->distance = distance;
    TRY(REAL(curandSetGeneratorOffset)(oldest->generator, distance * lanes->count * lanes->width));
    return REAL(curandGenerateSeeds)(oldest->generator);
}

// Copies a turn's items from a row to their place in the output.
static void pick(const struct lanes *lanes, const struct turns *it, unsigned long long turn,
                 const char *row, char *out)
{
    const unsigned long long first = MAX(turn * lanes->width, it->first_item);
    const unsigned long long end = MIN((turn + 1) * lanes->width, it->end_item);
    memcpy(out + (first - it->first_item) * it->item_size,
           row + first % (lanes->count * lanes->width) * it->item_size,
           (end - first) * it->item_size);
}

// Draws for the lanes that are as far from the seed as that of a turn, which is the first of
// theirs.
static curandStatus_t draw_alike(struct lanes *lanes, const struct turns *it,
                                 unsigned long long leader, const struct request *row, char *out,
                                 bool *is_drawn)
{
    const unsigned long long distance = lanes->distances[leader % lanes->count];
    struct source *source = NULL;
    TRY(find_source(&source, lanes, distance));
    source->last_use = ++lanes->uses;
    for (unsigned long long start = leader, end = it->first + lanes->count; start < it->end;
         start += lanes->count, end += lanes->count) {
        TRY(draw(source->generator, row));
        source->distance += it->stride;
        for (unsigned long long turn = start; turn < MIN(end, it->end); ++turn) {
            if (lanes->distances[turn % lanes->count] != distance)
                continue;
            pick(lanes, it, turn, row->out, out);
            is_drawn[turn % lanes->count] = true;
        }
    }
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t lanes_draw(struct lanes *lanes, unsigned long long position,
                          const struct request *request)
{
    const struct turns it = turns_of(lanes, position, request);
    struct request row = *request;
    row.count = lanes->count * lanes->width * it.item_size / request->element_size;
    row.out = allocate(row.count, row.element_size);
    bool *is_drawn = allocate(lanes->count, sizeof *is_drawn);
    curandStatus_t status = CURAND_STATUS_SUCCESS;
    for (unsigned long long turn = it.first; !status && turn < MIN(it.end, it.first + lanes->count);
         ++turn) {
        if (!is_drawn[turn % lanes->count])
            status = draw_alike(lanes, &it, turn, &row, request->out, is_drawn);
    }
    free(is_drawn);
    free(row.out);
    return status;
}
