// Runs a kernel in one block, and prints the first four numbers that it wrote.

#pragma once

#include "../../emulation/programs/show.h"

template<class... Parameters, class... Arguments>
void show(const char *label, int threads, void (*kernel)(int *, Parameters...),
          Arguments... arguments)
{
    const Results<int> out(64);
    kernel<<<1, threads>>>(out, arguments...);
    finish();
    printf("%s: %d %d %d %d\n", label, out[0], out[1], out[2], out[3]);
}
