#ifndef CUEMU_CHECKER_FINDINGS_H
#define CUEMU_CHECKER_FINDINGS_H

#include "base/hooks.h"

// The kinds of findings. suppressions.c has their names for CUDA_SANITIZER_SUPPRESS.
enum finding {
    FINDING_OUT_OF_BOUNDS,
    FINDING_USE_AFTER_FREE,
    FINDING_SHARED_RACE,
    FINDING_GLOBAL_RACE,
    FINDING_STREAM_RACE,
    FINDING_UNINITIALISED_SHARED,
    FINDING_UNINITIALISED_GLOBAL,
    FINDING_DIVERGENCE,
    FINDING_HOST_ADDRESS,
    FINDING_DEVICE_ADDRESS,
    FINDING_BAD_COPY,
    FINDING_EARLY_USE,
    FINDING_KINDS
};

// Return addresses, from which the user's line is worked out if a finding needs it.
struct trace
{
    void *frames[32];
};

// The kernel, block and thread that cuemu_report names in a message.
struct reported_thread
{
    const struct cuemu_kernel *kernel;
    uint3 block, thread;
};

// lines.c
void trace_take(struct trace *trace);
struct cuemu_site trace_site(const struct trace *trace);
// The user's line of the call that returns to an address, if that call is in the user's code.
struct cuemu_site call_site(const void *instruction);
struct reported_thread reported_thread_now(void);
// Returns the previous one, so that the caller can restore it.
struct reported_thread reported_thread_set(struct reported_thread reported);

// suppressions.c
const char *suppressions_name(enum finding kind);
bool suppressions_have_kind(enum finding kind);
bool suppressions_have_line(struct cuemu_site site);

// findings.c. Call finding_begin, print with cuemu_report, and call finding_end. finding_begin
// returns false for a finding that is suppressed or whose line has been reported. In a QtTest
// function, finding_end also stops the running kernel.
bool finding_begin(enum finding kind, struct cuemu_site site, struct cuemu_site other);
void finding_end(void);
// Stops the kernel before an access that is unsafe to make. Returns if the finding was suppressed.
void finding_stop_kernel(void);
// Counts a fault that the runtime has reported as a finding.
void finding_adopt(void);
bool findings_fail_tests(void);
// Ends the program with status 1 if it has had a finding outside QtTest's functions.
void findings_end_program(void);

#endif
