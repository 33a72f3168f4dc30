#include "task.h"
#include "../compile/line_tables.h"
#include "sections.h"
#include "../base/file.h"

#include <stdlib.h>
#include <string.h>

static bool is_cached(const Task *task)
{
    return task->stage->kind == Ptxas || (DefersFatbin && task->stage->kind == HostCompiler);
}

bool task_reuse(Task *task)
{
    task->reused = reuse_find(task->keys.code, &task->result)
            || reuse_find(task->keys.code_and_lines, &task->result);
    task->state = task->reused ? Done : task->state;
    return task->reused;
}

static void cache_result(const Task *task)
{
    if (task->keys.reads_other_files)
        return;
    reuse_add(task_shows_lines(task) ? task->keys.code_and_lines : task->keys.code, task->result);
    if (task->stage->kind == Ptxas)
        reuse_add(~task->keys.code, (Result){ .output = task->stamps });
}

void task_prepare(Task *task, Hash plan_key)
{
    task->state = Ready;
    if (task->stage->kind != Ptxas)
        return;
    task->keys = keys_of_ptxas(plan_key, task->stage);
    task->stamps = line_table_stamps(task->keys.sources);
    // Without an output, ptxas only checks the PTX.
    task->output = task->stage->output;
    Result cubin, stamps;
    if (!reuse_peek(task->keys.code, &cubin) || !reuse_peek(~task->keys.code, &stamps)
        || !line_table_update(cubin.output, task->keys.sources, stamps.output, task->stamps))
        return;
    task->result = cubin;
    task->reused = true;
    task->state = Done;
    cache_result(task);
    if (task->output)
        text_write(task->output, cubin.output);
}

void task_start(Task *task, const Plan *plan, bool guesses_id)
{
    static unsigned started;
    task->log = format("%s/log%u", process_scratch(), ++started);
    task->guessed_id = guesses_id ? format("%s/id%u", process_scratch(), started) : NULL;

    const Words planned = task->command.count > 0 ? task->command : task->stage->command;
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

// If not, it also serves after a kernel has grown or shrunk.
bool task_shows_lines(const Task *task)
{
    return task->keys.may_use_lines || task->result.messages.size > 0
            || text_contains(task->result.output, "debug_line");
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
    if (task->state != Done || !is_cached(task))
        return;
    if (task->output)
        task->result.output = text_read(task->output);
    // A source may have been saved while ptxas ran.
    const bool is_dated = text_equal(task->stamps, line_table_stamps(task->keys.sources));
    if (is_dated && !(task->uses_head && task->result.messages.size > 0))
        cache_result(task);
}

void task_reset(Task *task)
{
    if (task->state == Running)
        process_kill(task->process);
    *task = (Task){ .stage = task->stage };
}
