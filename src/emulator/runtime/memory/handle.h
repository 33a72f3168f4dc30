#ifndef CUEMU_HANDLE_H
#define CUEMU_HANDLE_H

#include <stdbool.h>
#include <stddef.h>

enum cuemu_handle_kind {
    CUEMU_ARRAY,
    CUEMU_MIPMAP,
    CUEMU_TEXTURE,
    CUEMU_SURFACE,
    CUEMU_POOL,
    CUEMU_GRAPH,
    CUEMU_GRAPH_NODE,
    CUEMU_GRAPH_EXEC,
    CUEMU_CONDITION,
    CUEMU_HANDLE_KINDS
};

// Allocates a zeroed object whose address is a handle, which the user may pass in even after it has
// been destroyed.
void *cuemu_handle_create(enum cuemu_handle_kind kind, size_t size);
bool cuemu_handle_is(enum cuemu_handle_kind kind, const void *handle);
void cuemu_handle_destroy(enum cuemu_handle_kind kind, void *handle);

#endif
