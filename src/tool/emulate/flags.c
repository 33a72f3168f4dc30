#include "flags.h"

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
static const char target_patterns[] = "--target=* --sysroot=* -B* -m32 -m64";
// clang must not make use of what it takes for undefined, and device code has no exceptions.
// Interleaving would reorder one thread's accesses in a loop that is marked as parallel.
static const char before_lowering[] =
        "-fno-strict-float-cast-overflow -fno-strict-return -fno-delete-null-pointer-checks "
        "-Xclang -no-enable-noundef-analysis -fignore-exceptions "
        "-mllvm -enable-interleaved-mem-accesses=false";

typedef struct
{
    Words flags;
    const Options *options;
    bool is_clang, is_lowered;
} EmulatedBuild;

static void add_flags(Words *flags, const char *text)
{
    words_add_all(flags, words_split(text, " ", NoQuoting));
}

static bool is_true(const EmulatedBuild *build, const char *option, bool otherwise)
{
    const char *value = options_value(build->options, option);
    return value ? equal(value, "true") : otherwise;
}

static const char *last_flag(const EmulatedBuild *build, const char *patterns)
{
    return words_last_match(build->flags, patterns);
}

// The lowest that nvcc's options name, as in sm_86 or arch=compute_90a,code=sm_90a, or else
// qmake's.
static const char *emulated_architecture(const EmulatedBuild *build)
{
    long lowest = 0;
    for (size_t i = 0; i < build->options->count; i++) {
        const Option *option = &build->options->option[i];
        const long number = strtol(option->value + strcspn(option->value, DIGITS), NULL, 10);
        if (matches(option->name, "-arch -gencode") && number && (!lowest || number < lowest))
            lowest = number;
    }
    const char *given = last_flag(build, "-DCUEMU_ARCHITECTURE=*");
    return lowest ? format("%ld0", lowest) : given ? strchr(given, '=') + 1 : "750";
}

// The joiner needs machine code, and a section for each variable.
static Words common_flags(const EmulatedBuild *build, bool is_device)
{
    Words flags = { 0 };
    add_flags(&flags, "-fno-plt");
    // Kernels pun types freely, and a large frame must not step over its stack's guard.
    add_flags(&flags, "-fno-strict-aliasing -fstack-clash-protection");
    for (size_t i = 0; i < build->flags.count; i++) {
        const char *flag = build->flags.word[i];
        if (is_device && equal(flag, "-Ofast"))
            words_add(&flags, "-O3");
        else if (!matches(flag, pedantic) && !matches(flag, "-DCUEMU_ARCHITECTURE=*")
                 && !(is_device && matches(flag, host_arithmetic)))
            words_add(&flags, flag);
    }
    words_add(&flags, format("-DCUEMU_ARCHITECTURE=%s", emulated_architecture(build)));
    add_flags(&flags, "-fno-lto -fdata-sections -Wno-error");
    // Preprocessed text has lost the macros and comments that keep these quiet.
    add_flags(&flags,
              build->is_clang ? "-Wno-unused-command-line-argument -Wno-parentheses-equality "
                                "-Wno-gnu-line-marker -Wno-unknown-warning-option -fno-addrsig"
                              : "-Wno-implicit-fallthrough");
    // Under nvcc the host compiler never sees a kernel, so projects have not kept theirs free of
    // its warnings, nor of what it alone calls an error.
    add_flags(&flags, "-Wno-sign-compare -Wno-unused-parameter -Wno-narrowing");
    if (!build->is_clang)
        add_flags(&flags, "-Wno-maybe-uninitialized -fpermissive");
    return flags;
}

static bool is_for_gcov(const EmulatedBuild *build)
{
    return !build->is_clang && last_flag(build, "--coverage -fprofile-arcs")
            && last_flag(build, "--coverage -ftest-coverage");
}

static Words host_pass_flags(const EmulatedBuild *build)
{
    Words flags = common_flags(build, false);
    if (is_for_gcov(build))
        words_add(&flags, "-DCUEMU_COVERAGE");
    // What only kernels use seems unused here. The device pass sees all, and warns.
    add_flags(&flags, "-Wno-unused -Wno-unused-function -Wno-unused-variable");
    if (build->is_clang)
        words_add(&flags, "-Wno-unneeded-internal-declaration");
    return flags;
}

static Words device_pass_flags(const EmulatedBuild *build)
{
    Words flags = common_flags(build, true);
    words_add(&flags, format("-D__CUDA_ARCH__=%s", emulated_architecture(build)));
    add_flags(&flags,
              "-DCUEMU_DEVICE_SIDE -DCUDA_DOUBLE_MATH_FUNCTIONS -ffunction-sections "
              "-fno-math-errno -fno-trapping-math");
    // Under -fPIC, a device function would not be inlined otherwise.
    words_add(&flags, "-fno-semantic-interposition");
    // For what the translator writes.
    add_flags(&flags,
              build->is_clang ? "-Wno-dangling-else -Wno-unevaluated-expression"
                              : "-Wno-dangling-else");
    add_flags(&flags, "-Wno-unused-value -Wno-attributes");
    // The joiner sends these calls to the runtime, by their names.
    add_flags(&flags, "-U_FORTIFY_SOURCE -fno-builtin-printf -fno-builtin-malloc -fcheck-new");
    // A function of both passes must have two numbers in gcov's files.
    if (is_for_gcov(build))
        words_add(&flags, "--param=profile-func-internal-id=1");
    // The front end has its own.
    add_flags(&flags, "-fno-builtin-fmin -fno-builtin-fminf -fno-builtin-fmax -fno-builtin-fmaxf");
    const bool fuses = is_true(build, "-fmad", true) && !build->is_lowered;
    words_add(&flags, fuses ? "-ffp-contract=fast" : "-ffp-contract=off");
    if (build->is_lowered)
        add_flags(&flags, before_lowering);
    // Products that g++ has gathered into a vector are no longer fused.
    if (!build->is_clang)
        words_add(&flags, "-fno-tree-slp-vectorize");
    // Only what is inlined in a kernel gets fused products, and clang's "flatten" goes one call
    // deep.
    if (build->is_clang && !build->is_lowered)
        add_flags(&flags, "-mllvm -inline-threshold=20000");
    if (is_true(build, "-ftz", options_value(build->options, "-use_fast_math") != NULL))
        words_add(&flags, "-DCUEMU_FLUSHES_SUBNORMALS");
    // The sanitizer sees the bounds of local arrays, and knows host code by its calls for coverage.
    if (last_flag(build, "-DCUEMU_SANITIZE")) {
        add_flags(&flags, "-fsanitize=object-size -fno-sanitize-coverage=trace-pc");
        add_flags(&flags,
                  build->is_clang ? "-fsanitize=array-bounds -fno-sanitize-coverage=func"
                                  : "-fsanitize=bounds");
    }
    return flags;
}

static bool is_optimised(const EmulatedBuild *build)
{
    const char *level = last_flag(build, "-O*");
    return level && !matches(level, "-O0 -Og");
}

// Debuggers, sanitizers and gcov want each thread to run the kernel as it is written.
static bool splits_kernels(const EmulatedBuild *build)
{
    return is_optimised(build)
            && !last_flag(
                    build,
                    "-DCUEMU_NO_SPLIT -DCUEMU_SANITIZE* -fsanitize=* --coverage -fprofile-arcs");
}

// Only at -O3 does g++ unroll inner loops before it vectorises the loop over the threads.
static Words split_flags(const EmulatedBuild *build)
{
    Words flags = device_pass_flags(build);
    if (!build->is_clang)
        add_flags(&flags, "-O3 --param=vect-epilogues-nomask=0");
    return flags;
}

// The project's flags may be g++'s, and both passes are clang's.
static Words for_lowering(const EmulatedBuild *build)
{
    // addr2line 2.40 loses inlined calls in clang's DWARF 5.
    Words flags = WORDS("-DCUEMU_LOWERING", "-fdebug-default-version=4");
    for (size_t i = 0; i < build->flags.count; i++) {
        // The lowering knows the emulator's own code by its line tables.
        if (!matches(build->flags.word[i], "--param=* -g0"))
            words_add(&flags, build->flags.word[i]);
    }
    // That would add a common symbol, which the joiner cannot make private.
    if (last_flag(build, "-fsanitize=*address*"))
        words_add(&flags, "-fno-sanitize-address-globals-dead-stripping");
    if (last_flag(build, "--param=tsan-*")) {
        add_flags(&flags,
                  "-mllvm -tsan-distinguish-volatile -mllvm -tsan-instrument-func-entry-exit=0 "
                  "-mllvm -tsan-instrument-read-before-write -fsanitize-coverage=func");
    }
    return flags;
}

static Words lowering_options(const EmulatedBuild *build)
{
    const bool is_fast = options_value(build->options, "-use_fast_math") != NULL;
    const struct
    {
        bool applies;
        const char *option;
    } table[] = { { is_optimised(build), "--optimise" },
                  { splits_kernels(build), "--split" },
                  { last_flag(build, "-fsanitize=*") != NULL, "--instrumented" },
                  { is_true(build, "-fmad", true), "--fuse" },
                  { is_true(build, "-ftz", is_fast), "--flush-subnormals" },
                  { is_fast, "--fast-maths" },
                  { last_flag(build, "-D__CUDACC_RDC__") != NULL, "--separable" },
                  { last_flag(build, "-DCUEMU_VERBOSE") != NULL, "--verbose" } };
    Words options = { 0 };
    for (size_t i = 0; i < sizeof table / sizeof *table; i++) {
        if (table[i].applies)
            words_add(&options, table[i].option);
    }
    return options;
}

static Words target_flags(const EmulatedBuild *build)
{
    Words flags = { 0 };
    for (size_t i = 0; i < build->flags.count; i++) {
        const bool is_pair = matches(build->flags.word[i], "-target --sysroot -B");
        if (is_pair && i + 1 < build->flags.count)
            words_add(&flags, build->flags.word[i++]);
        if (is_pair || matches(build->flags.word[i], target_patterns))
            words_add(&flags, build->flags.word[i]);
    }
    return flags;
}

PassFlags flags_of_passes(Words cxx_flags, const Options *options, PassCompiler compiler)
{
    EmulatedBuild build = { words_concat(cxx_flags, (Words){ 0 }), options, compiler != CompilerGcc,
                            compiler == CompilerClangAndLowering };
    const char *standard = options_value(options, "-std");
    for (size_t i = 0; i < options->host_flags.count; i++) {
        // As nvcc does with g++, its -std keeps the GNU dialect.
        const char *flag = options->host_flags.word[i], *given = after(flag, "-std=");
        const bool is_of_nvcc = given && standard && equal(given, standard);
        words_add(&build.flags, is_of_nvcc ? format("-std=gnu%s", standard + 1) : flag);
    }
    if (build.is_lowered)
        build.flags = for_lowering(&build);
    return (PassFlags){ .host = host_pass_flags(&build),
                        .device = device_pass_flags(&build),
                        .split = split_flags(&build),
                        .lowering = lowering_options(&build),
                        .target = target_flags(&build),
                        .is_separable = last_flag(&build, "-D__CUDACC_RDC__") != NULL,
                        .splits_kernels = splits_kernels(&build),
                        .tells_of_splits = last_flag(&build, "-DCUEMU_VERBOSE") != NULL };
}
