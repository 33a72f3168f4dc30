// cuda-live does the build's part of CONFIG += cuda_live. protocol.h describes what it writes.
#include "publisher.h"

#include "base/path.h"
#include "commands.h"

#include <stdio.h>
#include <stdlib.h>

static const struct
{
    const char *name;
    int (*run)(Words arguments);
    const char *usage;
} commands[] = {
    { "ptx", ptx_command, "ID INPUT OUTPUT FACTS" },
    { "judge", judge_command,
      "ID MANIFEST SOURCE START SETTINGS JUDGEMENT HOST-TEXT [--except FOLDER] "
      "PREPROCESSED... -- COMPILER... "
      "[-- TRANSLATOR...]" },
    { "offer", offer_command,
      "ID whole|part SOURCE JUDGEMENT DESCRIPTION CODE FACTS... [-- LINKER...]" },
    { "offer-link", offer_link_command, "ID PROJECT OBJECT INPUT..." },
    { "link-emulated", link_emulated_command, "ID PROJECT DESCRIPTION INPUT... -- LINKER..." },
    { "watch", watch_command, "SOURCE-FOLDER MAKE..." },
};

const char *live_folder;

int main(int argc, char **argv)
{
    program_name = "cuda-live";
    live_folder = path_folder(argv[0]);
    for (size_t i = 0; argc > 1 && i < COUNT(commands); i++) {
        if (equal(argv[1], commands[i].name)) {
            command_usage = format("%s %s", commands[i].name, commands[i].usage);
            return commands[i].run(words_from((const char *const *)argv + 2));
        }
    }
    puts("Usage: cuda-live COMMAND, where COMMAND is one of these:");
    for (size_t i = 0; i < COUNT(commands); i++)
        printf("  %s %s\n", commands[i].name, commands[i].usage);
    return argc > 1 ? EXIT_FAILURE : EXIT_SUCCESS;
}
