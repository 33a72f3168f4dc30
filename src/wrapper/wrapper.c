/*
 * Runs nvcc for nmake, jom and Visual Studio, which have neither sh nor sed.
 *
 *   wrapper [--launcher PROGRAM] [--link] NVCC SOURCE OUTPUT CL-FLAG... -- NVCC-FLAG...
 *
 * It hands cl's flags on, prints the messages in cl's form, and writes the make rules for the
 * headers to OUTPUT.d. The output appears whole or not at all. With --link, SOURCE only gets the
 * blame for errors.
 *
 * The user's own cl builds it, in one command; that is why its parts are headers.
 */
#include "arguments.h"
#include "diagnostics.h"

#include <windows.h>

/* Runs the command, and collects all that it prints. Returns its exit status. */
static DWORD run(char *command, struct text *printed)
{
    SECURITY_ATTRIBUTES inherited = { .nLength = sizeof inherited, .bInheritHandle = TRUE };
    STARTUPINFOA startup = { .cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES };
    PROCESS_INFORMATION process;
    HANDLE pipe;
    if (!CreatePipe(&pipe, &startup.hStdOutput, &inherited, 0))
        fail("cannot make a pipe for", command);
    startup.hStdError = startup.hStdOutput;
    if (!CreateProcessA(NULL, command, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &process))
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
    return status;
}

/* nvcc lists a header a line, after the source, and escapes only spaces. */
static void add_header_name(struct text *rules, const char *line)
{
    text_add(rules, "\"");
    for (line += strspn(line, " "); *line && strcmp(line, " \\") != 0; line++) {
        if (!after(line, "\\ "))
            text_add_bytes(rules, *line == '/' ? "\\" : line, 1);
        if (*line == '$')
            text_add(rules, "$");
    }
    text_add(rules, "\"");
}

/* Rewrites nvcc's list of headers for nmake. Each gets an empty rule too, so that it can be
 * deleted. */
static void write_dependencies(const char *list, const char *output)
{
    struct text rules = { 0 };
    char line[4096];
    FILE *file = fopen(list, "r");
    if (!file || !fgets(line, sizeof line, file))
        fail("cannot read", list);
    while (fgets(line, sizeof line, file)) {
        line[strcspn(line, "\r\n")] = '\0';
        if (!*line)
            continue;
        text_add(&rules, "\"");
        text_add(&rules, output);
        text_add(&rules, "\": ");
        add_header_name(&rules, line);
        text_add(&rules, "\n");
        add_header_name(&rules, line);
        text_add(&rules, ":\n");
    }
    fclose(file);

    const char *name = joined(output, ".d");
    file = fopen(name, "w");
    if (!file || fwrite(rules.data, 1, rules.size, file) != rules.size || fclose(file) != 0)
        fail("cannot write", name);
}

/* The output is dated from the start, so a file that was saved during a long compilation is newer.
 */
static void finish_output(const char *part, const char *output, const FILETIME *start)
{
    HANDLE file = CreateFileA(part, FILE_WRITE_ATTRIBUTES, 0, NULL, OPEN_EXISTING, 0, NULL);
    if (!SetFileTime(file, NULL, NULL, start) || !CloseHandle(file)
        || !MoveFileExA(part, output, MOVEFILE_REPLACE_EXISTING))
        fail("cannot write", output);
}

int main(int argc, char **argv)
{
    char **const end = argv + argc;
    struct text command = { 0 };
    argv++;
    if (end - argv > 2 && strcmp(*argv, "--launcher") == 0) {
        add_word(&command, argv[1]);
        /* ccache's usual key misses an edit to host code. */
        SetEnvironmentVariableA("CCACHE_DEPEND", "1");
        argv += 2;
    }
    const int links = *argv && strcmp(*argv, "--link") == 0;
    argv += links;
    if (end - argv < 4)
        fail("takes", "NVCC SOURCE OUTPUT CL-FLAG... -- NVCC-FLAG...");
    add_word(&command, *argv++);
    const char *source = *argv++;
    const char *output = *argv++;
    const char *part = joined(output, ".part");
    const char *header_list = joined(output, ".deps");

    struct text direct = { 0 };
    const char *inherited = getenv("_CL_");
    if (inherited)
        text_add(&direct, inherited);
    while (*argv && strcmp(*argv, "--") != 0)
        argv += add_host_flag(&command, &direct, argv);
    while (*argv && *++argv)
        add_word(&command, *argv);
    if (direct.size)
        SetEnvironmentVariableA("_CL_", direct.data);

    /* The build runs in cl's environment already, and nvcc's own setting up takes seconds. */
    add_word(&command, "--use-local-env");
    const char *const file_words[] = { "-o", part, "-MD", "-MF", header_list, "-x", "cu", source };
    for (size_t i = 0; i < (links ? 2 : sizeof file_words / sizeof *file_words); i++)
        add_word(&command, file_words[i]);

    FILETIME start;
    struct text printed = { 0 };
    GetSystemTimeAsFileTime(&start);
    DeleteFileA(output);
    const DWORD status = run(command.data, &printed);
    if (printed.size)
        fputs(rewrite_diagnostics(printed.data, source).data, stdout);

    if (status == 0) {
        if (!links)
            write_dependencies(header_list, output);
        finish_output(part, output, &start);
    }
    DeleteFileA(part);
    DeleteFileA(header_list);
    return status == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
