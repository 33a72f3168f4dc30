// A failed assert ends its thread, and the kernel once the rest of the block has ended.

#include "base/report.h"
#include "base/status.h"
#include "debugger/debugger.h"
#include "exec/scheduler.h"

#include <cuemu/steering.h>

#undef NDEBUG
#include <assert.h>

void cuemu_report_assertion(const char *condition, const char *file, unsigned line,
                            const char *function)
{
    if (!cuemu_thread.on_device)
        __assert_fail(condition, file, line, function);
    cuemu_report((struct cuemu_site){ file, (int)line }, "error", "Assertion `%s` failed",
                 condition);
    if (cuemu_raise_fault(cudaErrorAssert))
        cuemu_stop_in_debugger();
}

void cuemu_assert_fail(const char *condition, const char *file, unsigned line, const char *function)
{
    cuemu_report_assertion(condition, file, line, function);
    cuemu_end_thread();
}
