#include "stages.h"
#include "sections.h"
#include "reasons.h"
#include "schedule.h"
#include "tuning.h"
#include "../live/live.h"
#include "../live/plan.h"

#include <stdlib.h>

// With --threads the plan is another, so the options from the environment are spelled out as well.
static Words command_for_plan(const Staging *staging)
{
    Words command = WORDS("NVCC_PREPEND_FLAGS=", "NVCC_APPEND_FLAGS=", staging->nvcc);
    for (size_t i = 0; i < staging->options->count; i++) {
        const Option *option = &staging->options->option[i];
        if (!option->is_from_file && option->role != ThreadsRole)
            words_add_all(&command, option->words);
    }
    return words_concat(command, staging->input);
}

// In nvcc's order, whichever stage ended first.
static void collect_results(Staging *staging, const Schedule *schedule)
{
    staging->printed = text_of(text_string(schedule->plan->messages));
    staging->headers = schedule->headers;
    for (const Task *task = schedule->task; task < schedule->task + schedule->count; task++) {
        text_append(&staging->printed, task->result.messages.data, task->result.messages.size);
        if (task->reused)
            text_add(&staging->reused, format("; reused %s", stage_name(task->stage)));
        if (task->takes_shortcut && task == schedule->task)
            text_add(&staging->reused, "; reused the preamble");
        if (task->uses_head)
            text_add(&staging->reused, "; used precompiled headers");
    }
}

// Returns null, or why the object could not be written.
static const char *add_fatbin(Schedule *schedule, const Task *host, const char *object)
{
    Fatbin *fatbin = &schedule->fatbin;
    if (!fatbin_read(fatbin, schedule->plan))
        return "the fatbin needs a wrapper of its own";
    if (!elf_fill_section(host->result.output, fatbin->section, fatbin->bytes, object))
        return "the host's object has no place for the fatbin";
    return NULL;
}

const char *stages_compile(Staging *staging)
{
    static Plan plan;
    const Words command = command_for_plan(staging);
    const char *reason;
    if ((reason = reason_in_command(staging->nvcc, staging->options))
        || (reason = plan_read(&plan, command, staging->job->source))
        || (reason = reason_in_plan(&plan)))
        return reason;

    tune_plan(&plan, command);
    const char *cache = format("%s.kept", staging->job->output);
    reuse_load(cache);
    Schedule schedule = { .plan = &plan,
                          .job = staging->job,
                          .key = key_of_plan(&plan, staging->nvcc) };
    schedule.host = host_stage(&plan, staging->job, schedule.key);
    const char *description =
            live_is_on() ? live_extend_plan(&plan, staging->job, hash_text(schedule.key)) : NULL;
    if ((reason = schedule_run(&schedule)))
        return reason;
    const Task *last = &schedule.task[schedule.count - 1];
    if (last->state == Failed && last->stage->kind == EmptyFatbin)
        return "fatbinary makes no empty fatbin";
    staging->status = last->state == Done ? EXIT_SUCCESS : last->exit_status;
    if (last->state == Done) {
        if (DefersFatbin && (reason = add_fatbin(&schedule, last, staging->job->part)))
            return reason;
        if (description)
            live_describe(staging->job, description);
        schedule_finish(&schedule);
        reuse_save(cache);
    }
    collect_results(staging, &schedule);
    return NULL;
}
