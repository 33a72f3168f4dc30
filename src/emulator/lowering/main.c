// Usage: lowering [OPTION]... INPUT.bc OUTPUT.bc
//
// Gives the device pass of a .cu file the meaning that it has on a GPU. The input is what clang
// makes of the translator's text, before any of LLVM's passes. docs/design.md has the whole
// pipeline.

#include "lines.h"
#include "passes.h"
#include "split/split.h"

#include <llvm-c/DebugInfo.h>
#include <llvm-c/Support.h>

#include <err.h>
#include <getopt.h>
#include <stdlib.h>

// Enough to put a thread's code into one function, and its variables into registers. No pass here
// copies a barrier or moves a product away from its sum. clang runs the rest afterwards.
#define TIDY "sroa,early-cse<memssa>,instcombine<no-verify-fixpoint>,simplifycfg"
static const char simplification[] =
        "cgscc(devirt<4>(inline,function(" TIDY ",loop(loop-rotate,loop-unroll-full)," TIDY "))),"
        "globaldce";

static void configure_llvm(void)
{
    // As nvcc does, inline nearly all: only a kernel's own code is compiled for AVX2 and FMA.
    const char *const settings[] = { "lowering",
                                     "-inline-threshold=3000",
                                     "-inlinehint-threshold=3000",
                                     "-inlinecold-threshold=3000",
                                     "-inline-cold-callsite-threshold=3000",
                                     "-unroll-threshold=400",
                                     "-default-gcov-version=B11*",
                                     "-gcov-atomic-counter" };
    LLVMParseCommandLineOptions(sizeof settings / sizeof *settings, settings, "");
}

static void simplify(void)
{
    // What the translator keeps from gcov, LLVM would not inline.
    EACH_FUNCTION (function)
        remove_attribute(function, "noprofile");
    run_passes("function(lower-expect,simplifycfg),globaldce,function(sroa)");
    order_terms();
    run_passes(simplification);
}

// Unoptimised, each variable of each inlined call has its own place on the stack. The emulator's
// functions are many, and no debugger looks at their variables, so those go into registers.
static void inline_builtins(void)
{
    struct list spared = { 0 };
    EACH_FUNCTION (function) {
        if (LLVMGetSubprogram(function) && !is_emulators_function(function)
            && !has_attribute(function, "optnone")) {
            add_attribute(function, "optnone");
            list_add(&spared, function);
        }
    }
    run_passes("function(sroa)");
    for (int i = 0; i < spared.count; ++i)
        remove_attribute(spared.items[i], "optnone");
    run_passes("always-inline");
}

// A kernel that is not split has its thread's code inlined into its loop. What is left for the
// fallback alone is not worth the time to optimise.
static void settle_threads(const struct list *kernels)
{
    for (int i = 0; i < kernels->count; ++i) {
        const struct kernel *kernel = kernels->items[i];
        EACH_INSTRUCTION (it, kernel->block) {
            if (callee_of(it) == kernel->thread)
                add_attribute(it, "alwaysinline");
        }
    }
    run_passes("function(simplifycfg),always-inline");
    for (int i = 0; i < kernels->count; ++i) {
        const struct kernel *kernel = kernels->items[i];
        remove_attribute(kernel->thread, "optsize");
        remove_attribute(kernel->thread, "minsize");
        add_attribute(kernel->thread, "optnone");
    }
}

static void lower(const struct options *options)
{
    if (!options->relaxes_constexpr && report_constexpr_host_calls())
        exit(EXIT_FAILURE);
    if (options->live_id)
        note_program_symbols();
    if (options->counts_lines)
        count_lines();
    lower_arithmetic();
    lower_library(options);
    lower_shared_variables();
    hold_meetings(options);
    keep_host_functions_apart();
    if (options->optimises)
        simplify();
    else
        inline_builtins();
    if (report_refused_calls())
        exit(EXIT_FAILURE);
    const struct list kernels = find_kernels();
    if (options->fuses)
        fuse_products();
    if (options->flushes_subnormals)
        flush_subnormals();
    lower_nans();
    if (options->optimises)
        run_passes("function(loop-simplify,lcssa)");
    const struct map polled = lower_waiting_loops(options);
    lower_lockstep(&kernels, &polled);
    check_alignment();
    check_addresses();
    if (options->splits)
        split_kernels(options, &kernels);
    release_meetings();
    finish_descriptions();
    if (!options->optimises)
        prepare_for_debugger();
    if (options->optimises && !options->is_instrumented)
        settle_threads(&kernels);
    if (options->live_id)
        use_live_slots(options);
}

int main(int argc, char **argv)
{
    static struct options options;
    static const struct option names[] = { { "optimise", no_argument, NULL, 0 },
                                           { "split", no_argument, NULL, 0 },
                                           { "instrumented", no_argument, NULL, 0 },
                                           { "fuse", no_argument, NULL, 0 },
                                           { "flush-subnormals", no_argument, NULL, 0 },
                                           { "fast-maths", no_argument, NULL, 0 },
                                           { "relaxed-constexpr", no_argument, NULL, 0 },
                                           { "coverage", no_argument, NULL, 0 },
                                           { "separable", no_argument, NULL, 0 },
                                           { "verbose", no_argument, NULL, 0 },
                                           { "live", required_argument, NULL, 'l' },
                                           { "facts", required_argument, NULL, 'f' },
                                           { 0 } };
    bool *const flags[] = { &options.optimises,          &options.splits,
                            &options.is_instrumented,    &options.fuses,
                            &options.flushes_subnormals, &options.has_fast_maths,
                            &options.relaxes_constexpr,  &options.counts_lines,
                            &options.is_separable,       &options.is_verbose };
    for (int found, index = 0; (found = getopt_long(argc, argv, "", names, &index)) != -1;) {
        if (found == 'l' || found == 'f')
            *(found == 'l' ? &options.live_id : &options.live_facts) = optarg;
        else if (found)
            return EXIT_FAILURE;
        else
            *flags[index] = true;
    }
    if (optind != argc - 2 || (options.splits && !options.optimises))
        errx(EXIT_FAILURE, "usage: %s [OPTION]... INPUT.bc OUTPUT.bc", argv[0]);
    configure_llvm();
    read_module(argv[optind]);
    lower(&options);
    write_module(argv[optind + 1]);
    return EXIT_SUCCESS;
}
