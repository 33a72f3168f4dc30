/*
 * Links the device code of a project's objects and static libraries into one object. The linker
 * words are those of the final link. nvcc refuses most of them, and defines a library twice when it
 * is named twice, so it gets just the libraries that have device code, each once, by path.
 */
#include "arguments.h"
#include "commands.h"
#include "diagnostics/diagnostics.h"
#include "libraries.h"
#include "output.h"
#include "system.h"

#include <stdlib.h>
#include <string.h>

/* nvlink looks for NVVM in the toolkit that nvcc runs from. Makes one that has it there, and
 * returns the start of a command that uses it. */
static struct text mirror_toolkit(const struct output *output, const char *nvvm)
{
    const char *bin = system_folder_of(system_full_path(output->nvcc));
    static const char *const files[] = { "nvcc.exe", "nvcc.profile", "crt\\link.stub" };
    for (size_t i = 0; i < sizeof files / sizeof *files; i++)
        system_copy(JOINED(bin, files[i]), JOINED(output->scratch, "bin\\", files[i]));
    system_copy(nvvm, JOINED(output->scratch, "nvvm\\bin\\x64\\", system_name_of(nvvm)));
    system_set_variable("PATH", JOINED(bin, ";", getenv("PATH")));

    struct text command = { 0 };
    add_word(&command, JOINED(output->scratch, "bin\\nvcc.exe"));
    add_word(&command, "-I");
    add_path(&command, system_full_path(JOINED(bin, "..\\include")));
    return command;
}

/* nvlink passes over a library that lacks an architecture, and the kernels then fail at run time.
 * It does speak up about a plain object, so it is asked about the library's members. */
static const char *missing_architectures(const struct output *output, const char *link,
                                         struct list members)
{
    struct text names = { 0 };
    for (size_t i = 0; i < members.size; i++)
        text_add(&names, JOINED(quoted_path(members.items[i]), "\n"));
    const char *name_list = JOINED(output->scratch, "members");
    write_file(name_list, names.data, names.size);

    struct text command = { 0 };
    struct text printed = { 0 };
    text_add(&command, link);
    add_word(&command, "--options-file");
    add_path(&command, name_list);
    output_try(output, command.data, &printed);

    struct text missing = { 0 };
    const struct list lines = lines_of(printed.data);
    for (size_t i = 0; i < lines.size; i++) {
        const char *start = after(strstr(lines.items[i], "SM Arch ('"), "SM Arch ('");
        if (!start || !strstr(start, ".tmp/member"))
            continue;
        const char *entry = JOINED(" ", between(start, start + strcspn(start, "'")));
        if (!missing.size || !strstr(JOINED(missing.data, " "), JOINED(entry, " ")))
            text_add(&missing, entry);
    }
    return missing.data;
}

/* Adds the library to the command's end if it has device code. Returns false if that is unfit. */
static bool add_library(struct text *end, const char *library, const struct output *output,
                        const char *link)
{
    const struct list members = libraries_extract_device_code(library, output->scratch);
    if (members.size == 0)
        return true;
    add_word(end, library);
    const char *missing = ends_with(library, "\\cudadevrt.lib")
            ? NULL
            : missing_architectures(output, link, members);
    if (missing)
        diagnostics_report(output->source, "error",
                           JOINED(library, " has no device code for", missing,
                                  ". Build the library and this project with the same CUDA_ARCH."));
    return !missing;
}

int link_command(char **arguments)
{
    const char *nvvm = after(arguments[0], "--nvvm") ? arguments[1] : NULL;
    arguments += nvvm ? 2 : 0;
    const struct output output = output_begin(&arguments);

    struct list words = { 0 };
    for (; *arguments && strcmp(*arguments, "--") != 0; arguments++)
        list_add(&words, *arguments);
    const struct list libraries = libraries_find(words);

    struct text link = { 0 };
    if (nvvm)
        link = mirror_toolkit(&output, nvvm);
    else
        add_word(&link, output.nvcc);
    while (*arguments && *++arguments)
        add_word(&link, *arguments);

    struct text command = { 0 };
    text_add(&command, link.data);
    for (size_t i = 0; i < libraries.size; i++) {
        if (!add_library(&command, libraries.items[i], &output, link.data))
            return output_abandon(&output);
    }
    struct text printed = { 0 };
    const bool succeeded = output_try(&output, command.data, &printed);
    diagnostics_print(printed.data, output.nvcc, output.source);
    return succeeded ? output_finish(&output, libraries) : output_abandon(&output);
}
