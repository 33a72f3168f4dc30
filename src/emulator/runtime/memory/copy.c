// Copies and fills. Each is of a three-dimensional region, whatever call it came from.

#include "memory/copy.h"

#include "base/hooks.h"
#include "base/status.h"
#include "memory/allocation.h"

#include <string.h>

static bool is_empty(struct cudaExtent extent)
{
    return !extent.width || !extent.height || !extent.depth;
}

static void run_copy(const struct cuemu_operation *operation)
{
    const struct cuemu_copy *copy = (const struct cuemu_copy *)operation;
    for (size_t z = 0; z < copy->extent.depth && copy->extent.width && !cuemu_has_fault(); ++z) {
        for (size_t y = 0; y < copy->extent.height; ++y) {
            CUEMU_HOOK(transfers(cuemu_row_of(copy->to, y, z), cuemu_row_of(copy->from, y, z),
                                 copy->extent.width));
            memmove(cuemu_row_of(copy->to, y, z), cuemu_row_of(copy->from, y, z),
                    copy->extent.width);
        }
    }
}

struct staged_copy
{
    struct cuemu_copy copy;
    char bytes[];
};

static struct cuemu_copy from_stage(const struct staged_copy *staged)
{
    struct cuemu_copy copy = staged->copy;
    copy.from = (struct cuemu_region){ (char *)staged->bytes, copy.extent.width,
                                       copy.extent.width * copy.extent.height };
    return copy;
}

static void run_staged_copy(const struct cuemu_operation *operation)
{
    const struct cuemu_copy copy = from_stage((const struct staged_copy *)operation);
    run_copy(&copy.operation);
}

struct cuemu_operation *cuemu_copy_stage(const struct cuemu_copy *copy)
{
    const size_t size = sizeof(struct staged_copy) + cuemu_copy_size(copy);
    struct staged_copy *staged = (struct staged_copy *)cuemu_operation_allocate(size);
    staged->copy = *copy;
    staged->copy.operation = (struct cuemu_operation){ run_staged_copy, size, NULL };
    const struct cuemu_copy to_stage = { copy->operation, from_stage(staged).from, copy->from,
                                         copy->extent };
    run_copy(&to_stage.operation);
    return &staged->copy.operation;
}

static void run_fill(const struct cuemu_operation *operation)
{
    const struct cuemu_fill *fill = (const struct cuemu_fill *)operation;
    for (size_t z = 0; z < fill->extent.depth && fill->extent.width && !cuemu_has_fault(); ++z) {
        for (size_t y = 0; y < fill->extent.height; ++y) {
            CUEMU_HOOK(transfers(cuemu_row_of(fill->to, y, z), NULL, fill->extent.width));
            memset(cuemu_row_of(fill->to, y, z), fill->byte, fill->extent.width);
        }
    }
}

static bool is_valid(struct cuemu_region region, struct cudaExtent extent, bool is_on_device)
{
    const struct cuemu_allocation allocation = cuemu_allocation_find(region.start);
    const size_t size =
            (size_t)(cuemu_row_of(region, extent.height - 1, extent.depth - 1) - region.start)
            + extent.width;
    CUEMU_HOOK(covers(region.start, size, false));
    if (allocation.type == cudaMemoryTypeUnregistered)
        return region.start && !is_on_device;
    return cuemu_allocation_holds(&allocation, region.start, size);
}

cudaError_t cuemu_copy_create(struct cuemu_copy *copy, struct cuemu_region to,
                              struct cuemu_region from, struct cudaExtent extent,
                              enum cudaMemcpyKind kind)
{
    CUEMU_ENTER();
    CUEMU_REQUIRE(kind <= cudaMemcpyDefault, cudaErrorInvalidMemcpyDirection);
    *copy = (struct cuemu_copy){ { run_copy, sizeof *copy, NULL }, to, from, extent };
    if (is_empty(extent))
        return cudaSuccess;
    CUEMU_REQUIRE(extent.height == 1 || (extent.width <= to.pitch && extent.width <= from.pitch),
                  cudaErrorInvalidPitchValue);
    CUEMU_REQUIRE((!to.pitch || extent.width <= to.pitch)
                          && (!from.pitch || extent.width <= from.pitch),
                  cudaErrorInvalidValue);
    CUEMU_HOOK(copies(to.start, from.start, kind));
    const bool is_within_device = kind == cudaMemcpyDeviceToDevice;
    CUEMU_REQUIRE(
            is_valid(to, extent, is_within_device || kind == cudaMemcpyHostToDevice)
                    && is_valid(from, extent, is_within_device || kind == cudaMemcpyDeviceToHost),
            cudaErrorInvalidValue);
    return cudaSuccess;
}

cudaError_t cuemu_fill_create(struct cuemu_fill *fill, struct cuemu_region to, int byte,
                              struct cudaExtent extent)
{
    CUEMU_ENTER();
    *fill = (struct cuemu_fill){ { run_fill, sizeof *fill, NULL }, to, extent, byte };
    CUEMU_REQUIRE(is_empty(extent)
                          || ((extent.height * extent.depth == 1 || extent.width <= to.pitch)
                              && is_valid(to, extent, true)),
                  cudaErrorInvalidValue);
    return cudaSuccess;
}
