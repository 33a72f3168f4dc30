/* cu++filt.exe, which NVIDIA's wheels lack, on top of its library, which they have. */
#include <stdio.h>
#include <stdlib.h>

char *__cu_demangle(const char *name, char *buffer, size_t *size, int *status);

int main(int argc, char **argv)
{
    for (int i = 1, status = 0; i < argc; i++) {
        const char *name = __cu_demangle(argv[i], NULL, NULL, &status);
        puts(name ? name : argv[i]);
    }
    return 0;
}

/* The library needs a mutex. */
#pragma comment(linker, "/defaultlib:msvcp140")
