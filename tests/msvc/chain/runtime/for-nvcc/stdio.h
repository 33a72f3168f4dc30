/* Wine's own has inline functions that only clang can read. start.c defines the two here. */
#pragma once
#include <corecrt.h>

extern "C" {
typedef struct _iobuf FILE;
FILE *__acrt_iob_func(unsigned);
int puts(const char *);
int printf(const char *, ...);
int fprintf(FILE *, const char *, ...);
}
#define stderr __acrt_iob_func(2)
