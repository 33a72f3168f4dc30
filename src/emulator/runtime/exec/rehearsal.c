// A kernel may hold a plain host pointer, and must not follow it. Kernels' loads and stores are not
// checked, and the pointer's value must stay what it is. So a grid whose arguments have one is
// first rehearsed in a copy of the process, with those pointers moved to addresses that fault. The
// copy leaves no trace, and any other end of it says nothing.

#include "exec/fault.h"

#include "base/hooks.h"
#include "base/status.h"
#include "base/tools.h"
#include "memory/heap.h"
#include "memory/isolation.h"
#include "memory/symbol.h"

#include <errno.h>
#include <sched.h>
#include <search.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MOST_POINTERS = 32,
    MOST_REHEARSALS = 2, // of a kernel
    // Of CPU time. A struct often has a pointer that is only held, or stale bytes in its padding.
    MICROSECONDS_FOR_PARAMETER = 900000,
    MICROSECONDS_FOR_MEMBER = 10000,
    KIBIBYTES_FOR_MEMBERS = 2 << 20, // of the process, summed over its copies
    SECONDS_IF_STUCK = 10, // on a lock that another thread held when the copy was made
    LOWEST_ADDRESS = 65536
};

static const uintptr_t KERNEL_SPACE = ~(uintptr_t)0 << 47;

// The plain host pointers among a launch's arguments.
struct pointers
{
    uintptr_t *places[MOST_POINTERS];
    int count;
    bool are_members; // all of them
};

struct tally
{
    const struct cuemu_kernel *kernel;
    int counts[2]; // of rehearsals for parameters, and for members
};

// Shared with the copy.
static struct outcome
{
    const char *address, *instruction;
    uint3 block, thread;
} * outcome;

// An image holds the device's static data too, and a pointer may be the end of an allocation.
static bool is_plain(const char *address)
{
    const size_t offset = (uintptr_t)address % (size_t)getpagesize();
    if (cuemu_is_isolated(address) || (uintptr_t)address < LOWEST_ADDRESS
        || mincore((void *)(address - offset), 1, &(unsigned char){ 0 }) != 0)
        return false;
    return cuemu_host_copy_at(address)
            || !(cuemu_allocation_find(address).start || cuemu_allocation_find(address - 1).start
                 || cuemu_image_at(address).path);
}

// Before the copy is made, in which another thread's locks would stay taken.
static void find_pointers(struct pointers *found, const struct cuemu_kernel *kernel,
                          void *const *arguments)
{
    for (const struct cuemu_parameter *it = kernel->parameters; it->size; ++it) {
        uintptr_t *words = *arguments++;
        for (size_t i = 0; it->alignment >= sizeof *words && i < it->size / sizeof *words; ++i) {
            // NOLINTNEXTLINE(performance-no-int-to-ptr)
            if (found->count < MOST_POINTERS && is_plain((const char *)words[i])) {
                found->places[found->count++] = &words[i];
                found->are_members &= !it->is_pointer;
            }
        }
    }
}

static void end_copy(int signal, siginfo_t *info, void *context)
{
    const uintptr_t address = (uintptr_t)info->si_addr;
    if (signal == SIGSEGV && info->si_code == SEGV_MAPERR && address >= KERNEL_SPACE)
        *outcome = (struct outcome){ (const char *)(address - KERNEL_SPACE), // NOLINT(*-int-to-ptr)
                                     cuemu_faulting_instruction(context), blockIdx, threadIdx };
    _exit(0);
}

static void prepare_copy(const struct pointers *pointers)
{
    const int microseconds =
            pointers->are_members ? MICROSECONDS_FOR_MEMBER : MICROSECONDS_FOR_PARAMETER;
    const struct sigaction action = { .sa_sigaction = end_copy,
                                      .sa_flags = SA_SIGINFO | SA_ONSTACK };
    sigset_t none;
    prctl(PR_SET_DUMPABLE, 0);
    close(STDOUT_FILENO);
    close(STDERR_FILENO);
    cuemu_catch_faults();
    for (int signal = 1; signal < NSIG; ++signal)
        sigaction(signal, &action, NULL);
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    setitimer(ITIMER_PROF, &(struct itimerval){ .it_value.tv_usec = microseconds }, NULL);
    alarm(SECONDS_IF_STUCK);
    for (int i = 0; i < pointers->count; ++i)
        *pointers->places[i] |= KERNEL_SPACE;
}

static void report(const struct cuemu_kernel *kernel)
{
    const struct cuemu_site line = cuemu_site_of(outcome->instruction);
    const struct cuemu_site site = line.file ? line : kernel->site;
    const char *variable = cuemu_host_copy_at(outcome->address);
    cuemu_reported_kernel = kernel;
    blockIdx = outcome->block;
    threadIdx = outcome->thread;
    if (variable)
        cuemu_report(site, "error",
                     "illegal memory access: the kernel was given the host's address of '%s'; use "
                     "cudaGetSymbolAddress",
                     variable);
    else
        cuemu_report(site, "error",
                     "illegal memory access: the kernel follows a pointer to plain host memory, at "
                     "%p; allocate that with cudaMalloc or cudaMallocManaged",
                     (const void *)outcome->address);
    cuemu_reported_kernel = NULL;
}

// The kernels' heap looks like the host's, and registered memory may be shared with the copy. The
// tools have checks of their own.
static bool can_rehearse(void)
{
    return !cuemu_hooks && !cuemu_has_fault() && !cuemu_heap_is_in_use()
            && !cuemu_has_registered_memory() && !cuemu_under_asan() && !cuemu_under_valgrind();
}

static int compare(const void *a, const void *b)
{
    const uintptr_t first = (uintptr_t)((const struct tally *)a)->kernel;
    const uintptr_t second = (uintptr_t)((const struct tally *)b)->kernel;
    return (first > second) - (first < second);
}

// A copy costs the process a fault for each page that it writes afterwards.
static bool take_from_budget(const struct cuemu_kernel *kernel, bool is_for_member)
{
    static void *tallies;
    static long copied;
    struct tally **found = tfind(&(struct tally){ .kernel = kernel }, &tallies, compare);
    if (!found) {
        struct tally *added = cuemu_allocated(malloc(sizeof *added));
        *added = (struct tally){ .kernel = kernel };
        found = cuemu_allocated(tsearch(added, &tallies, compare));
    }
    int *count =
            &(*found)->counts[is_for_member]; // NOLINT(clang-analyzer-unix.Malloc): in the tree
    if (*count == MOST_REHEARSALS || (is_for_member && copied > KIBIBYTES_FOR_MEMBERS))
        return false;
    struct rusage usage;
    copied += getrusage(RUSAGE_SELF, &usage) == 0 ? usage.ru_maxrss : 0;
    ++*count;
    return true;
}

void cuemu_check_host_pointers(const struct cuemu_launch *launch, void *const *arguments,
                               void (*run)(const struct cuemu_launch *launch))
{
    const struct cuemu_kernel *kernel = launch->kernel;
    struct pointers pointers = { .are_members = true };
    if (!launch->is_child && can_rehearse())
        find_pointers(&pointers, kernel, arguments);
    if (!pointers.count || !take_from_budget(kernel, pointers.are_members))
        return;
    if (!outcome || outcome == MAP_FAILED)
        outcome = mmap(NULL, sizeof *outcome, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS,
                       -1, 0);
    if (outcome == MAP_FAILED)
        return;
    outcome->address = NULL;
    // Unlike fork, this is seen neither by the program's handlers and waits nor by a debugger.
    const pid_t copy = (pid_t)syscall(SYS_clone, CLONE_UNTRACED, NULL, NULL, NULL, NULL);
    if (copy == 0) {
        prepare_copy(&pointers);
        run(launch);
        _exit(0);
    }
    if (copy < 0 || TEMP_FAILURE_RETRY(waitpid(copy, NULL, (int)__WCLONE)) != copy
        || !outcome->address)
        return;
    // A kernel's calls of the runtime and of printf may read what the kernel itself may not.
    const bool is_kernels = cuemu_image_at(outcome->instruction).base
            == cuemu_image_at((const void *)kernel->run_threads).base;
    if (is_kernels && is_plain(outcome->address) && cuemu_raise_fault(cudaErrorIllegalAddress))
        report(kernel);
}
