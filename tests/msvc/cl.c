/*
 * Stands in for Microsoft's compiler, behind the real nvcc.exe. It appends its arguments to
 * cl.log, one a line, and does just enough for nvcc to go on: it copies a source that needs no
 * preprocessor, and writes an empty object.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include <shellapi.h>

enum { LONGEST = 32768 };

static void mark_line(int number, const char *folder_of, const char *name)
{
    const char *last = strrchr(folder_of, '\\');
    printf("#line %d \"", number);
    for (const char *c = folder_of; *c && (!name || c <= last); c++)
        printf(*c == '\\' ? "\\%c" : "%c", *c);
    printf("%s\"\n", name ? name : "");
}

static void preprocess(const char *source)
{
    static char line[LONGEST];
    FILE *file = fopen(source, "r");
    if (!file)
        exit(EXIT_FAILURE);
    mark_line(1, source, NULL);
    for (int number = 2; fgets(line, sizeof line, file); number++) {
        char header[MAX_PATH];
        if (sscanf(line, "#include \"%259[^\"]", header) == 1) {
            mark_line(1, source, header);
            mark_line(number, source, NULL);
        } else {
            fputs(line, stdout);
        }
    }
    fclose(file);
}

/* Joins the command line and the response file that it names. */
static wchar_t **read_arguments(int *count)
{
    static wchar_t line[LONGEST];
    wchar_t **words = CommandLineToArgvW(GetCommandLineW(), count);
    wcsncpy(line, GetCommandLineW(), LONGEST / 2);
    for (int i = 1; i < *count; i++) {
        FILE *file = words[i][0] == L'@' ? _wfopen(words[i] + 1, L"r") : NULL;
        if (!file)
            continue;
        wcsncat(line, L" ", 1);
        fgetws(line + wcslen(line), LONGEST / 2, file);
        fclose(file);
    }
    line[wcscspn(line, L"\r\n")] = L'\0';
    return CommandLineToArgvW(line, count);
}

int main(int argc, char **argv)
{
    /* nvcc asks which compiler this is. */
    if (argc == 3 && strcmp(argv[1], "-E") == 0) {
        puts("__NV_X86_64__\n__NV_MSC_VER 1938\n__NV_MSC_FULL_VER 193833130\n__NV_MSVC_LANG "
             "201402L");
        return 0;
    }
    static char word[LONGEST];
    int count = 0;
    int preprocesses = 0;
    wchar_t **words = read_arguments(&count);
    FILE *log = fopen("cl.log", "ab");
    if (!log)
        return EXIT_FAILURE;
    for (int i = 1; i < count; i++) {
        wcstombs(word, words[i], sizeof word);
        fprintf(log, "%s\n", word);
        preprocesses |= strcmp(word, "-E") == 0;
        if (strncmp(word, "-Fo", 3) == 0)
            CloseHandle(CreateFileA(word + 3, GENERIC_WRITE, 0, NULL, CREATE_ALWAYS, 0, NULL));
    }
    if (getenv("_CL_"))
        fprintf(log, "_CL_=%s\n", getenv("_CL_"));
    if (preprocesses)
        preprocess(word);
    return fclose(log);
}
