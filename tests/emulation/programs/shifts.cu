// Shifts by as much as the width of the type and more, which C++ leaves undefined.

#include "show.h"

enum Bits { ONE = 1 };

template<int N>
struct Power
{
    static constexpr int value = N;
};

template<int LOG>
__global__ void shift(long long *out, int count, unsigned word)
{
    __shared__ char sized[1 << LOG];
    const struct
    {
        unsigned field : 5;
    } packed = { word };
    out[0] = (1U << count) - 1;
    out[1] = word >> count;
    out[2] = int(word) >> count;
    out[3] = word << (64 - count);
    out[4] = 1LL << 2 * count;
    out[5] = static_cast<unsigned char>(word) << count / 2 >> LOG;
    out[6] = packed.field << count % 8;
    out[7] = (ONE << LOG) + sizeof sized + Power<Power<(64 >> LOG)>::value>::value;
}

int main()
{
    const Results<long long> results(8);
    for (const int count : { 31, 32, 40 }) {
        shift<3><<<1, 1>>>(results, count, 0x87654321);
        results.show("shifts", " %llx");
    }
}
