#ifndef CUEMU_SYMBOL_H
#define CUEMU_SYMBOL_H

#include "memory/allocation.h"

cudaError_t cuemu_find_symbol(struct cuemu_allocation *found, const void *symbol);
// with_host is the kind that a copy between the host and the symbol has.
cudaError_t cuemu_check_symbol_copy(const void *symbol, size_t offset, size_t size,
                                    enum cudaMemcpyKind kind, enum cudaMemcpyKind with_host);

#endif
