#pragma once

__device__ inline int from_header()
{
    return 1000;
}
