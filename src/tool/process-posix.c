#include "os.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

static int signals = -1;
static sigset_t inherited_mask;
static char *scratch;

void process_defer_signals(void)
{
    if (signals >= 0)
        return;
    static const int stops[] = { SIGHUP, SIGINT, SIGTERM };
    sigset_t mask;
    sigemptyset(&mask);
    sigaddset(&mask, SIGCHLD);
    signal(SIGCHLD, SIG_DFL);
    for (size_t i = 0; i < sizeof stops / sizeof *stops; i++) {
        struct sigaction action;
        if (sigaction(stops[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&mask, stops[i]);
    }
    sigprocmask(SIG_BLOCK, &mask, &inherited_mask);
    signals = signalfd(-1, &mask, SFD_CLOEXEC | SFD_NONBLOCK);
    if (signals < 0)
        die("wait for", "signals");
}

static void remove_scratch(void)
{
    os_remove(scratch);
}

// Each run has a new one, so a compiler left over from a killed build cannot write into it.
const char *process_scratch(void)
{
    if (scratch)
        return scratch;
    process_defer_signals();
    const char *parent = getenv("TMPDIR");
    char *name = format("%s/tmpxft_XXXXXX", parent && *parent ? parent : "/tmp");
    scratch = mkdtemp(name);
    if (scratch)
        atexit(remove_scratch);
    else
        free(name);
    return scratch;
}

static int open_stream(const char *path, int flags)
{
    const int stream = path ? open(path, flags | O_CLOEXEC, 0666) : -1;
    if (path && stream < 0)
        die("open", path);
    return stream;
}

Process process_start(Words command, Words environment, Streams streams)
{
    process_defer_signals();
    const int writing = O_WRONLY | O_CREAT | O_TRUNC | O_APPEND;
    const int files[] = { open_stream(streams.input, O_RDONLY),
                          open_stream(streams.output, writing),
                          open_stream(streams.errors, writing) };
    fflush(stdout);
    const pid_t parent = getpid();
    const pid_t child = fork();
    if (child < 0)
        die("start", command.word[0]);
    for (int i = 0; i < (int)COUNT(files); i++) {
        if (files[i] >= 0 && child > 0)
            close(files[i]);
        else if (files[i] >= 0)
            dup2(files[i], i);
    }
    if (child > 0)
        return child;

    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (getppid() != parent)
        _exit(EXIT_FAILURE);
    sigprocmask(SIG_SETMASK, &inherited_mask, NULL);
    for (size_t i = 0; i < environment.count; i++)
        putenv((char *)environment.word[i]);
    execvp(command.word[0], (char *const *)command.word);
    fprintf(stderr, "%s: error: cannot run %s: %s\n", program_name, command.word[0],
            strerror(errno));
    _exit(127);
}

Process process_fork(void)
{
    process_defer_signals();
    fflush(stdout);
    const pid_t child = fork();
    if (child < 0)
        die("start", "a process");
    if (child == 0)
        prctl(PR_SET_PDEATHSIG, SIGKILL);
    return child;
}

static void end_without_cleaning_up(void)
{
    _Exit(EXIT_FAILURE);
}

// make and its caller wait for their pipes to close, and the next job for this one's lock.
bool process_detach(const char *lock)
{
    const int held = open(lock, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (held < 0 || flock(held, LOCK_EX | LOCK_NB) != 0 || fork() != 0) {
        if (held >= 0)
            close(held);
        return false;
    }
    setsid();
    setpriority(PRIO_PROCESS, 0, 19);
    atexit(end_without_cleaning_up);
    const Words open_files = os_list("/proc/self/fd");
    for (size_t i = 0; i < open_files.count; i++) {
        const int file = (int)strtol(open_files.word[i], NULL, 10);
        if (file != held && file != signals)
            close(file);
    }
    for (int i = 0; i <= STDERR_FILENO; i++)
        open("/dev/null", O_RDWR);
    return true;
}

bool process_ended(Process child, int *status)
{
    int raw;
    if (waitpid((pid_t)child, &raw, WNOHANG) != child)
        return false;
    *status = WIFEXITED(raw) ? WEXITSTATUS(raw) : 128 + WTERMSIG(raw);
    return true;
}

void process_kill(Process child)
{
    kill((pid_t)child, SIGKILL);
    waitpid((pid_t)child, NULL, 0);
}

void process_await(int descriptor, int milliseconds)
{
    struct pollfd sources[] = { { signals, POLLIN, 0 }, { descriptor, POLLIN, 0 } };
    poll(sources, 2, milliseconds);
    struct signalfd_siginfo received;
    while (read(signals, &received, sizeof received) == sizeof received) {
        if (received.ssi_signo != SIGCHLD)
            exit(128 + (int)received.ssi_signo);
    }
}
