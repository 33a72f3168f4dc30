#include "reasons.h"
#include "../os.h"

#include <stdio.h>
#include <string.h>

// With these the host compiler reads or writes more than its source and its object.
static const char *const host_options[] = {
    "-B",
    "-M",
    "-Wa,-a",
    "--coverage",
    "-coverage",
    "-fauto-p",
    "-fbranch-p",
    "-fcallgraph",
    "-fdiagnostics-format",
    "-fdump",
    "-flto",
    "-fmodule",
    "-fopt-info",
    "-fplugin",
    "-fprofile",
    "-fsave-",
    "-fstack-usage",
    "-ftest-coverage",
    "-ftime-",
    "-gsplit-dwarf",
    "-save-temps",
    "-specs",
    "--specs",
};

// A script may do anything with the command. Debian's only passes it on.
static bool is_foreign_script(const char *program)
{
    FILE *file = fopen(program, "rb");
    if (!file)
        return false;
    const bool is_script = fgetc(file) == '#';
    fclose(file);
    return is_script && strcmp(program, "/usr/bin/nvcc") != 0;
}

const char *reason_in_command(const char *nvcc, const Options *options)
{
    if (is_foreign_script(nvcc))
        return format("%s is a script", nvcc);
    const Option *option = options_with_role(options, DriverRole);
    return option ? format("%s is for nvcc itself", option->words.word[0]) : NULL;
}

static bool names_a_file(const char *word)
{
    const char *value = strpbrk(word, "=@");
    return os_status(value ? value + 1 : word).is_file;
}

const char *reason_in_host_flags(Words flags)
{
    for (size_t i = 0; i < flags.count; i++) {
        for (size_t j = 0; j < COUNT(host_options); j++) {
            if (starts_with(flags.word[i], host_options[j]))
                return flags.word[i];
        }
        if (*flags.word[i] == '-' && strchr(flags.word[i], '=') && names_a_file(flags.word[i]))
            return flags.word[i];
    }
    return NULL;
}

static bool uses_other_files(const Stage *stage, const char *word)
{
    return (stage->kind == HostCompiler && reason_in_host_flags(WORDS(word))) || names_a_file(word);
}

// The results of these two stages are cached, so their keys must cover all that they read.
const char *reason_in_plan(const Plan *plan)
{
    for (const Stage *stage = plan->stage; stage < plan->stage + plan->count; stage++) {
        if (stage->kind != Ptxas && !(DefersFatbin && stage->kind == HostCompiler))
            continue;
        for (size_t i = 1; i < stage->command.count; i++) {
            const char *word = stage->command.word[i];
            if (uses_other_files(stage, word))
                return format("%s has %s use other files", word, stage_name(stage));
            i += strcmp(word, "-o") == 0;
        }
    }
    return NULL;
}
