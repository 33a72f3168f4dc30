// Usage: translator [--separable] DEVICE.ii HOST.ii > OUTPUT.ii

#include "translate.h"

#include <err.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

static const char *map_file(const char *path, size_t *size)
{
    struct stat status;
    const int file = open(path, O_RDONLY);
    if (file < 0 || fstat(file, &status) != 0)
        err(EXIT_FAILURE, "cannot read %s", path);
    if (status.st_size > INT_MAX / 2)
        errx(EXIT_FAILURE, "%s is larger than 1 GiB", path);
    *size = (size_t)status.st_size;
    const char *text = *size ? mmap(NULL, *size, PROT_READ, MAP_PRIVATE, file, 0) : "";
    if (text == MAP_FAILED)
        err(EXIT_FAILURE, "cannot read %s", path);
    return text;
}

int main(int argc, char **argv)
{
    struct translation input = { .is_separable = argc > 1 && strcmp(argv[1], "--separable") == 0 };
    if (argc != 3 + input.is_separable)
        errx(EXIT_FAILURE, "usage: %s [--separable] DEVICE.ii HOST.ii", argv[0]);
    input.device_text = map_file(argv[argc - 2], &input.device_size);
    input.host_text = map_file(argv[argc - 1], &input.host_size);
    const bool succeeded = translate(&input, stdout, stderr);
    if (ferror(stdout) || fclose(stdout) != 0)
        err(EXIT_FAILURE, "cannot write the translation");
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
