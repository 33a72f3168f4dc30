// Usage: translator [--separable] [--keep-unused] [--device=SYMBOL-LIST] INPUT.ii >OUTPUT.ii

#include "translate.h"

#include <err.h>
#include <fcntl.h>
#include <getopt.h>
#include <limits.h>
#include <stdlib.h>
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

static void finish(FILE *file)
{
    if (file && (ferror(file) || fclose(file) != 0))
        err(EXIT_FAILURE, "cannot write the translation");
}

int main(int argc, char **argv)
{
    static const struct option options[] = { { "separable", no_argument, NULL, 's' },
                                             { "keep-unused", no_argument, NULL, 'k' },
                                             { "device", required_argument, NULL, 'd' },
                                             { 0 } };
    struct translation input = { 0 };
    for (int option; (option = getopt_long(argc, argv, "", options, NULL)) != -1;) {
        if (option == 's')
            input.is_separable = true;
        else if (option == 'k')
            input.keeps_unused = true;
        else if (option != 'd')
            return EXIT_FAILURE;
        else if (!(input.symbols = fopen(optarg, "w")))
            err(EXIT_FAILURE, "cannot write %s", optarg);
    }
    if (optind != argc - 1)
        errx(EXIT_FAILURE, "usage: %s [OPTION]... INPUT.ii", argv[0]);
    input.text = map_file(argv[optind], &input.size);
    const bool succeeded = translate(&input, stdout, stderr);
    finish(stdout);
    finish(input.symbols);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
