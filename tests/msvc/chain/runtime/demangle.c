/* cu++filt.exe, which NVIDIA's wheels lack, on top of its library, which they have. */
#include <stdio.h>
#include <stdlib.h>

char *__cu_demangle(const char *name, char *buffer, size_t *size, int *status);

int main(int argc, char **argv)
{
    int status = 0;
    const char *name = argc == 2 ? __cu_demangle(argv[1], NULL, NULL, &status) : NULL;
    return !name || puts(name) < 0;
}

/* The library needs a mutex. */
#pragma comment(linker, "/defaultlib:msvcp140")
