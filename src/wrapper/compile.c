/* Compiles one source with nvcc. cl's flags are the very words that a .cpp gets. */
#include "arguments.h"
#include "commands.h"
#include "dependencies.h"
#include "diagnostics/diagnostics.h"
#include "output.h"
#include "system.h"

#include <stdlib.h>
#include <string.h>

/* ccache's usual key is the preprocessed device code, which misses an edit to host code. Its depend
 * mode goes by the files themselves. */
static void configure_ccache(void)
{
    static const char *const settings[] = { "DEPEND", "DIRECT", "CPP2" };
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++) {
        system_set_variable(JOINED("CCACHE_", settings[i]), "1");
        system_set_variable(JOINED("CCACHE_NO", settings[i]), NULL);
    }
}

static void add_flags(struct text *command, char **flags)
{
    struct text direct = { 0 };
    const char *inherited = getenv("_CL_");
    if (inherited)
        text_add(&direct, inherited);
    while (*flags && strcmp(*flags, "--") != 0)
        flags += add_host_flag(command, &direct, flags);
    if (direct.size)
        system_set_variable("_CL_", direct.data);

    /* sccache takes -G for gcc's option of that name, and the next word for its value. */
    while (*flags && *++flags)
        add_word(command, strcmp(*flags, "-G") == 0 ? "--device-debug" : *flags);
}

int compile_command(char **arguments)
{
    struct text command = { 0 };
    if (after(arguments[0], "--launcher") && arguments[1]) {
        add_word(&command, arguments[1]);
        if (after(system_name_of(arguments[1]), "ccache"))
            configure_ccache();
        arguments += 2;
    }
    const struct output output = output_begin(&arguments);
    add_word(&command, output.nvcc);
    add_flags(&command, arguments);

    const char *header_list = JOINED(output.scratch, "headers");
    const char *const words[] = { "-MD", "-MF", header_list, "-x", "cu", output.source };
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        add_word(&command, words[i]);

    struct text printed = { 0 };
    const bool succeeded = output_try(&output, command.data, &printed);
    diagnostics_print(printed.data, output.nvcc, output.source);
    if (succeeded)
        return output_finish(&output, dependencies_read(header_list));
    if (printed.size && strstr(printed.data, "Unresolved extern function"))
        diagnostics_report(output.source, "note",
                           "device code that calls into another file needs CONFIG += cuda_rdc");
    return output_abandon(&output);
}
