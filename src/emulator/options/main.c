// Usage: options [--clang] COMPILER-FLAG... -- NVCC-FLAG... >FLAGS.sh
//
// Works out the flags of each side of an emulated .cu file, and writes them as sh:
//
//   with_flags SET COMMAND...   runs the command with a set of flags after its own: host, device,
//                               split (the device's, once kernels are split) or target
//   options_files               prints the names of nvcc's options files
//   separable                   a variable, empty without separable compilation
//   splits, verbose             the same for splitting kernels, and for telling of it

#include "nvcc.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// g++ objects to line markers under these.
static const char pedantic[] = "-pedantic* -Wpedantic -Werror=pedantic";
// nvcc keeps the host compiler's flags from device code.
static const char host_arithmetic[] =
        "-ffast-math -funsafe-math-optimizations -ffinite-math-only -fassociative-math "
        "-freciprocal-math -fno-signed-zeros -fcx-limited-range -fsingle-precision-constant "
        "-ffloat-store -ffp-model=* -fapprox-func -fno-honor-* -frounding-math -mrecip* -mfpmath=*";
// What the linker must know to join the two.
static const char target[] = "--target=* --sysroot=* -B?* -m32 -m64";

struct build
{
    struct words flags;
    struct nvcc nvcc;
    bool is_clang;
};

static bool is_true(const char *value, bool otherwise)
{
    return value ? strcmp(value, "true") == 0 : otherwise;
}

static const char *last_flag(const struct build *build, const char *patterns)
{
    for (size_t i = build->flags.count; i-- > 0;) {
        if (word_matches(build->flags.items[i], patterns))
            return build->flags.items[i];
    }
    return NULL;
}

static const char *architecture(const struct build *build)
{
    static char number[16];
    const char *given = last_flag(build, "-DCUEMU_ARCHITECTURE=*");
    snprintf(number, sizeof number, "%d",
             build->nvcc.architecture ? build->nvcc.architecture : 750);
    return given && !build->nvcc.architecture ? strchr(given, '=') + 1 : number;
}

// The joiner needs machine code, and a section for each variable.
static struct words common_flags(const struct build *build, bool is_device)
{
    struct words flags = { 0 };
    words_add_all(&flags, "-fopenmp -fno-plt");
    // Kernels pun types freely, and a large frame must not step over its stack's guard.
    words_add_all(&flags, "-fno-strict-aliasing -fstack-clash-protection");
    for (size_t i = 0; i < build->flags.count; ++i) {
        const char *flag = build->flags.items[i];
        if (is_device && strcmp(flag, "-Ofast") == 0)
            words_add(&flags, "-O3");
        else if (!word_matches(flag, pedantic) && !word_matches(flag, "-DCUEMU_ARCHITECTURE=*")
                 && !(is_device && word_matches(flag, host_arithmetic)))
            words_add(&flags, flag);
    }
    words_add(&flags, word_joined("-DCUEMU_ARCHITECTURE=", architecture(build)));
    words_add_all(&flags, "-fno-lto -fdata-sections -Wno-error");
    // Preprocessed text has lost the macros and comments that keep these quiet.
    words_add_all(&flags,
                  build->is_clang ? "-Wno-unused-command-line-argument -Wno-parentheses-equality "
                                    "-Wno-gnu-line-marker -Wno-unknown-warning-option -fno-addrsig"
                                  : "-Wno-implicit-fallthrough");
    // Under nvcc the host compiler never sees a kernel, so projects have not kept theirs free of
    // its warnings, nor of what it alone calls an error.
    words_add_all(&flags, "-Wno-sign-compare -Wno-unused-parameter -Wno-narrowing");
    if (!build->is_clang)
        words_add_all(&flags, "-Wno-maybe-uninitialized -fpermissive");
    return flags;
}

static bool is_for_gcov(const struct build *build)
{
    return !build->is_clang && last_flag(build, "--coverage -fprofile-arcs")
            && last_flag(build, "--coverage -ftest-coverage");
}

static struct words host_flags(const struct build *build)
{
    struct words flags = common_flags(build, false);
    if (is_for_gcov(build))
        words_add(&flags, "-DCUEMU_COVERAGE");
    // What only kernels use seems unused here. The device's side sees all, and warns.
    words_add_all(&flags, "-Wno-unused -Wno-unused-function -Wno-unused-variable");
    if (build->is_clang)
        words_add(&flags, "-Wno-unneeded-internal-declaration");
    return flags;
}

static struct words device_flags(const struct build *build)
{
    const struct nvcc *nvcc = &build->nvcc;
    struct words flags = common_flags(build, true);
    words_add(&flags, word_joined("-D__CUDA_ARCH__=", architecture(build)));
    words_add_all(&flags,
                  "-DCUEMU_DEVICE_SIDE -DCUDA_DOUBLE_MATH_FUNCTIONS -ffunction-sections "
                  "-fno-math-errno -fno-trapping-math");
    // Under -fPIC, a device function would not be inlined otherwise.
    words_add(&flags, "-fno-semantic-interposition");
    // For what the translator writes.
    words_add_all(&flags,
                  build->is_clang ? "-Wno-dangling-else -Wno-unevaluated-expression"
                                  : "-Wno-dangling-else");
    words_add_all(&flags, "-Wno-unused-value -Wno-attributes");
    // The joiner sends these calls to the runtime, by their names.
    words_add_all(&flags, "-U_FORTIFY_SOURCE -fno-builtin-printf -fno-builtin-malloc -fcheck-new");
    // A function of both sides must have two numbers in gcov's files.
    if (is_for_gcov(build))
        words_add(&flags, "--param=profile-func-internal-id=1");
    // The front end has its own.
    words_add_all(&flags,
                  "-fno-builtin-fmin -fno-builtin-fminf -fno-builtin-fmax -fno-builtin-fmaxf");
    words_add(&flags, is_true(nvcc->fmad, true) ? "-ffp-contract=fast" : "-ffp-contract=off");
    // Products that g++ has gathered into a vector are no longer fused.
    if (!build->is_clang)
        words_add(&flags, "-fno-tree-slp-vectorize");
    // Only what is inlined in a kernel gets fused products, and clang's "flatten" goes one call
    // deep.
    if (build->is_clang)
        words_add_all(&flags, "-mllvm -inline-threshold=20000");
    if (is_true(nvcc->ftz, nvcc->is_fast_math))
        words_add(&flags, "-DCUEMU_FLUSHES_SUBNORMALS");
    // The sanitizer sees the bounds of local arrays, and knows host code by its calls for coverage.
    if (last_flag(build, "-DCUEMU_SANITIZE")) {
        words_add_all(&flags, "-fsanitize=object-size -fno-sanitize-coverage=trace-pc");
        words_add_all(&flags,
                      build->is_clang ? "-fsanitize=array-bounds -fno-sanitize-coverage=func"
                                      : "-fsanitize=bounds");
    }
    return flags;
}

// Debuggers, sanitizers and gcov want each thread to run the kernel as it is written.
static bool splits_kernels(const struct build *build)
{
    const char *level = last_flag(build, "-O*");
    return level && !word_matches(level, "-O0 -Og")
            && !last_flag(
                    build,
                    "-DCUEMU_NO_SPLIT -DCUEMU_SANITIZE* -fsanitize=* --coverage -fprofile-arcs");
}

// Only at -O3 does g++ unroll inner loops before it vectorises the loop over the threads.
static struct words split_flags(const struct build *build)
{
    struct words flags = device_flags(build);
    if (!build->is_clang)
        words_add_all(&flags, "-O3 --param=vect-epilogues-nomask=0");
    return flags;
}

static struct words target_flags(const struct build *build)
{
    struct words flags = { 0 };
    for (size_t i = 0; i < build->flags.count; ++i) {
        const bool is_pair = word_matches(build->flags.items[i], "-target --sysroot -B");
        if (is_pair && i + 1 < build->flags.count)
            words_add(&flags, build->flags.items[i++]);
        if (is_pair || word_matches(build->flags.items[i], target))
            words_add(&flags, build->flags.items[i]);
    }
    return flags;
}

static void print_case(const char *name, struct words flags)
{
    printf("    %s) shift && \"$@\"", name);
    words_print(&flags);
    puts(" ;;");
    free(flags.items);
}

int main(int argc, char **argv)
{
    static struct build build;
    static struct words of_nvcc;
    struct words *list = &build.flags;
    build.is_clang = argc > 1 && strcmp(argv[1], "--clang") == 0;
    for (int i = 1 + build.is_clang; i < argc; ++i) {
        if (list == &build.flags && strcmp(argv[i], "--") == 0)
            list = &of_nvcc;
        else
            words_add(list, argv[i]);
    }
    nvcc_read(&build.nvcc, &of_nvcc);
    for (size_t i = 0; i < build.nvcc.flags.count; ++i)
        words_add(&build.flags, build.nvcc.flags.items[i]);
    if (is_true(build.nvcc.rdc, false))
        words_add(&build.flags, "-D__CUDACC_RDC__");

    printf("separable=%s\n", last_flag(&build, "-D__CUDACC_RDC__") ? "yes" : "");
    printf("splits=%s\n", splits_kernels(&build) ? "yes" : "");
    printf("verbose=%s\n", last_flag(&build, "-DCUEMU_VERBOSE") ? "yes" : "");
    puts("with_flags() {\n    case $1 in");
    print_case("host", host_flags(&build));
    print_case("device", device_flags(&build));
    print_case("split", split_flags(&build));
    print_case("target", target_flags(&build));
    fputs("    esac\n}\noptions_files() {\n    printf '%s\\n'", stdout);
    words_print(&build.nvcc.files);
    puts("\n}");
    if (ferror(stdout) || fclose(stdout) != 0)
        err(EXIT_FAILURE, "cannot write the flags");
    return EXIT_SUCCESS;
}
