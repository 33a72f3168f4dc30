// The passes. main.c runs them in this order.

#ifndef CUEMU_LOWERING_PASSES_H
#define CUEMU_LOWERING_PASSES_H

#include "ir.h"

struct options
{
    bool optimises; // functions may be inlined and simplified
    bool splits;
    bool is_instrumented; // by a sanitizer, which must not see the loop over the threads
    bool fuses; // nvcc's --fmad
    bool flushes_subnormals; // --ftz
    bool has_fast_maths; // --use_fast_math
    bool relaxes_constexpr; // --expt-relaxed-constexpr
    bool counts_lines; // for gcov
    bool is_separable;
    bool is_verbose;
    const char *live_id, *live_facts; // under cuda_live
};

// The functions of cuemu/lowered.h for one __global__ function.
struct kernel
{
    Value thread; // runs one thread
    Value block; // runs the threads of a block
    Value fallback; // the same, on any CPU
    const char *name, *file;
    int line;
};

// kernels.c: a list of struct kernel.
struct list find_kernels(void);
// Whether a function is a kernel's block or fallback.
bool loops_over_threads(Value function);

// Before LLVM has seen the code, as it takes some of this for undefined:

// coverage.c
void count_lines(void);
// arithmetic.c: conversions, shifts and long double.
void lower_arithmetic(void);
// library.c: functions that are others on a GPU, or that the CPU has an instruction for.
void lower_library(const struct options *options);
// shared.c
void lower_shared_variables(void);
// The thread-local reference that holds a shared variable's address, given that address, or NULL.
Value shared_variable_of(Value base);

// Before inlining:

// checks/refusals.c
void keep_host_functions_apart(void);
bool report_constexpr_host_calls(void);
// reals.c
void order_terms(void);

// After inlining, in an optimised build:

// checks/refusals.c: returns whether there were any.
bool report_refused_calls(void);
// reals.c
void fuse_products(void);
void flush_subnormals(void);
void lower_nans(void);
// waits.c: returns the set of the loads that waiting loops poll, and of those loops' headers.
struct map lower_waiting_loops(const struct options *options);
// lockstep.c
bool needs_lockstep(Value instruction);
void lower_lockstep(const struct list *kernels, const struct map *polled);
// checks/alignment.c
void check_alignment(void);
// checks/addresses.c
void check_addresses(void);
// The pointers that an address may be an offset from, but for those that are surely the device's.
struct list unknown_origins_of(Value address);
// debug.c
void prepare_for_debugger(void);

// For cuda_live. The first comes before any pass adds symbols of its own.
void note_program_symbols(void);
void use_live_slots(const struct options *options);

#endif
