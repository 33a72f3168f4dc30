#include "obstacles.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// nvcc acts on these itself, and its plan does not show it. An options file could hold any of them.
static const char driver_options[] =
        " keep keep-dir save-temps time v verbose dryrun clean clean-targets optf options-file"
        " fdevice-time-trace objtemp objdir-as-tempdir odir output-directory run ";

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

static bool is_option(const char *word, const char *names)
{
    if (*word != '-')
        return false;
    word += strspn(word, "-");
    char *name = format(" %.*s ", (int)strcspn(word, "="), word);
    const bool found = strstr(names, name);
    free(name);
    return found;
}

// The next word is then another tool's option.
static bool passes_next_word_on(const char *word)
{
    return !strchr(word, '=')
            && (starts_with(word, "-X") || (starts_with(word, "--") && strstr(word, "-options")));
}

static const char *obstacle_in_options(Words options)
{
    for (size_t i = 0; i < options.count; i++) {
        if (is_option(options.word[i], driver_options))
            return format("%s is for nvcc itself", options.word[i]);
        i += passes_next_word_on(options.word[i]);
    }
    return NULL;
}

static const char *obstacle_in_variable(const char *name)
{
    char *value = format("%s", getenv(name) ? getenv(name) : "");
    Words options = { 0 };
    for (char *word = strtok(value, " \t\n\""); word; word = strtok(NULL, " \t\n\""))
        words_add(&options, word);
    const char *obstacle = obstacle_in_options(options);
    free(options.word);
    free(value);
    return obstacle;
}

// A script may do anything with the command. Debian's only passes it on.
static bool is_foreign_script(const char *program)
{
    FILE *file = fopen(program, "re");
    if (!file)
        return false;
    const bool is_script = fgetc(file) == '#';
    fclose(file);
    return is_script && strcmp(program, "/usr/bin/nvcc") != 0;
}

const char *obstacle_in_command(Words nvcc)
{
    if (is_foreign_script(nvcc.word[0]))
        return format("%s is a script", nvcc.word[0]);
    const char *obstacle = obstacle_in_options(nvcc);
    if (!obstacle)
        obstacle = obstacle_in_variable("NVCC_PREPEND_FLAGS");
    return obstacle ? obstacle : obstacle_in_variable("NVCC_APPEND_FLAGS");
}

static bool names_a_file(const char *word)
{
    const char *value = strpbrk(word, "=@");
    struct stat status;
    return stat(value ? value + 1 : word, &status) == 0 && S_ISREG(status.st_mode);
}

static bool uses_other_files(const Stage *stage, const char *word)
{
    for (size_t i = 0; i < sizeof host_options / sizeof *host_options; i++) {
        if (stage->kind == HostCompiler && starts_with(word, host_options[i]))
            return true;
    }
    return names_a_file(word);
}

// The results of these two stages are kept, so their keys must cover all that they read.
const char *obstacle_in_plan(const Plan *plan)
{
    for (const Stage *stage = plan->stage; stage < plan->stage + plan->count; stage++) {
        if (stage->kind != HostCompiler && stage->kind != Ptxas)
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
