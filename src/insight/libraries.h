// Finds the build folders of the CUDA libraries that the project links, whose kernels are its too.
#ifndef INSIGHT_LIBRARIES_H
#define INSIGHT_LIBRARIES_H

#include <stddef.h>

typedef struct
{
    const char *name, *folder, *makefile, *toolkit;
} Library;

typedef struct
{
    Library *item;
    size_t count;
} Libraries;

Libraries linked_libraries(void);

#endif
