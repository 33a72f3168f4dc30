// All that a device pass needs from the host pass is the module id, a name for the file's private
// symbols. One front end writes it and the others read it. A reader that starts early works the id
// out for itself. That nearly always gives the same one; if not, the reader runs again.
#include "schedule.h"
#include "../base/file.h"
#include "../compile/preamble.h"
#include "../tracking/depfile.h"

#include <stdlib.h>
#include <string.h>

enum { GuessCheckMilliseconds = 50 };

static const char *module_id_file(const Task *task)
{
    return words_value(task->stage->command, "--module_id_file_name");
}

// The first task that names the file.
static const Task *maker_of(const Schedule *schedule, const char *file)
{
    for (const Task *task = schedule->task;; task++) {
        for (size_t i = 0; i < task->stage->files.count; i++) {
            if (strcmp(task->stage->files.word[i], file) == 0)
                return task;
        }
    }
}

static bool is_settled(const Task *task)
{
    return task->state == Done && !task->guessed_id;
}

static bool lacks_module_id(const Schedule *schedule, const Task *task)
{
    const Task *maker = module_id_file(task) ? maker_of(schedule, module_id_file(task)) : task;
    return maker != task && maker->state != Done && !schedule->plan->has_module_id;
}

static bool has_stub(const Schedule *schedule)
{
    for (size_t i = 0; i < schedule->count; i++) {
        if (schedule->task[i].stage->kind == Cicc && !is_settled(&schedule->task[i]))
            return false;
    }
    return true;
}

// The host's source includes files that its command does not name.
static bool comes_before_host(const Schedule *schedule, StageKind kind)
{
    if (!DefersFatbin)
        return true;
    return kind == Cicc ? schedule->host.last_stub.size == 0
                        : kind != Ptxas && kind != Fatbinary && kind < LiveSlots;
}

static bool has_inputs(const Schedule *schedule, const Task *task)
{
    for (const Task *earlier = schedule->task; earlier < task; earlier++) {
        if (task->stage->kind == HostCompiler && comes_before_host(schedule, earlier->stage->kind)
            && !is_settled(earlier))
            return false;
    }
    for (size_t i = 0; i < task->stage->files.count; i++) {
        const char *file = task->stage->files.word[i];
        const Task *maker = maker_of(schedule, file);
        if (maker != task && file != module_id_file(task) && !is_settled(maker))
            return false;
    }
    return true;
}

// Returns whether a guess is left that may be written at any moment.
static bool check_guess(const Schedule *schedule, Task *task)
{
    if (!task->guessed_id || lacks_module_id(schedule, task))
        return false;
    const Text guess = text_read(task->guessed_id), id = text_read(module_id_file(task));
    const bool is_pending = guess.size == 0 && task->state == Running;
    if (text_equal(guess, id)) {
        task->guessed_id = NULL;
    } else if (!is_pending) {
        task_reset(task);
    }
    free(guess.data);
    free(id.data);
    return is_pending;
}

static void stop_at(Schedule *schedule, size_t count)
{
    while (schedule->count > count) {
        Task *task = &schedule->task[--schedule->count];
        if (task->state == Running)
            task_reset(task);
    }
}

static Preprocessing preprocessing_in(const Schedule *schedule, const Task *task)
{
    return (Preprocessing){ schedule->job, format("nvcc%u", (unsigned)(task - schedule->task)),
                            task->stage->command, schedule->plan->environment };
}

// Once a task that took the preamble from the cache has ended.
static void check_shortcut(Schedule *schedule, Task *task)
{
    const Preprocessing real = preprocessing_in(schedule, task);
    if (task->state == Done && task->result.messages.size == 0 && preamble_complete(&real))
        return;
    schedule->has_failed_shortcut = true;
    task_reset(task);
}

// Returns whether a guess is pending.
static bool poll_tasks(Schedule *schedule)
{
    bool is_pending = false;
    for (size_t i = 0; i < schedule->count; i++) {
        Task *task = &schedule->task[i];
        const bool was_running = task->state == Running;
        task_poll(task);
        if (task->takes_shortcut && was_running && task->state != Running)
            check_shortcut(schedule, task);
        is_pending |= check_guess(schedule, task);
        if (task->stage->kind == HostCompiler)
            host_check(&schedule->host, task, has_stub(schedule));
        if (task->state == Failed && !task->guessed_id)
            stop_at(schedule, i + 1);
    }
    return is_pending;
}

static bool is_due(const Schedule *schedule, const Task *task)
{
    return task->state == Waiting && has_inputs(schedule, task);
}

static void prepare_device_tasks(Schedule *schedule)
{
    for (Task *task = schedule->task; task < schedule->task + schedule->count; task++) {
        if (task->stage->kind == HostCompiler || !is_due(schedule, task))
            continue;
        task_prepare(task, schedule->key);
        if (DefersFatbin && task->stage->kind == Preprocessor && !schedule->has_failed_shortcut) {
            const Preprocessing real = preprocessing_in(schedule, task);
            task->command = preamble_shortcut(&real);
            task->takes_shortcut = task->command.count > 0;
        }
    }
}

static bool prepare_host_task(Schedule *schedule)
{
    Task *task = &schedule->task[schedule->count - 1];
    if (task->stage->kind != HostCompiler || !is_due(schedule, task))
        return true;
    if (DefersFatbin && !fatbin_empty_wrapper(&schedule->fatbin, schedule->plan))
        return false;
    host_prepare(&schedule->host, task, has_stub(schedule));
    return true;
}

// The one step that nvcc does itself. It is done while the host compiler runs.
static void list_headers(Schedule *schedule)
{
    const Task *last = &schedule->task[schedule->count - 1];
    if (schedule->has_headers || last->stage->kind != HostCompiler || last->state == Waiting)
        return;
    schedule->has_headers = true;
    for (const Task *task = schedule->task; task < last; task++) {
        if (task->stage->kind != Preprocessor)
            continue;
        const Text text = text_read(task->stage->output);
        words_add_all(&schedule->headers, depfile_of_preprocessed(text));
        free(text.data);
    }
}

static size_t count_in_state(const Schedule *schedule, TaskState state)
{
    size_t count = 0;
    for (size_t i = 0; i < schedule->count; i++)
        count += schedule->task[i].state == state;
    return count;
}

// Returns how many are running.
static size_t start_tasks(Schedule *schedule)
{
    size_t running = count_in_state(schedule, Running);
    const size_t allowed = slots_claim(running + count_in_state(schedule, Ready));
    for (size_t i = 0; i < schedule->count && running < allowed; i++) {
        Task *task = &schedule->task[i];
        if (task->state == Ready) {
            task_start(task, schedule->plan, lacks_module_id(schedule, task));
            running++;
        }
    }
    return running;
}

const char *schedule_run(Schedule *schedule)
{
    schedule->count = schedule->plan->count;
    schedule->task = resize(NULL, schedule->count * sizeof(Task));
    for (size_t i = 0; i < schedule->count; i++)
        schedule->task[i] = (Task){ .stage = &schedule->plan->stage[i] };

    for (;;) {
        const bool guess_is_pending = poll_tasks(schedule);
        // The host's preparation reads megabytes, which ptxas need not wait for.
        prepare_device_tasks(schedule);
        start_tasks(schedule);
        if (!prepare_host_task(schedule)) {
            stop_at(schedule, 0);
            return "the fatbin's wrapper has an unknown form";
        }
        const size_t running = start_tasks(schedule);
        list_headers(schedule);
        if (running == 0)
            return NULL;
        process_await(slots_descriptor(), guess_is_pending ? GuessCheckMilliseconds : -1);
    }
}

void schedule_finish(Schedule *schedule)
{
    for (const Task *task = schedule->task; DefersFatbin && task < schedule->task + schedule->count;
         task++) {
        const Preprocessing real = preprocessing_in(schedule, task);
        if (task->stage->kind == Preprocessor && !task->takes_shortcut
            && task->result.messages.size == 0)
            preamble_note(&real, real.command);
        else if (task->stage->kind == HostCompiler)
            host_finish(&schedule->host, task);
    }
}
