#include "base/threads.h"

#include "base/report.h"

#include <pthread.h>
#include <signal.h>

const int cuemu_fault_signals[] = { SIGSEGV, SIGBUS, SIGFPE, SIGILL, 0 };

void cuemu_start_thread(void *(*run)(void *), void *argument)
{
    sigset_t blocked;
    sigset_t previous;
    sigfillset(&blocked);
    for (const int *fault = cuemu_fault_signals; *fault; ++fault)
        sigdelset(&blocked, *fault);
    sigdelset(&blocked, SIGPROF);
    pthread_sigmask(SIG_SETMASK, &blocked, &previous);
    pthread_t thread;
    const int error = pthread_create(&thread, NULL, run, argument);
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    if (error)
        cuemu_give_up("start a thread", error);
    pthread_setname_np(thread, "cuda_emulation");
    pthread_detach(thread);
}
