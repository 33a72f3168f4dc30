// The places at which a debugger takes over.

#include "debugger/debugger.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>

struct cuemu_debugger cuemu_debugger;
CUEMU_THREAD_LOCAL struct cuemu_lines cuemu_lines;

// This file is not optimised, so that each of these has an address of its own.
void cuemu_on_focus_runs(void) { }
void cuemu_on_focus_waits(void) { }
void cuemu_on_focus_ends(void) { }
void cuemu_on_report(void) { }

static int tracer(void)
{
    FILE *status = fopen("/proc/self/status", "re");
    int process = 0;
    for (char line[256]; status && fgets(line, sizeof line, status);)
        sscanf(line, "TracerPid: %d", &process);
    if (status)
        fclose(status);
    return process;
}

// Under another tracer, such as strace, a SIGTRAP would end the program.
static bool is_debugger(int process)
{
    char path[32];
    char name[32] = "";
    snprintf(path, sizeof path, "/proc/%d/comm", process);
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    const bool has_name = fgets(name, sizeof name, file);
    fclose(file);
    return has_name && (strstr(name, "gdb") || strstr(name, "lldb"));
}

void cuemu_stop_in_debugger(void)
{
    if (cuemu_lines.stop_in_reported_thread) {
        cuemu_lines.stop_in_reported_thread();
    } else if (cuemu_debugger.is_attached) {
        cuemu_on_report();
    } else if (is_debugger(tracer())) {
        // The emulator's threads block it.
        sigset_t trap;
        sigset_t previous;
        sigemptyset(&trap);
        sigaddset(&trap, SIGTRAP);
        pthread_sigmask(SIG_UNBLOCK, &trap, &previous);
        raise(SIGTRAP);
        pthread_sigmask(SIG_SETMASK, &previous, NULL);
    }
}
