#include "translate.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static FILE *nowhere;
    nowhere = nowhere ? nowhere : fopen("/dev/null", "w");
    struct translation input = { .text = (const char *)data,
                                 .size = size,
                                 .is_separable = size % 2 };
    translate(&input, nowhere, nowhere);
    input.symbols = nowhere;
    translate(&input, nowhere, nowhere);
    return 0;
}
