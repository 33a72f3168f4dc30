#pragma once

#include <cuda_bf16.h>

#include <cuemu/hide_cuda.h>
#include_next <cuda_fp8.h>
#include <cuemu/show_cuda.h>
