#include "base/operation.h"

#include "base/report.h"

#include <stdlib.h>
#include <string.h>

enum { OPERATION_ALIGNMENT = 64 };

struct cuemu_operation *cuemu_operation_allocate(size_t size)
{
    void *memory = NULL;
    return cuemu_allocated(posix_memalign(&memory, OPERATION_ALIGNMENT, size) ? NULL : memory);
}

struct cuemu_operation *cuemu_operation_copy(const struct cuemu_operation *operation)
{
    return memcpy(cuemu_operation_allocate(operation->size), operation, operation->size);
}
