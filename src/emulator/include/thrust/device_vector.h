#pragma once

#include_next <thrust/device_vector.h>

// What the CUDA system brings with it.
#include <thrust/system/cuda/error.h>
#include <thrust/system_error.h>
