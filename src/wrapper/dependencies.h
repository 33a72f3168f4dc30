/* Tells nmake and jom what an output was made from. */
#ifndef DEPENDENCIES_H
#define DEPENDENCIES_H

#include "text.h"

/* The files in the list that nvcc wrote for -MF. */
struct list dependencies_read(const char *name);
/* Writes OUTPUT.d. Each file also gets an empty rule, so that deleting it does not stop make. */
void dependencies_write(const char *output, struct list files);

#endif
