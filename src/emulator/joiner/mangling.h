#ifndef CUEMU_JOINER_MANGLING_H
#define CUEMU_JOINER_MANGLING_H

#include <stdbool.h>

// These return strings from malloc.

// A symbol's name in the source, with its scopes, and without template arguments or parameters.
char *mangling_plain_name(const char *symbol);
// A symbol's name without the numbers of its lambdas, which the two passes may count differently.
char *mangling_common_name(const char *symbol);

// Whether it is an instance of cuemu::device_code<Kernel>::entry.
bool mangling_is_kernel_entry(const char *symbol);
// Whether it is an instance of cuemu::shared_footprint<Declaration>::bytes.
bool mangling_is_shared_footprint(const char *symbol);

#endif
