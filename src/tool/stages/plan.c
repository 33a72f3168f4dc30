// No shell sees the plan: quoting is taken off, and a plan that asks anything more of a shell is
// left to nvcc.
#include "plan.h"
#include "../base/file.h"
#include "../base/path.h"
#include "../os.h"

#include <stdlib.h>
#include <string.h>

static const char *const stage_names[StageKinds] = {
    "the preprocessor", "cudafe++",          "cicc",      "ptxas",    "fatbinary",
    "fatbinary",        "the host compiler", "cuda-live", "cuda-live"
};

const char *stage_name(const Stage *stage)
{
    return stage_names[stage->kind];
}

const char *plan_variable(const Plan *plan, const char *name)
{
    const size_t length = strlen(name);
    for (size_t i = plan->environment.count; i-- > 0;) {
        const char *entry = plan->environment.word[i];
        if (starts_with(entry, name) && entry[length] == '=')
            return entry + length + 1;
    }
    return getenv(name);
}

const Stage *plan_stage(const Plan *plan, StageKind kind)
{
    for (size_t i = 0; i < plan->count; i++) {
        if (plan->stage[i].kind == kind)
            return &plan->stage[i];
    }
    return NULL;
}

static StageKind kind_of(const Stage *stage)
{
    const Words command = stage->command;
    for (StageKind kind = Cudafe; kind <= Fatbinary; kind++) {
        if (strcmp(path_name(command.word[0]), stage_names[kind]) == 0)
            return kind;
    }
    if (!stage->output)
        return StageKinds;
    if (words_find(command, "-E"))
        return Preprocessor;
    return words_find(command, "-c") ? HostCompiler : StageKinds;
}

void stage_list_files(Stage *stage)
{
    stage->files = stage->prints_output ? WORDS(stage->output) : (Words){ 0 };
    for (size_t i = 1; i < stage->command.count; i++)
        words_add_all(&stage->files, WORDS(strstr(stage->command.word[i], process_scratch())));
}

void plan_insert(Plan *plan, size_t at, Stage stage)
{
    plan->stage = resize(plan->stage, (plan->count + 1) * sizeof stage);
    memmove(plan->stage + at + 1, plan->stage + at, (plan->count++ - at) * sizeof stage);
    plan->stage[at] = stage;
}

static const char *add_stage(Plan *plan, char *line)
{
    plan_insert(plan, plan->count, (Stage){ 0 });
    Stage *stage = &plan->stage[plan->count - 1];
    if (!stage_read_command(stage, plan, line))
        return "a command of the plan needs a shell";
    stage->kind = kind_of(stage);
    stage_list_files(stage);
    if (stage->kind == StageKinds || stage->files.count == 0)
        return format("the plan has an unknown stage, %s", stage->command.word[0]);
    return NULL;
}

static const char *check_shape(const Plan *plan)
{
    size_t count[StageKinds] = { 0 };
    for (size_t i = 0; i < plan->count; i++)
        count[plan->stage[i].kind]++;
    const bool known = count[Cudafe] == 1 && count[Cicc] > 0 && count[Fatbinary] == 1
            && count[HostCompiler] == 1 && count[Preprocessor] > 0
            && plan->stage[plan->count - 1].kind == HostCompiler
            && plan->stage[plan->count - 1].files.count == 1;
    return known ? NULL : "the plan does not have the usual stages";
}

static bool is_assignment(const char *line)
{
    return line[strspn(line, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")] == '=';
}

const char *plan_read(Plan *plan, Words nvcc, const char *source)
{
    if (!process_scratch())
        return "no folder can be made in TMPDIR";
    char *log = format("%s/plan", process_scratch());
    const Words options = WORDS("--dryrun", "--keep", "--keep-dir", process_scratch());
    if (process_run(words_concat(nvcc, options), LOG_TO(log)) != 0)
        return "nvcc prints no plan";

    const Words lines = words_lines(text_read(log).data);
    for (size_t i = 0; i < lines.count; i++) {
        char *line = (char *)lines.word[i];
        if (!starts_with(line, "#$ ")) {
            // On Windows, nvcc names the source, as cl does.
            if (*line && !starts_with(line, "nvcc ") && !equal(line, path_name(source)))
                return "the plan has a line that is no command";
            text_append(&plan->messages, line, strlen(line));
            text_append(&plan->messages, "\n", 1);
            continue;
        }
        line += strlen("#$ ");
        const char *problem = NULL;
        if (is_assignment(line))
            words_add(&plan->environment, line);
        else if (!starts_with(line, "-- Filter Dependencies --"))
            problem = add_stage(plan, line);
        if (problem)
            return problem;
    }
    return check_shape(plan);
}
