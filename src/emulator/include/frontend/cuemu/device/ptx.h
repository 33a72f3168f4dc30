// What translated PTX calls: see translator/ptx/forms.c.

#pragma once

#include <cuemu/ptx/integers.h>
#include <cuemu/ptx/memory.h>
#include <cuemu/ptx/reals.h>
#include <cuemu/ptx/tensors.h>
#include <cuemu/ptx/threads.h>
