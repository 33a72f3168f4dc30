/*
 * Stands in for cl.exe, link.exe, lib.exe and nmake.exe under Wine: it hands its arguments to the
 * Linux script of its own name in $MSVC_CHAIN, and passes on what that prints and returns.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include <shellapi.h>

enum { LONGEST = 32768, MOST_WORDS = 4096 };

static char *words[MOST_WORDS];
static int word_count;

static void add_word(const wchar_t *word)
{
    static char bytes[LONGEST];
    WideCharToMultiByte(CP_UTF8, 0, word, -1, bytes, sizeof bytes, NULL, NULL);
    words[word_count++] = _strdup(bytes);
}

/* Adds the words after the first, with those of response files in their place. */
static void add_arguments(const wchar_t *command)
{
    int count = 0;
    wchar_t **arguments = CommandLineToArgvW(command, &count);
    for (int i = 1; i < count; i++) {
        FILE *file = arguments[i][0] == L'@' ? _wfopen(arguments[i] + 1, L"r") : NULL;
        if (!file) {
            add_word(arguments[i]);
            continue;
        }
        wchar_t line[LONGEST] = L"x ";
        while (fgetws(line + 2, LONGEST - 2, file)) {
            line[wcscspn(line, L"\r\n")] = L'\0';
            add_arguments(line);
        }
        fclose(file);
    }
}

static void pass_on(const wchar_t *name, DWORD stream)
{
    char bytes[LONGEST];
    FILE *file = _wfopen(name, L"rb");
    for (DWORD size; file && (size = (DWORD)fread(bytes, 1, sizeof bytes, file)) > 0;)
        WriteFile(GetStdHandle(stream), bytes, size, &size, NULL);
    if (file)
        fclose(file);
    DeleteFileW(name);
}

int main(void)
{
    typedef char *(*unix_name_function)(const wchar_t *);
    typedef int (*spawn_function)(char *const *, int);
    const unix_name_function unix_name = (unix_name_function)(void (*)(void))GetProcAddress(
            GetModuleHandleA("kernel32"), "wine_get_unix_file_name");
    const spawn_function spawn = (spawn_function)(void (*)(void))GetProcAddress(
            GetModuleHandleA("ntdll"), "__wine_unix_spawnvp");

    wchar_t program[MAX_PATH], folder[MAX_PATH], output[MAX_PATH], errors[MAX_PATH];
    GetModuleFileNameW(NULL, program, MAX_PATH);
    *wcsrchr(program, L'.') = L'\0';
    GetTempPathW(MAX_PATH, folder);
    GetTempFileNameW(folder, L"out", 0, output);
    GetTempFileNameW(folder, L"err", 0, errors);

    /* A Linux process has neither the streams nor the environment of the Windows one. */
    words[word_count++] = "/bin/sh";
    words[word_count++] = "-c";
    words[word_count++] = "exec >\"$0\" 2>\"$1\" </dev/null; tool=$2; shift 2; "
                          "exec \"$MSVC_CHAIN/$tool\" \"$@\"";
    words[word_count++] = unix_name(output);
    words[word_count++] = unix_name(errors);
    add_word(wcsrchr(program, L'\\') + 1);
    add_arguments(GetCommandLineW());
    wchar_t appended[LONGEST] = L"x ";
    if (wcsstr(program, L"\\cl") && GetEnvironmentVariableW(L"_CL_", appended + 2, LONGEST - 2))
        add_arguments(appended);

    const int status = spawn(words, TRUE);
    pass_on(output, STD_OUTPUT_HANDLE);
    pass_on(errors, STD_ERROR_HANDLE);
    return status;
}
