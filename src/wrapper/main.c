/*
 * Does for nmake, jom and Visual Studio, which have neither sh nor sed, what the scripts in
 * features/cuda/generators/gnumake do for GNU make. The user's own cl builds it.
 */
#include "commands.h"
#include "text.h"

#include <string.h>

int main(int argc, char **argv)
{
    static const struct
    {
        const char *name;
        int (*run)(char **arguments);
    } commands[] = {
        { "compile", compile_command }, { "link", link_command },
        { "install", install_command }, { "uninstall", uninstall_command },
        { "clangd", clangd_command },
    };
    for (size_t i = 0; argc > 1 && i < sizeof commands / sizeof *commands; i++) {
        if (strcmp(argv[1], commands[i].name) == 0)
            return commands[i].run(argv + 2);
    }
    fail("takes one of these commands:", "compile, link, install, uninstall, clangd");
}
