#ifndef CUEMU_CHECKER_FINDINGS_H
#define CUEMU_CHECKER_FINDINGS_H

#include "base/hooks.h"

// What can be silenced, by the names in suppressions.c.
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

// Whom cuemu_report names.
struct speaker
{
    const struct cuemu_kernel *kernel;
    uint3 block, thread;
};

// lines.c
void trace_take(struct trace *trace);
struct cuemu_site trace_site(const struct trace *trace);
// The user's line of the call that returns to an address, if that call is in the user's code.
struct cuemu_site call_site(const void *instruction);
struct speaker speaker_now(void);
// Returns the one before.
struct speaker speaker_become(struct speaker speaker);

// suppressions.c
const char *suppressions_name(enum finding kind);
bool suppressions_have_kind(enum finding kind);
bool suppressions_have_line(struct cuemu_site site);

// findings.c. A finding is begun, printed with cuemu_report, and ended. One that is silenced, or
// whose line has been listed, does not begin. In a QtTest function its end is the running kernel's.
bool finding_begin(enum finding kind, struct cuemu_site site, struct cuemu_site other);
void finding_end(void);
// After a finding, begun or not, whose access is not safe to make. Returns if that was silenced.
void finding_stop_kernel(void);
// For a fault that the runtime has reported.
void finding_adopt(void);
bool findings_fail_tests(void);
// Ends the program with status 1 if it has had a finding outside QtTest's functions.
void findings_end_program(void);

#endif
