#pragma once

#include <cuemu/hide_cuda.h>
#include_next <cuda_fp16.h>
#include <cuemu/show_cuda.h>

#include <cuemu/halves.h>

CUEMU_HALF_FUNCTIONS(half)
