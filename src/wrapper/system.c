#include "system.h"

#define WIN32_LEAN_AND_MEAN
#include <stdlib.h>
#include <string.h>
#include <windows.h>

bool system_run(const char *command, struct text *printed)
{
    SECURITY_ATTRIBUTES inherited = { .nLength = sizeof inherited, .bInheritHandle = TRUE };
    STARTUPINFOA startup = { .cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES };
    PROCESS_INFORMATION process;
    HANDLE pipe;
    if (!CreatePipe(&pipe, &startup.hStdOutput, &inherited, 0))
        fail("cannot make a pipe for", command);
    startup.hStdError = startup.hStdOutput;
    if (!CreateProcessA(NULL, JOINED(command), NULL, NULL, TRUE, 0, NULL, NULL, &startup, &process))
        fail("cannot start", command);
    CloseHandle(startup.hStdOutput);

    /* Not to the end of the pipe: cl's mspdbsrv inherits it, and stays around for minutes. */
    for (DWORD running = WAIT_TIMEOUT; running == WAIT_TIMEOUT;) {
        char bytes[4096];
        DWORD size = 0;
        running = WaitForSingleObject(process.hProcess, 10);
        while (PeekNamedPipe(pipe, NULL, 0, NULL, &size, NULL) && size > 0
               && ReadFile(pipe, bytes, sizeof bytes, &size, NULL))
            text_add_bytes(printed, bytes, size);
    }
    DWORD status = EXIT_FAILURE;
    GetExitCodeProcess(process.hProcess, &status);
    CloseHandle(process.hThread);
    CloseHandle(process.hProcess);
    CloseHandle(pipe);
    return status == 0;
}

void system_set_variable(const char *name, const char *value)
{
    SetEnvironmentVariableA(name, value);
}

uint64_t system_now(void)
{
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    return (uint64_t)now.dwHighDateTime << 32 | now.dwLowDateTime;
}

void system_date_and_rename(const char *file, uint64_t date, const char *name)
{
    const FILETIME time = { .dwLowDateTime = (DWORD)date, .dwHighDateTime = (DWORD)(date >> 32) };
    HANDLE handle = CreateFileA(file, FILE_WRITE_ATTRIBUTES, 0, NULL, OPEN_EXISTING, 0, NULL);
    if (!SetFileTime(handle, NULL, NULL, &time) || !CloseHandle(handle)
        || !MoveFileExA(file, name, MOVEFILE_REPLACE_EXISTING))
        fail("cannot write", name);
}

bool system_exists(const char *path)
{
    return GetFileAttributesA(path) != INVALID_FILE_ATTRIBUTES;
}

char *system_full_path(const char *path)
{
    char *full = _fullpath(NULL, path, 0);
    return full ? full : JOINED(path);
}

const char *system_name_of(const char *path)
{
    const char *end = path + strlen(path);
    while (end > path && !strchr("/\\", end[-1]))
        end--;
    return end;
}

char *system_folder_of(const char *path)
{
    return between(path, system_name_of(path));
}

void system_make_folders(const char *path)
{
    for (const char *end = strpbrk(path, "/\\"); end; end = strpbrk(end + 1, "/\\"))
        CreateDirectoryA(between(path, end), NULL);
}

void system_copy(const char *file, const char *name)
{
    system_make_folders(name);
    if (!CopyFileA(file, name, FALSE))
        fail("cannot write", name);
}

void system_remove(const char *path)
{
    WIN32_FIND_DATAA entry;
    HANDLE search = FindFirstFileA(JOINED(path, "\\*"), &entry);
    if (search == INVALID_HANDLE_VALUE) {
        DeleteFileA(path);
        return;
    }
    do {
        if (strcmp(entry.cFileName, ".") != 0 && strcmp(entry.cFileName, "..") != 0)
            system_remove(JOINED(path, "\\", entry.cFileName));
    } while (FindNextFileA(search, &entry));
    FindClose(search);
    RemoveDirectoryA(path);
}

static const char *converted(const char *string, UINT from, UINT to)
{
    const size_t most = 4 * (strlen(string) + 1);
    wchar_t *wide = resized(NULL, most * sizeof *wide);
    char *bytes = resized(NULL, most);
    return MultiByteToWideChar(from, MB_ERR_INVALID_CHARS, string, -1, wide, (int)most)
                    && WideCharToMultiByte(to, 0, wide, -1, bytes, (int)most, NULL, NULL)
            ? bytes
            : string;
}

char *system_to_utf8(const char *string)
{
    return JOINED(converted(string, CP_ACP, CP_UTF8));
}

const char *system_from_utf8(const char *string)
{
    return converted(string, CP_UTF8, CP_ACP);
}
