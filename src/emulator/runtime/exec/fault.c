// A crash in a kernel becomes a message and a sticky error. One in host code goes where it would
// have gone. Under AddressSanitizer all go to it, as its reports say more.

#include "exec/fault.h"

#include "base/hooks.h"
#include "base/report.h"
#include "base/status.h"
#include "base/threads.h"
#include "base/tools.h"
#include "debugger/debugger.h"
#include "exec/worker.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <ucontext.h>
#include <unwind.h>

#if defined(__x86_64__)
#  define INSTRUCTION(machine) (machine).gregs[REG_RIP]
#  define STACK_POINTER(machine) (machine).gregs[REG_RSP]
#elif defined(__aarch64__)
#  define INSTRUCTION(machine) (machine).pc
#  define STACK_POINTER(machine) (machine).sp
#else
#  error "cuda_emulation runs on x86-64 and 64-bit Arm"
#endif

enum { SIGNAL_STACK_SIZE = 64 * 1024, STACK_REACH = 4096 };

static struct sigaction previous_actions[NSIG];

static CUEMU_THREAD_LOCAL struct
{
    int signal;
    bool is_misaligned, is_overflow, is_reported;
    const void *address, *instruction;
} caught;

static void pass_on(int signal, siginfo_t *info, void *context)
{
    const struct sigaction *action = &previous_actions[signal];
    if (action->sa_handler == SIG_DFL || action->sa_handler == SIG_IGN) {
        // The instruction faults again, and the program ends there.
        sigaction(signal, action, NULL);
        if (info->si_code <= 0)
            raise(signal);
    } else if (action->sa_flags & SA_SIGINFO) {
        action->sa_sigaction(signal, info, context);
    } else {
        action->sa_handler(signal);
    }
}

const void *cuemu_faulting_instruction(const void *context)
{
    const mcontext_t *machine = &((const ucontext_t *)context)->uc_mcontext;
    return (const void *)INSTRUCTION(*machine); // NOLINT(performance-no-int-to-ptr)
}

// Returns false if another fault came first.
static bool report_fault(void)
{
    const int signal = caught.signal;
    const bool is_access = signal == SIGSEGV || signal == SIGBUS;
    if (!cuemu_fail_kernel(!is_access                     ? cudaErrorLaunchFailure
                                   : caught.is_misaligned ? cudaErrorMisalignedAddress
                                                          : cudaErrorIllegalAddress))
        return false;

    struct cuemu_site site = cuemu_site_of(caught.instruction);
    // Code that the compiler adds, such as that which grows the stack, has no line.
    if (!site.file)
        site = cuemu_site_of(_Unwind_FindEnclosingFunction((void *)caught.instruction));
    if (!site.file)
        site = cuemu_worker->launch->kernel->site;
    if (signal == SIGFPE)
        cuemu_report(site, "error", "integer division by zero, or its overflow");
    else if (signal == SIGILL)
        cuemu_report(site, "error", "illegal instruction");
    else if (caught.is_overflow)
        cuemu_report(site, "error", "kernel stack overflow: a thread has 512 KiB");
    else if (caught.is_misaligned)
        cuemu_report(site, "error", "misaligned or illegal memory access");
    else
        cuemu_report(site, "error", "illegal memory access at %p", caught.address);
    return true;
}

static void handle(int signal, siginfo_t *info, void *context)
{
    if (!cuemu_thread.on_device) {
        pass_on(signal, info, context);
        return;
    }
    const mcontext_t *machine = &((ucontext_t *)context)->uc_mcontext;
    caught.signal = signal;
    caught.address = info->si_addr;
    caught.instruction = cuemu_faulting_instruction(context);
    caught.is_misaligned = info->si_code == SI_KERNEL;
    caught.is_overflow =
            labs((intptr_t)info->si_addr - (intptr_t)STACK_POINTER(*machine)) <= STACK_REACH;
    // The script passes the first signal on, and stops when the instruction has faulted again.
    if (cuemu_worker->is_watched && cuemu_lines.have_hooks && !caught.is_reported) {
        caught.is_reported = report_fault();
        if (caught.is_reported)
            return;
    }
    cuemu_worker_abandon();
}

static void install_handlers(void)
{
    // The handler seldom returns, so its signal must not stay blocked.
    const struct sigaction action = { .sa_sigaction = handle,
                                      .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER };
    for (const int *signal = cuemu_fault_signals; *signal; ++signal)
        sigaction(*signal, &action, &previous_actions[*signal]);
    cuemu_debugger.reports_faults = true;
}

void cuemu_catch_faults(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    static CUEMU_THREAD_LOCAL void *signal_stack;
    if (signal_stack || cuemu_under_asan())
        return;
    signal_stack = cuemu_allocated(malloc(SIGNAL_STACK_SIZE));
    sigaltstack(&(stack_t){ .ss_sp = signal_stack, .ss_size = SIGNAL_STACK_SIZE }, NULL);
    pthread_once(&once, install_handlers);
}

bool cuemu_fail_kernel(cudaError_t error)
{
    return cuemu_hooks && cuemu_hooks->spares_device() ? !cuemu_grid_cancel(true)
                                                       : cuemu_raise_fault(error);
}

void cuemu_report_caught_fault(void)
{
    const bool is_first = caught.is_reported || (caught.signal && report_fault());
    caught.signal = 0;
    caught.is_reported = false;
    if (is_first)
        CUEMU_HOOK(kernel_failed());
}

void cuemu_trap(cudaError_t error, struct cuemu_site site, const char *what)
{
    const bool is_finding = error == cudaErrorMisalignedAddress;
    if ((is_finding ? cuemu_fail_kernel : cuemu_raise_fault)(error)) {
        cuemu_report(site, "error", "%s", what);
        cuemu_stop_in_debugger();
        if (is_finding)
            CUEMU_HOOK(kernel_failed());
    }
    if (!cuemu_thread.on_device)
        abort();
    cuemu_worker_abandon();
}
