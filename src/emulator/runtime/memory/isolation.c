// Device memory is one range of addresses. Where the processor has protection keys, the range has a
// key that only the device's threads may use, which costs next to nothing.
//
// Without protection keys, mprotect opens the range to all threads for the device's work, and
// closes it when the host has synchronised. The same is done for the work of libraries. Each change
// walks the page tables, so the range is left open while those walks exceed their share of the
// time.
//
// A debugger reads the range in either case.

#include "memory/isolation.h"

#include "base/hardware.h"
#include "base/report.h"
#include "base/tools.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <time.h>

enum {
    RESERVED_FOR_EACH_BYTE = 8, // of memory: freed blocks keep their addresses
    GROWTH = 2 << 20,
    FREE_NANOSECONDS = 5000000,
    TIME_SHARE = 25 // one part in so many
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static char *start;
static size_t reserved, used;
static _Atomic size_t mapped;
static int key = -1;

static atomic_bool is_open;
static atomic_int suspensions;
static int64_t first_time;
static _Atomic int64_t time_spent;

static struct sigaction previous_action;
static void (*_Atomic reporter)(const void *address);

static int64_t nanoseconds(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * 1000000000 + now.tv_nsec;
}

// Under a limit on the address space nothing is reserved, since the program needs it more.
static void reserve(void)
{
    struct rlimit limit;
    if (cuemu_under_asan() || cuemu_under_valgrind() || getrlimit(RLIMIT_AS, &limit) != 0
        || limit.rlim_cur != RLIM_INFINITY)
        return;
    const size_t size = roundup(RESERVED_FOR_EACH_BYTE * cuemu_total_memory(), (size_t)GROWTH);
    void *range = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (range == MAP_FAILED)
        return;
    start = range;
    reserved = size;
    key = pkey_alloc(0, PKEY_DISABLE_ACCESS);
    first_time = nanoseconds(CLOCK_MONOTONIC);
}

static void prepare(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, reserve);
}

static bool protect(size_t from, size_t to, bool opens)
{
    if (from == to)
        return true;
    if (key >= 0)
        return pkey_mprotect(start + from, to - from, PROT_READ | PROT_WRITE, opens ? 0 : key) == 0;
    return mprotect(start + from, to - from, opens ? PROT_READ | PROT_WRITE : PROT_NONE) == 0;
}

void *cuemu_isolation_extend(size_t size)
{
    prepare();
    pthread_mutex_lock(&lock);
    const size_t needed = roundup(used + size, (size_t)GROWTH);
    char *added = needed <= reserved && protect(mapped, needed, is_open) ? start + used : NULL;
    if (added) {
        used += size;
        mapped = needed;
    }
    pthread_mutex_unlock(&lock);
    return added;
}

struct cuemu_range cuemu_isolated_range(void)
{
    prepare();
    return (struct cuemu_range){ (uintptr_t)start, reserved };
}

bool cuemu_is_isolated(const void *address)
{
    return mapped && (uintptr_t)address - (uintptr_t)start < mapped;
}

static void change(bool opens)
{
    const int64_t before = nanoseconds(CLOCK_THREAD_CPUTIME_ID);
    if (!protect(0, mapped, opens))
        cuemu_give_up("change the protection of device memory", errno);
    time_spent += nanoseconds(CLOCK_THREAD_CPUTIME_ID) - before;
}

void cuemu_isolation_suspend(void)
{
    ++suspensions;
    if (is_open)
        return;
    pthread_mutex_lock(&lock);
    if (!is_open)
        change(true);
    is_open = true;
    pthread_mutex_unlock(&lock);
}

void cuemu_isolation_resume(void)
{
    --suspensions;
}

void cuemu_isolation_restore(void)
{
    if (!is_open || suspensions
        || time_spent > FREE_NANOSECONDS + (nanoseconds(CLOCK_MONOTONIC) - first_time) / TIME_SHARE)
        return;
    pthread_mutex_lock(&lock);
    // A concurrent cuemu_isolation_suspend that this misses has seen the range closed, and waits
    // for the lock.
    if (atomic_exchange(&is_open, false)) {
        if (suspensions)
            is_open = true;
        else
            change(false);
    }
    pthread_mutex_unlock(&lock);
}

void cuemu_isolation_enter_device(void)
{
    prepare();
    if (key >= 0 && pkey_get(key))
        pkey_set(key, 0);
    else if (key < 0 && start)
        cuemu_isolation_suspend();
}

void cuemu_isolation_idle_device(void)
{
    if (key < 0)
        cuemu_isolation_leave_device();
}

void cuemu_isolation_leave_device(void)
{
    if (key >= 0)
        pkey_set(key, PKEY_DISABLE_ACCESS);
    else if (start)
        cuemu_isolation_resume();
}

// When the handler returns, the instruction faults again under the previous signal action.
static void handle_fault(int signal, siginfo_t *info, void *context)
{
    const bool is_ours =
            info->si_code > 0 && !cuemu_thread.on_device && cuemu_is_isolated(info->si_addr);
    if (is_ours)
        reporter(info->si_addr);
    if (is_ours || previous_action.sa_handler == SIG_DFL || previous_action.sa_handler == SIG_IGN) {
        sigaction(signal, &previous_action, NULL);
        if (info->si_code <= 0)
            raise(signal);
    } else if (previous_action.sa_flags & SA_SIGINFO) {
        previous_action.sa_sigaction(signal, info, context);
    } else {
        previous_action.sa_handler(signal);
    }
}

// The previous handler may be that of kernels' faults, which never returns.
void cuemu_isolation_catch_faults(void (*report)(const void *address))
{
    const struct sigaction action = { .sa_sigaction = handle_fault,
                                      .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER };
    if (!reporter && !atomic_exchange(&reporter, report))
        sigaction(SIGSEGV, &action, &previous_action);
}
