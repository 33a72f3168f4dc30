// Names are in the system's code page, as main() and the C library have them.
#include "os.h"
#include "base/path.h"

#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

enum { SharedWithAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };
enum { LongestPath = 32768, RetryMilliseconds = 50, MostRetries = 40 };

void os_fail(const char *action, const char *object)
{
    char reason[256] = "";
    FormatMessageA(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS
                           | FORMAT_MESSAGE_MAX_WIDTH_MASK,
                   NULL, GetLastError(), 0, reason, sizeof reason, NULL);
    fail("cannot %s %s: %s", action, object, reason);
}

static HANDLE open_for_status(const char *path)
{
    return CreateFileA(path, FILE_READ_ATTRIBUTES, SharedWithAll, NULL, OPEN_EXISTING,
                       FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

// Windows counts tenths of a microsecond from the year 1601.
static int64_t nanoseconds(LARGE_INTEGER time)
{
    const int64_t year_1970 = 116444736000000000;
    return time.QuadPart > year_1970 ? (time.QuadPart - year_1970) * 100 : 0;
}

FileStatus os_status(const char *path)
{
    HANDLE file = open_for_status(path);
    if (file == INVALID_HANDLE_VALUE)
        return (FileStatus){ 0 };
    FILE_BASIC_INFO facts;
    LARGE_INTEGER size = { 0 };
    const bool is_known = GetFileInformationByHandleEx(file, FileBasicInfo, &facts, sizeof facts);
    GetFileSizeEx(file, &size);
    CloseHandle(file);
    if (!is_known)
        return (FileStatus){ 0 };

    const bool is_folder = facts.FileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    const int64_t modified = nanoseconds(facts.LastWriteTime),
                  created = nanoseconds(facts.CreationTime);
    // FAT has no date of change, and a copy may have its original's.
    int64_t changed = nanoseconds(facts.ChangeTime) ? nanoseconds(facts.ChangeTime) : modified;
    if (created > changed && created != modified)
        changed = created;
    return (FileStatus){ !is_folder, is_folder, (uint64_t)size.QuadPart, modified, changed };
}

static int compare_strings(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

Words os_list(const char *folder)
{
    Words names = { 0 };
    WIN32_FIND_DATAA entry;
    HANDLE listing = FindFirstFileA(path_join(folder, "*"), &entry);
    if (listing == INVALID_HANDLE_VALUE)
        return names;
    do {
        if (!equal(entry.cFileName, ".") && !equal(entry.cFileName, ".."))
            words_add(&names, text_of(entry.cFileName).data);
    } while (FindNextFileA(listing, &entry));
    FindClose(listing);
    if (names.count > 0)
        qsort((void *)names.word, names.count, sizeof *names.word, compare_strings);
    return names;
}

const char *os_real_path(const char *path)
{
    static char real[LongestPath];
    HANDLE file = open_for_status(path);
    if (file == INVALID_HANDLE_VALUE)
        return path;
    const bool is_known = GetFinalPathNameByHandleA(file, real, sizeof real, 0) > 0;
    CloseHandle(file);
    const char *share = after(real, "\\\\?\\UNC\\"), *local = after(real, "\\\\?\\");
    if (!is_known || !local)
        return path;
    return path_tidy(share ? format("//%s", share) : local);
}

const char *os_current_folder(void)
{
    static char folder[LongestPath];
    if (!GetCurrentDirectoryA(sizeof folder, folder))
        os_fail("find", "the current folder");
    return path_tidy(folder);
}

void os_make_folders(const char *folder)
{
    if (os_status(folder).is_folder)
        return;
    if (!equal(path_folder(folder), folder))
        os_make_folders(path_folder(folder));
    if (!CreateDirectoryA(folder, NULL) && GetLastError() != ERROR_ALREADY_EXISTS)
        os_fail("make the folder", folder);
}

void os_remove(const char *path)
{
    const DWORD attributes = GetFileAttributesA(path);
    if (attributes == INVALID_FILE_ATTRIBUTES)
        return;
    if (!(attributes & FILE_ATTRIBUTE_DIRECTORY)) {
        DeleteFileA(path);
        return;
    }
    const Words names = attributes & FILE_ATTRIBUTE_REPARSE_POINT ? (Words){ 0 } : os_list(path);
    for (size_t i = 0; i < names.count; i++)
        os_remove(path_join(path, names.word[i]));
    RemoveDirectoryA(path);
}

// A virus scanner holds a new file open for a moment.
void os_rename(const char *from, const char *to)
{
    for (int retries = 0; !MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING); retries++) {
        if (retries == MostRetries)
            os_fail("write", to);
        Sleep(RetryMilliseconds);
    }
}

void os_copy(const char *from, const char *to)
{
    if (!CopyFileA(from, to, FALSE))
        os_fail("write", to);
}

void os_lock(const char *path)
{
    HANDLE file = CreateFileA(path, GENERIC_READ, SharedWithAll, NULL, OPEN_ALWAYS, 0, NULL);
    if (file == INVALID_HANDLE_VALUE)
        os_fail("write", path);
    OVERLAPPED start = { 0 };
    LockFileEx(file, LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &start);
}

void os_set_variable(const char *name, const char *value)
{
    if (_putenv(format("%s=%s", name, value ? value : "")) != 0)
        die("set", name);
}

bool os_errors_go_to_terminal(void)
{
    return _isatty(_fileno(stderr));
}

// cl prints its messages on the standard output, and jom keeps each job's together.
void os_print_in_one_piece(Text text)
{
    fputs(replaced(text_string(text), "\r\n", "\n"), stdout);
    fflush(stdout);
}

// Text that is not valid in the first code page stays as it is.
static const char *recoded(const char *string, UINT from, UINT to)
{
    const size_t most = 4 * (strlen(string) + 1);
    wchar_t *wide = resize(NULL, most * sizeof *wide);
    char *bytes = resize(NULL, most);
    const bool is_valid =
            MultiByteToWideChar(from, MB_ERR_INVALID_CHARS, string, -1, wide, (int)most)
            && WideCharToMultiByte(to, 0, wide, -1, bytes, (int)most, NULL, NULL);
    free(wide);
    return is_valid ? bytes : string;
}

const char *os_to_utf8(const char *string)
{
    return recoded(string, CP_ACP, CP_UTF8);
}

const char *os_from_utf8(const char *string)
{
    return recoded(string, CP_UTF8, CP_ACP);
}

const char *os_printed_path(const char *path)
{
    if (equal(os_to_utf8(path), path) || os_status(path).is_file)
        return path;
    const UINT console = GetConsoleOutputCP();
    return os_status(os_from_utf8(path)).is_file
            ? os_from_utf8(path)
            : recoded(path, console ? console : CP_OEMCP, CP_ACP);
}
