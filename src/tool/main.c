// cuda-tool does all that a Makefile of qmake-cuda asks for. make builds it, once for a build tree.
#include "commands.h"
#include "os.h"
#include "tracking/manifest.h"

#include <stdio.h>
#include <stdlib.h>

static const struct Command
{
    const char *name;
    int (*run)(Words arguments);
    const char *usage;
} commands[] = {
    { "stamp", stamp_command, "RULE FILE" },
    { "host", host_command, "c|cxx COMPILER FLAG... -o OUTPUT SOURCE" },
    { "nvcc", nvcc_command,
      "[--launcher PROGRAM] [--staged] [--threads N] NVCC SOURCE OUTPUT HOST-FLAG... -- "
      "NVCC-FLAG..." },
    { "device-link", device_link_command,
      "[--nvvm LIBRARY] PROJECT OUTPUT LINKER-WORD... -- NVCC NVCC-FLAG... OBJECT..." },
    { "before-link", before_link_command, "LINKER-WORD..." },
    { "link", link_command, "LINKER LINKER-WORD..." },
    { "after-link", after_link_command, "" },
    { "install", install_command, "DESTINATION BINARY [FOLDER]..." },
    { "uninstall", uninstall_command, "DESTINATION BINARY [FOLDER]..." },
    { "clangd", clangd_command,
      "TEMPLATE FILE FLAG... -- TOP [SOURCE... -- COMPILER FLAG... --]..." },
    { "rewrite", rewrite_command, "SOURCE FILE-OF-NVCC-MESSAGES" },
    { "stale", stale_command, "OUTPUT..." },
#ifndef _WIN32
    { "check", check_command, "" },
    { "clang", clang_command, "[--launcher PROGRAM] CLANG SOURCE OUTPUT FLAG..." },
    { "emulate", emulate_command,
      "[--launcher PROGRAM] EMULATOR LOWERING CLANG SOURCE OUTPUT COMPILER... -- FLAG... -- "
      "NVCC-FLAG..." },
    { "emulator", emulator_command,
      "STAMP FOLDER SOURCES COMPILER NATIVE-COMPILER TOOLKIT-HEADERS... -- GOAL..." },
    { "live-link", live_link_command, "EMULATOR PROJECT OUTPUT LINKER-WORD... -- COMPILER..." },
    { "refuse-gpu-code", refuse_gpu_code_command, "LINKER-WORD..." },
    { "driver-stub", driver_stub_command, "OUTPUT INCLUDE-FOLDER COMPILER..." },
#endif
};

int main(int argc, char **argv)
{
#ifdef _WIN32
    // This one writes the manifest.
    command_usage = "--prepare STAMP SOURCES [MAKEFILE MANIFEST]";
    if (argc > 1 && equal(argv[1], "--prepare"))
        return prepare_command(words_from((const char *const *)argv + 2));
#endif
    if (is_run_by_ccache())
        return run_nvcc_for_ccache(words_from((const char *const *)argv + 1));
    for (size_t i = 0; argc > 2 && i < COUNT(commands); i++) {
        if (!equal(argv[2], commands[i].name))
            continue;
        command_usage = format("%s %s", commands[i].name, commands[i].usage);
        manifest_load(argv[1]);
        const int status = commands[i].run(words_from((const char *const *)argv + 3));
        if (fflush(stdout) != 0)
            die("write", "the standard output");
        return status;
    }
    puts("Usage: cuda-tool MANIFEST COMMAND, where COMMAND is one of these:");
    for (size_t i = 0; i < COUNT(commands); i++)
        printf("  %s %s\n", commands[i].name, commands[i].usage);
    return argc > 1 ? EXIT_FAILURE : EXIT_SUCCESS;
}
