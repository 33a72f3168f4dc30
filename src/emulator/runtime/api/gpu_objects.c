// The registration calls of objects that nvcc compiled, so that a ready-made library can be linked
// for its host code. Its kernels are registered with no code, and a use of one fails with a
// message.

#include "base/report.h"
#include "base/status.h"
#include "exec/kernels.h"

#include <stdlib.h>

// The handle of an object is the address of its list of these.
struct entry
{
    struct cuemu_kernel kernel;
    struct entry *next;
};

// The parameters that are left out here are not needed.
// NOLINTBEGIN(bugprone-reserved-identifier)

struct entry **__cudaRegisterFatBinary(void)
{
    return cuemu_allocated(calloc(1, sizeof(void *)));
}

void __cudaRegisterFunction(struct entry **object, const void *function, const char *name)
{
    struct entry *added = cuemu_allocated(malloc(sizeof *added));
    *added = (struct entry){ { .name = name, .address = function }, *object };
    *object = added;
    cuemu_add_kernel(&added->kernel);
}

void __cudaUnregisterFatBinary(struct entry **object)
{
    for (struct entry *it = *object, *next = NULL; it; it = next) {
        next = it->next;
        cuemu_remove_kernel(&it->kernel);
        free(it);
    }
    free(object);
}

void __cudaRegisterFatBinaryEnd(void) { }
void __cudaRegisterVar(void) { }

bool __cudaInitModule(void)
{
    return false;
}

cudaError_t __cudaPushCallConfiguration(void)
{
    return cudaSuccess;
}

cudaError_t __cudaPopCallConfiguration(void)
{
    return cudaSuccess;
}

cudaError_t __cudaGetKernel(const void **handle, const void *function)
{
    *handle = function;
    return cudaSuccess;
}

cudaError_t __cudaLaunchKernel(const void *handle)
{
    struct cuemu_kernel *kernel = NULL;
    return cuemu_find_kernel(&kernel, handle);
}

cudaError_t __cudaLaunchKernel_ptsz(const void *handle)
{
    return __cudaLaunchKernel(handle);
}

// NOLINTEND(bugprone-reserved-identifier)
