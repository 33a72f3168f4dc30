#include "process.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

static int signals;
static sigset_t inherited_mask;
static char *scratch;

void process_setup(void)
{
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

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

static void remove_scratch(void)
{
    nftw(scratch, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

// Each run has a new one, so a compiler left over from a killed build cannot write into it.
const char *process_scratch(void)
{
    if (scratch)
        return scratch;
    const char *parent = getenv("TMPDIR");
    char *name = format("%s/tmpxft_XXXXXX", parent && *parent ? parent : "/tmp");
    scratch = mkdtemp(name);
    if (scratch)
        atexit(remove_scratch);
    else
        free(name);
    return scratch;
}

pid_t process_start(Words command, Words environment, const char *log)
{
    const int output = log ? open(log, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600) : -1;
    if (log && output < 0)
        die("write", log);
    const pid_t parent = getpid();
    const pid_t child = fork();
    if (child < 0)
        die("start", command.word[0]);
    if (child > 0) {
        if (log)
            close(output);
        return child;
    }

    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (getppid() != parent)
        _exit(EXIT_FAILURE);
    sigprocmask(SIG_SETMASK, &inherited_mask, NULL);
    if (log) {
        dup2(output, STDOUT_FILENO);
        dup2(output, STDERR_FILENO);
    }
    for (size_t i = 0; i < environment.count; i++)
        putenv(environment.word[i]);
    execvp(command.word[0], command.word);
    fprintf(stderr, "nvcc fatal : cannot run %s: %s\n", command.word[0], strerror(errno));
    _exit(127);
}

bool process_ended(pid_t child, int *status)
{
    return waitpid(child, status, WNOHANG) == child;
}

void process_kill(pid_t child)
{
    kill(child, SIGKILL);
    waitpid(child, NULL, 0);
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

int process_run(Words command, const char *log)
{
    const pid_t child = process_start(command, (Words){ 0 }, log);
    int status;
    while (!process_ended(child, &status))
        process_await(-1, -1);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
