#include "base/report.h"

#include "base/frames.h"

#include <fcntl.h>
#include <limits.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

CUEMU_THREAD_LOCAL const struct cuemu_kernel *cuemu_reported_kernel;
CUEMU_THREAD_LOCAL uint3 cuemu_reported_index;

// The last error and its notes. The lock on stderr guards it.
static struct
{
    struct cuemu_site site;
    char text[4096];
} last;

static void print_speaker(FILE *line)
{
    fprintf(line, " [kernel %s, block (%u,%u,%u)", cuemu_reported_kernel->name, blockIdx.x,
            blockIdx.y, blockIdx.z);
    // A loop over the threads may be running several at once.
    if (threadIdx.x != UINT_MAX)
        fprintf(line, ", thread (%u,%u,%u)", threadIdx.x, threadIdx.y, threadIdx.z);
    fputc(']', line);
}

// Gives a process's name and returns its parent, or 0.
static int read_process(int process, char name[static 16])
{
    char path[32];
    char status[64] = "";
    snprintf(path, sizeof path, "/proc/%d/stat", process);
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return 0;
    int parent = 0;
    if (read(file, status, sizeof status - 1) > 0)
        sscanf(status, "%*d (%15[^)]) %*c %d", name, &parent);
    close(file);
    return parent;
}

// Whether Qt Creator runs or debugs the program. In its terminal and in its builds, it does
// neither.
static bool prints_to_application_output(void)
{
    if (isatty(STDERR_FILENO))
        return false;
    char name[16] = "";
    const int grandparent = read_process(getppid(), name);
    if (strstr(name, "gdb"))
        read_process(grandparent, name);
    return getenv("QTC_RUN") || strncmp(name, "qtcreator", strlen("qtcreator")) == 0;
}

// A URL is the one form of a place that is a link in every Qt Creator. It gets a line of its own,
// since no output parser sees a line that holds one.
static void print_link(struct cuemu_site site)
{
    char path[PATH_MAX];
    if (!site.file || !prints_to_application_output() || !realpath(site.file, path))
        return;
    fputs("    file://", stderr);
    for (const char *it = path; *it; ++it)
        fprintf(stderr, strchr("%#?", *it) ? "%%%X" : "%c", *it);
    fprintf(stderr, ":%d\n", site.line);
}

void cuemu_report(struct cuemu_site site, const char *kind, const char *format, ...)
{
    char text[2 * PATH_MAX] = "";
    char path[PATH_MAX];
    FILE *line = fmemopen(text, sizeof text - 1, "w");
    if (!line)
        abort();
    if (site.file)
        fprintf(line,
                "%s:%d: %s: ", *site.file == '/' && realpath(site.file, path) ? path : site.file,
                site.line, kind);
    else
        fprintf(line, "cuda_emulation: %s: ", kind);
    va_list values;
    va_start(values, format);
    vfprintf(line, format, values);
    va_end(values);
    if (cuemu_reported_kernel)
        print_speaker(line);
    fclose(line);

    flockfile(stderr);
    fprintf(stderr, "%s\n", text);
    print_link(site);
    const size_t kept = strcmp(kind, "note") == 0 ? strlen(last.text) : 0;
    if (!kept)
        last.site = site;
    if (strcmp(kind, "note") != 0)
        cuemu_reported_index = threadIdx;
    snprintf(last.text + kept, sizeof last.text - kept, "%s%.*s", kept ? "\n" : "",
             (int)sizeof last.text / 2, text);
    funlockfile(stderr);
}

const char *cuemu_last_report(struct cuemu_site *site)
{
    *site = last.site;
    return last.text;
}

// addr2line comes with the linker. It prints the line of each inlined call, the innermost first.
static FILE *start_addr2line(const void *instruction, pid_t *child)
{
    const struct cuemu_image image = cuemu_image_at(instruction);
    int ends[2];
    if (!image.path || pipe2(ends, O_CLOEXEC))
        return NULL;
    char program[32];
    char address[32];
    snprintf(program, sizeof program, "/proc/%d/exe", getpid());
    snprintf(address, sizeof address, "%#zx", (uintptr_t)instruction - image.base);
    char *command[] = { "addr2line", "-ie", *image.path ? (char *)image.path : program, address,
                        NULL };

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    if (posix_spawnp(child, *command, &actions, NULL, command, environ) != 0)
        *child = 0;
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    return cuemu_allocated(fdopen(ends[0], "r"));
}

static bool is_in_linked_folder(const char *path, const char *link)
{
    const char *runtime = cuemu_image_at(__func__).path;
    char name[PATH_MAX];
    char folder[PATH_MAX];
    const char *slash = strrchr(runtime, '/');
    if (!slash)
        return false;
    snprintf(name, sizeof name, "%.*s/%s", (int)(slash - runtime), runtime, link);
    return realpath(name, folder) && strncmp(path, folder, strlen(folder)) == 0
            && path[strlen(folder)] == '/';
}

// A folder's name is not enough: projects have folders called cuda or thrust too.
static bool is_in_folder_with(const char *path, const char *folder, const char *file)
{
    char name[PATH_MAX];
    for (const char *it = path; (it = strstr(it, folder)); ++it) {
        snprintf(name, sizeof name, "%.*s%s%s", (int)(it - path), path, folder, file);
        if (access(name, F_OK) == 0)
            return true;
    }
    return false;
}

bool cuemu_is_library_file(const char *file)
{
    char path[PATH_MAX];
    return strstr(file, "/include/c++/") || strstr(file, "/include/bits/")
            || strstr(file, "-linux-gnu/bits/")
            || (realpath(file, path)
                && (is_in_linked_folder(path, "kit/include") || is_in_linked_folder(path, "toolkit")
                    || is_in_folder_with(path, "/thrust/", "device_vector.h")
                    || is_in_folder_with(path, "/cub/", "cub.cuh")
                    || is_in_folder_with(path, "/cuda/", "std/version")));
}

static bool is_users(const char *file)
{
    return !cuemu_is_library_file(file);
}

static bool is_users_or_cubs(const char *file)
{
    return is_users(file) || strstr(file, "/cub/");
}

static struct cuemu_site innermost_site(const void *instruction, bool (*counts)(const char *file))
{
    struct cuemu_site site = CUEMU_NO_SITE;
    pid_t child = 0;
    FILE *answer = start_addr2line(instruction, &child);
    if (!answer)
        return site;
    char text[PATH_MAX];
    while (!site.file && fgets(text, sizeof text, answer)) {
        char *colon = strrchr(text, ':');
        const int line = colon ? atoi(colon + 1) : 0;
        if (line <= 0)
            continue;
        *colon = '\0';
        if (counts(text))
            site = (struct cuemu_site){ strdup(text), line };
    }
    fclose(answer);
    if (child)
        waitpid(child, NULL, 0);
    return site;
}

struct cuemu_site cuemu_site_of(const void *instruction)
{
    return innermost_site(instruction, is_users);
}

bool cuemu_is_in_cub(const void *instruction)
{
    const struct cuemu_site site = innermost_site(instruction, is_users_or_cubs);
    const bool is_cubs = site.file && !is_users(site.file);
    free((char *)site.file);
    return is_cubs;
}

void *cuemu_allocated(void *allocation)
{
    if (!allocation) {
        cuemu_report(CUEMU_NO_SITE, "error", "the emulator ran out of memory");
        abort();
    }
    return allocation;
}

void cuemu_give_up(const char *what, int error)
{
    cuemu_report(CUEMU_NO_SITE, "error", "cannot %s: %s", what, strerror(error));
    abort();
}
