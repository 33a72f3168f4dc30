#include "task.h"
#include "sections.h"
#include "../base/file.h"

#include <stdlib.h>
#include <string.h>

static bool is_cached(const Task *task)
{
    return task->stage->kind == Ptxas || (DefersFatbin && task->stage->kind == HostCompiler);
}

bool task_reuse(Task *task, const Plan *plan, Hash plan_key)
{
    if (!is_cached(task))
        return false;
    const bool is_ptxas = task->stage->kind == Ptxas;
    task->keys =
            is_ptxas ? keys_of_ptxas(plan_key, task->stage) : keys_of_host_compiler(plan_key, plan);
    // Without an output, ptxas only checks the PTX.
    task->output = is_ptxas ? task->stage->output : format("%s/host", process_scratch());
    task->reused = reuse_find(task->keys.code, &task->result)
            || reuse_find(task->keys.code_and_lines, &task->result);
    if (!task->reused)
        return false;
    if (is_ptxas && task->output)
        text_write(task->output, task->result.output);
    task->state = Done;
    return true;
}

void task_start(Task *task, const Plan *plan, bool guesses_id)
{
    static unsigned started;
    task->log = format("%s/log%u", process_scratch(), ++started);
    task->guessed_id = guesses_id ? format("%s/id%u", process_scratch(), started) : NULL;

    const Words planned = task->stage->command;
    Words command = { 0 };
    for (size_t i = 0; i < planned.count; i++) {
        const bool names_id = guesses_id && strcmp(planned.word[i], "--module_id_file_name") == 0;
        const bool names_output = task->output && strcmp(planned.word[i], "-o") == 0;
        if (names_id)
            words_add(&command, "--gen_module_id_file");
        words_add(&command, planned.word[i]);
        if (names_id || names_output) {
            words_add(&command, names_id ? task->guessed_id : task->output);
            i++;
        }
    }
    const char *printed = task->stage->prints_output ? task->stage->output : task->log;
    task->process =
            process_start(command, plan->environment, (Streams){ NULL, printed, task->log });
    task->state = Running;
}

// Where no line's number shows in the result, it also serves after a kernel has grown or shrunk.
static void cache_result(Task *task)
{
    if (task->output)
        task->result.output = text_read(task->output);
    const bool shows_lines = task->keys.may_use_lines || task->result.messages.size > 0
            || text_contains(task->result.output, "debug_line");
    if (!task->keys.reads_other_files)
        reuse_add(shows_lines ? task->keys.code_and_lines : task->keys.code, task->result);
}

static void fail_task(Task *task, const char *cause)
{
    task->state = Failed;
    task->exit_status += task->exit_status == 0;
    text_add(&task->result.messages,
             format("nvcc error : %s %s\n", stage_name(task->stage), cause));
}

// ptxas ends well even when it could not write its output.
static bool is_cut_short(const Task *task)
{
    return task->stage->kind == Ptxas && task->output && !elf_is_whole(text_read(task->output));
}

void task_poll(Task *task)
{
    if (task->state != Running || !process_ended(task->process, &task->exit_status))
        return;
    task->result.messages = text_read(task->log);
    task->state = task->exit_status == 0 ? Done : Failed;
    if (task->exit_status > 128 && task->exit_status < 128 + 32)
        fail_task(task, format("died of signal %d", task->exit_status - 128));
    else if (task->state == Done && is_cut_short(task))
        fail_task(task, format("did not write all of %s. Is that disk full?", task->output));
    if (task->state == Done && is_cached(task))
        cache_result(task);
}

void task_reset(Task *task)
{
    if (task->state == Running)
        process_kill(task->process);
    *task = (Task){ .stage = task->stage };
}
