// Children are not bound to this program's life: cl starts mspdbsrv, which other compilers share.
// Ctrl+C reaches them all through the console.
#include "os.h"
#include "base/path.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

static HANDLE children[MAXIMUM_WAIT_OBJECTS];
static DWORD child_count;
static volatile LONG is_interrupted;
static char *scratch_folder;

static BOOL WINAPI note_interruption(DWORD event)
{
    (void)event;
    is_interrupted = true;
    return TRUE;
}

void process_defer_signals(void)
{
    static bool defers;
    if (!defers)
        defers = SetConsoleCtrlHandler(note_interruption, TRUE);
}

static void remove_scratch_folder(void)
{
    os_remove(scratch_folder);
}

const char *process_scratch(void)
{
    char parent[MAX_PATH + 1];
    if (scratch_folder || !GetTempPathA(sizeof parent, parent))
        return scratch_folder;
    process_defer_signals();
    char *name =
            path_tidy(format("%stmpxft_%lx_%lx", parent, GetCurrentProcessId(), GetTickCount()));
    if (CreateDirectoryA(name, NULL)) {
        scratch_folder = name;
        atexit(remove_scratch_folder);
    }
    return scratch_folder;
}

static HANDLE open_stream(const char *path, DWORD own)
{
    HANDLE stream = NULL, self = GetCurrentProcess();
    if (!path) {
        DuplicateHandle(self, GetStdHandle(own), self, &stream, 0, TRUE, DUPLICATE_SAME_ACCESS);
        return stream;
    }
    SECURITY_ATTRIBUTES inherited = { sizeof inherited, NULL, TRUE };
    const bool reads = own == STD_INPUT_HANDLE;
    stream = CreateFileA(path, reads ? GENERIC_READ : GENERIC_WRITE,
                         FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, &inherited,
                         reads ? OPEN_EXISTING : CREATE_ALWAYS, 0, NULL);
    if (stream == INVALID_HANDLE_VALUE)
        os_fail("open", path);
    return stream;
}

// Returns the assignments that undo these.
static Words assign_variables(Words assignments)
{
    Words undoing = { 0 };
    for (size_t i = 0; i < assignments.count; i++) {
        const char *value = strchr(assignments.word[i], '=') + 1;
        const char *name = between(assignments.word[i], value - 1), *old = getenv(name);
        words_insert(&undoing, 0, format("%s=%s", name, old ? old : ""));
        os_set_variable(name, value);
    }
    return undoing;
}

Process process_start(Words command, Words environment, Streams streams)
{
    process_defer_signals();
    fflush(stdout);
    const bool shares_log = streams.errors && streams.errors == streams.output;
    STARTUPINFOA startup = { .cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES };
    startup.hStdInput = open_stream(streams.input, STD_INPUT_HANDLE);
    startup.hStdOutput = open_stream(streams.output, STD_OUTPUT_HANDLE);
    startup.hStdError =
            shares_log ? startup.hStdOutput : open_stream(streams.errors, STD_ERROR_HANDLE);

    // Windows looks for the program on the parent's PATH.
    const Words undoing = assign_variables(environment);
    PROCESS_INFORMATION child;
    if (!CreateProcessA(NULL, words_for_windows(command), NULL, NULL, TRUE, 0, NULL, NULL, &startup,
                        &child))
        os_fail("run", command.word[0]);
    assign_variables(undoing);

    CloseHandle(child.hThread);
    CloseHandle(startup.hStdInput);
    CloseHandle(startup.hStdOutput);
    if (!shares_log)
        CloseHandle(startup.hStdError);
    children[child_count++] = child.hProcess;
    return (Process)child.dwProcessId;
}

static HANDLE *find_child(Process child)
{
    HANDLE *place = children;
    while (GetProcessId(*place) != (DWORD)child)
        place++;
    return place;
}

static bool reap_child(Process child, DWORD milliseconds, int *status)
{
    HANDLE *place = find_child(child);
    if (WaitForSingleObject(*place, milliseconds) == WAIT_TIMEOUT)
        return false;
    DWORD code = EXIT_FAILURE;
    GetExitCodeProcess(*place, &code);
    CloseHandle(*place);
    *place = children[--child_count];
    *status = (int)code;
    return true;
}

bool process_ended(Process child, int *status)
{
    return reap_child(child, 0, status);
}

void process_kill(Process child)
{
    TerminateProcess(*find_child(child), EXIT_FAILURE);
    int status;
    reap_child(child, INFINITE, &status);
}

void process_await(int descriptor, int milliseconds)
{
    (void)descriptor;
    WaitForMultipleObjects(child_count, children, FALSE, (DWORD)milliseconds);
    if (is_interrupted)
        exit(EXIT_FAILURE);
}

// Nothing is precompiled for cl.
bool process_detach(const char *lock)
{
    (void)lock;
    return false;
}
