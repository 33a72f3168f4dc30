#include "flags.h"

#include <stdlib.h>
#include <string.h>

// Compilers differ in these families, and most of their flags only tune the code.
static const char compilers_own[] =
        "-f* -m* -g* --param* -specs=* -Wa,* -pedantic* -Wpedantic -Werror* -pg --coverage -B* "
        "--target=* --gcc-* -stdlib=* -save-temps* -MD -MMD -MP -DCUEMU_ARCHITECTURE=*";
static const char compilers_own_pairs[] = "-Xclang -mllvm --param -target -B -Xassembler -MF -MT";
// These change what the source means, or what a tool sees, and clang takes them as g++ does.
static const char understood[] =
        "-fPIC -fpic -fPIE -fpie -f*exceptions -f*rtti -f*signed-char -f*short-enums "
        "-f*short-wchar "
        "-fpack-struct* -fms-extensions -f*char8_t -fwrapv -ftrapv -f*-operator-names "
        "-f*sized-deallocation -f*aligned-new -f*threadsafe-statics -f*access-control "
        "-f*elide-constructors -ftemplate-depth* -fconstexpr-depth=* -fvisibility* -fsanitize* "
        "-fno-sanitize* -fopenmp -fopenmp-simd -f*omit-frame-pointer -f*optimize-sibling-calls "
        "-fno-builtin* -fno-inline -f*stack-protector* -fcf-protection* -f*-prefix-map=* "
        "-fdiagnostics-color* -f*unroll-loops -f*fast-math -f*unsafe-math-optimizations "
        "-f*finite-math-only -f*math-errno -frounding-math -ffp-contract=* -march=* -mcpu=* "
        "-mtune=* "
        "-m32 -m64 -m*sse2 -m*sse3 -m*sse4* -m*avx -m*avx2 -m*avx512* -m*fma -m*f16c -mbmi* "
        "-mpopcnt -mlzcnt -maes -mpclmul -msha -mrdrnd -mrdseed -mcx16 -mcrc32 -mcmodel=* "
        "-mms-bitfields -g -g1 -g2 -g3 -ggdb* -gdwarf*";
// nvcc keeps the host compiler's flags from device code.
static const char host_only[] = "-ffast-math -funsafe-math-optimizations -ffinite-math-only "
                                "-frounding-math -ftrapv -fopenmp*";
// g++ and nvcc take all this. Preprocessed text has also lost the macros that keep some quiet, and
// under nvcc the host compiler never sees a kernel, so projects have not kept theirs free of its
// warnings.
static const char tolerated[] =
        "-Wno-unknown-warning-option -Wno-unused-command-line-argument -Wno-gnu-line-marker "
        "-Wno-parentheses-equality -Wno-self-assign -Wno-constant-logical-operand -Wno-narrowing "
        "-Wno-sign-compare -Wno-unused-parameter -Wno-vla-cxx-extension -Wno-deprecated-ofast "
        "-Wno-deprecated-literal-operator -Wno-missing-template-arg-list-after-template-kw "
        "-Wno-enum-constexpr-conversion -Wno-invalid-constexpr -Wno-reserved-user-defined-literal "
        "-Wno-invalid-specialization -Wno-register -Wno-error=address-of-temporary "
        "-Wno-error=non-pod-varargs "
        "-Wno-error=return-mismatch -Wno-error=return-type -Wno-missing-braces "
        "-Wno-unused-but-set-variable -Wno-unused-but-set-parameter -Wno-unused-private-field "
        "-Wno-unused-const-variable -Wno-unused-lambda-capture";
// clang must not make use of what it takes for undefined, and device code has no exceptions.
// Interleaving would reorder one thread's accesses in a loop that is marked as parallel. Strength
// reduction takes a fifth of the compile time, and makes the loops over threads no faster.
static const char before_lowering[] =
        "-fno-strict-float-cast-overflow -fno-strict-return -fno-delete-null-pointer-checks "
        "-Xclang -no-enable-noundef-analysis -fignore-exceptions "
        "-mllvm -enable-interleaved-mem-accesses=false -mllvm -disable-lsr";

typedef struct
{
    Words flags;
    const Options *options;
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

static Words understood_flags(const EmulatedBuild *build)
{
    Words flags = { 0 };
    for (size_t i = 0; i < build->flags.count; i++) {
        const char *flag = build->flags.word[i];
        if (matches(flag, compilers_own_pairs))
            i++;
        else if (!matches(flag, compilers_own) || matches(flag, understood))
            words_add(&flags, flag);
    }
    return flags;
}

// The project's sanitizer libraries are those of its own compiler.
static void add_sanitizer_flags(Words *flags, const EmulatedBuild *build)
{
    // That would add a common symbol, which the joiner cannot make private.
    if (last_flag(build, "-fsanitize=*address*"))
        words_add(flags, "-fno-sanitize-address-globals-dead-stripping");
    if (last_flag(build, "-fsanitize=*undefined*"))
        words_add(flags, "-fno-sanitize=function");
    if (last_flag(build, "-DCUEMU_SANITIZE")) {
        add_flags(flags,
                  "-mllvm -tsan-distinguish-volatile -mllvm -tsan-instrument-func-entry-exit=0 "
                  "-mllvm -tsan-instrument-read-before-write -fsanitize-coverage=func");
    }
}

static Words common_flags(const EmulatedBuild *build, bool is_device)
{
    Words flags = { 0 };
    // Kernels pun types freely, and a large frame must not step over its stack's guard.
    add_flags(&flags, "-fno-plt -fno-strict-aliasing -fstack-clash-protection");
    // addr2line 2.40 loses inlined calls in clang's DWARF 5. A debugger needs the types that clang
    // expects a library's debug information to have.
    words_add(&flags, "-fdebug-default-version=4");
    if (last_flag(build, "-g -g2 -g3 -ggdb*"))
        words_add(&flags, "-fstandalone-debug");
    for (Words given = understood_flags(build); given.count;) {
        const char *flag = words_take(&given);
        if (is_device && equal(flag, "-Ofast"))
            words_add(&flags, "-O3");
        else if (!is_device || !matches(flag, host_only))
            words_add(&flags, flag);
    }
    words_add(&flags, format("-DCUEMU_ARCHITECTURE=%s", emulated_architecture(build)));
    // The joiner needs a section for each variable.
    add_flags(&flags, "-fdata-sections -fno-addrsig");
    add_flags(&flags, tolerated);
    // Its excerpts would be of the translator's text.
    words_add(&flags, "-fno-caret-diagnostics");
    add_sanitizer_flags(&flags, build);
    return flags;
}

static bool is_optimised(const EmulatedBuild *build)
{
    const char *level = last_flag(build, "-O*");
    return level && !matches(level, "-O0 -Og");
}

static bool counts_lines(const EmulatedBuild *build)
{
    return last_flag(build, "--coverage -fprofile-arcs") != NULL;
}

static Words host_pass_flags(const EmulatedBuild *build)
{
    Words flags = common_flags(build, false);
    // Host code was written against g++, which makes less use of what is undefined.
    add_flags(&flags, "-fno-strict-return -Xclang -no-enable-noundef-analysis");
    if (!last_flag(build, "-ftrapv -fsanitize=*undefined* -fsanitize=*overflow*"))
        words_add(&flags, "-fwrapv");
    // What only kernels use seems unused here. The device pass sees all, and warns.
    add_flags(&flags,
              "-Wno-unused -Wno-unused-function -Wno-unused-variable "
              "-Wno-unneeded-internal-declaration");
    return flags;
}

static Words device_pass_flags(const EmulatedBuild *build)
{
    Words flags = common_flags(build, true);
    words_add(&flags, format("-D__CUDA_ARCH__=%s", emulated_architecture(build)));
    add_flags(&flags,
              "-DCUEMU_DEVICE_PASS -DCUDA_DOUBLE_MATH_FUNCTIONS -ffunction-sections "
              "-fno-math-errno -fno-trapping-math -ffp-contract=off");
    add_flags(&flags, before_lowering);
    // The pass reads host code too, and nvcc leaves a kernel's OpenMP directives dormant.
    if (last_flag(build, "-fopenmp"))
        add_flags(&flags, "-D_OPENMP=201511 -Wno-source-uses-openmp -Wno-unknown-pragmas");
    // Under -fPIC, a device function would not be inlined otherwise.
    words_add(&flags, "-fno-semantic-interposition");
    // For what the translator writes.
    add_flags(&flags,
              "-Wno-prio-ctor-dtor -Wno-unevaluated-expression -Wno-unused-value -Wno-attributes");
    // The joiner sends these calls to the runtime, by their names.
    add_flags(&flags, "-U_FORTIFY_SOURCE -fno-builtin-printf -fno-builtin-malloc -fcheck-new");
    // The front end has its own.
    add_flags(&flags, "-fno-builtin-fmin -fno-builtin-fminf -fno-builtin-fmax -fno-builtin-fmaxf");
    // The sanitizer sees the bounds of local arrays, and knows host code by its calls for coverage.
    if (last_flag(build, "-DCUEMU_SANITIZE"))
        add_flags(&flags, "-fsanitize=array-bounds -fno-sanitize-coverage=trace-pc,func");
    if (last_flag(build, "-DCUEMU_SANITIZE") && is_optimised(build))
        words_add(&flags, "-fsanitize=object-size");
    return flags;
}

// Debuggers, sanitizers and gcov want each thread to run the kernel as it is written.
static bool splits_kernels(const EmulatedBuild *build)
{
    return is_optimised(build)
            && !last_flag(
                    build,
                    "-DCUEMU_NO_SPLIT -DCUEMU_SANITIZE* -fsanitize=* --coverage -fprofile-arcs");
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
                  { last_flag(build, "-D__CUDACC_RELAXED_CONSTEXPR__ -DCUEMU_CLANGS_DIALECT")
                            != NULL,
                    "--relaxed-constexpr" },
                  { counts_lines(build), "--coverage" },
                  { last_flag(build, "-D__CUDACC_RDC__") != NULL, "--separable" },
                  { last_flag(build, "-DCUEMU_VERBOSE") != NULL, "--verbose" } };
    Words options = { 0 };
    for (size_t i = 0; i < sizeof table / sizeof *table; i++) {
        if (table[i].applies)
            words_add(&options, table[i].option);
    }
    return options;
}

PassFlags flags_of_passes(Words cxx_flags, const Options *options)
{
    EmulatedBuild build = { words_concat(cxx_flags, (Words){ 0 }), options };
    const char *standard = options_value(options, "-std");
    for (size_t i = 0; i < options->host_flags.count; i++) {
        // As nvcc does with g++, its -std keeps the GNU dialect.
        const char *flag = options->host_flags.word[i], *given = after(flag, "-std=");
        const bool is_of_nvcc = given && standard && equal(given, standard);
        words_add(&build.flags, is_of_nvcc ? format("-std=gnu%s", standard + 1) : flag);
    }
    return (PassFlags){ .host = host_pass_flags(&build),
                        .device = device_pass_flags(&build),
                        .lowering = lowering_options(&build),
                        .is_separable = last_flag(&build, "-D__CUDACC_RDC__") != NULL,
                        .counts_lines = counts_lines(&build) };
}
