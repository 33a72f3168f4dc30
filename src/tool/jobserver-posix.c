// A job slot is a byte in make's pipe. Each is held by a small process of its own, which puts it
// back when its socket to this program closes. So killing this program loses none.
#include "os.h"

#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MostHolders = 64, PrecedenceMilliseconds = 10 };
static const unsigned long long bytes_for_a_compiler = 1500000000;

static struct
{
    pid_t process;
    int socket;
} holders[MostHolders];
// The last holder may still be waiting for its slot.
static size_t holder_count, slots_held;
static size_t most_processes = MostHolders;
static int jobserver = -1;

// Reads a number from the first line of a file that has the given form.
static unsigned long long number_in(const char *path, const char *form, unsigned long long fallback)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return fallback;
    char line[256];
    while (fgets(line, sizeof line, file) && sscanf(line, form, &fallback) != 1) { }
    fclose(file);
    return fallback;
}

void slots_limit(size_t most)
{
    if (most < most_processes)
        most_processes = most > 0 ? most : 1;
}

static void limit_to_machine(void)
{
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0)
        slots_limit((size_t)CPU_COUNT(&cores));
    slots_limit(number_in("/proc/meminfo", "MemAvailable: %llu", 0) * 1024 / bytes_for_a_compiler);
    // A container can have less than the machine.
    slots_limit(number_in("/sys/fs/cgroup/memory.max", "%llu", ~0ull) / bytes_for_a_compiler);
}

// "make -j" has started all that it can, so only idle cores are worth having.
static void limit_to_idle_cores(void)
{
    const size_t cores = (size_t)sysconf(_SC_NPROCESSORS_ONLN);
    const size_t busy = number_in("/proc/loadavg", "%*s %*s %*s %llu", cores);
    slots_limit(busy < cores ? cores - busy + 1 : 1);
}

// Takes "fifo:PATH" or "READ,WRITE". A pipe is opened anew, so that only this end never blocks.
static void open_jobserver(const char *name)
{
    char *path = starts_with(name, "fifo:") ? format("%s", name + strlen("fifo:"))
                                            : format("/proc/self/fd/%ld", strtol(name, NULL, 10));
    struct stat status;
    if (stat(path, &status) == 0 && S_ISFIFO(status.st_mode))
        jobserver = open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC);
    free(path);
    if (jobserver < 0)
        slots_limit(1);
}

void slots_setup(void)
{
    const char *inherited = getenv("MAKEFLAGS");
    char *flags = format("%s", inherited ? inherited : "");
    const char *server = NULL, *jobs = NULL;
    // Variables follow the two dashes.
    for (char *flag = strtok(flags, " "); flag && strcmp(flag, "--") != 0;
         flag = strtok(NULL, " ")) {
        if (starts_with(flag, "--jobserver-auth="))
            server = strchr(flag, '=') + 1;
        else if (starts_with(flag, "-j"))
            jobs = flag + strlen("-j");
    }
    if (server)
        open_jobserver(server);
    else if (jobs && *jobs)
        slots_limit(1);
    else if (jobs)
        limit_to_idle_cores();
    free(flags);
    limit_to_machine();
}

// Leaves a slot that has just come free to make, whose next job is a better use for it.
static bool wait_for_slot(int socket, char *slot)
{
    struct pollfd sources[] = { { socket, POLLIN, 0 }, { jobserver, POLLIN, 0 } };
    do {
        poll(sources, 2, -1);
        if (poll(sources, 1, PrecedenceMilliseconds) > 0)
            return false;
    } while (read(jobserver, slot, 1) != 1);
    return true;
}

// The signals that stop a build stay blocked here, and none that is sent to the job's group
// arrives.
static _Noreturn void hold_slot(int socket, bool waits)
{
    setsid();
    char slot, nothing;
    if (!(waits ? wait_for_slot(socket, &slot) : read(jobserver, &slot, 1) == 1))
        _exit(EXIT_SUCCESS);
    send(socket, &slot, 1, MSG_NOSIGNAL);
    recv(socket, &nothing, 1, 0);
    _exit(write(jobserver, &slot, 1) == 1 ? EXIT_SUCCESS : EXIT_FAILURE);
}

static void add_holder(bool waits)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        die("ask make for", "a job slot");
    holders[holder_count].socket = ends[0];
    const pid_t process = fork();
    if (process < 0)
        die("ask make for", "a job slot");
    if (process == 0) {
        for (size_t i = 0; i <= holder_count; i++)
            close(holders[i].socket);
        hold_slot(ends[1], waits);
    }
    close(ends[1]);
    holders[holder_count++].process = process;
}

static void keep_holders(size_t count)
{
    while (holder_count > count) {
        holder_count--;
        shutdown(holders[holder_count].socket, SHUT_RDWR);
        close(holders[holder_count].socket);
        waitpid(holders[holder_count].process, NULL, 0);
    }
    if (slots_held > count)
        slots_held = count;
}

int slots_descriptor(void)
{
    return holder_count > slots_held ? holders[slots_held].socket : -1;
}

// A holder that has ended had no slot to give, and no other is asked.
static void hear_holder(int flags)
{
    char slot;
    const ssize_t heard = recv(slots_descriptor(), &slot, 1, flags);
    if (heard == 1)
        slots_held++;
    else if (heard == 0)
        slots_limit(slots_held + 1);
}

static size_t claim_slots(size_t wanted, bool waits)
{
    for (;;) {
        if (holder_count > slots_held)
            hear_holder(waits ? MSG_DONTWAIT : 0);
        if (wanted > most_processes)
            wanted = most_processes;
        if (jobserver < 0)
            return wanted;
        const size_t extra = wanted > 0 ? wanted - 1 : 0;
        keep_holders(extra);
        if (slots_held == extra || holder_count > slots_held)
            return slots_held + 1;
        add_holder(waits);
    }
}

size_t slots_claim(size_t wanted)
{
    return claim_slots(wanted, true);
}

size_t slots_claim_free(size_t wanted)
{
    return claim_slots(wanted, false);
}
