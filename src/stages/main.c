// Makes the object that nvcc would make, sooner.
//
//   stages [--verbose] [--most N] [--threads N] [--keep FILE] NVCC FLAG... SOURCE -o OBJECT
//
// It asks nvcc for its plan and runs the stages itself: the host's side beside the device's, in job
// slots from make, and at most --most at once. The results of ptxas and of the host compiler are
// kept in FILE, and are used again while their inputs stay the same.
//
// Without --keep, or if anything is unusual, nvcc runs as one command, with as many of the
// --threads as there are free slots.
#include "obstacles.h"
#include "base/process.h"
#include "schedule.h"
#include "tuning.h"
#include "base/slots.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct
{
    bool verbose;
    size_t threads;
    const char *kept;
    Words nvcc;
    const char *source, *object;
} request = { .threads = 1 };

static bool read_request(char **argument)
{
    for (; argument[0] && argument[1] && starts_with(*argument, "--"); argument++) {
        if (strcmp(*argument, "--verbose") == 0)
            request.verbose = true;
        else if (strcmp(*argument, "--most") == 0)
            slots_limit(strtoul(*++argument, NULL, 10));
        else if (strcmp(*argument, "--threads") == 0)
            request.threads = strtoul(*++argument, NULL, 10);
        else if (strcmp(*argument, "--keep") == 0)
            request.kept = *++argument;
        else
            return false;
    }
    for (; *argument; argument++)
        words_add(&request.nvcc, *argument);
    request.object = words_value(request.nvcc, "-o");
    if (request.object)
        request.source = request.nvcc.word[words_find(request.nvcc, "-o") - 1];
    return request.object;
}

// In nvcc's order, whichever stage ended first.
static void print_messages(const Schedule *schedule)
{
    if (schedule->plan->messages.size > 0)
        fputs(schedule->plan->messages.data, stderr);
    for (const Task *task = schedule->task; task < schedule->task + schedule->count; task++) {
        if (task->result.messages.size > 0)
            fwrite(task->result.messages.data, task->result.messages.size, 1, stderr);
    }
}

static void explain_stages(const Schedule *schedule)
{
    fprintf(stderr, "CUDA staging: %s is staged", request.source);
    for (const Task *task = schedule->task; task < schedule->task + schedule->count; task++) {
        if (task->reused)
            fprintf(stderr, "; reused %s", stage_name(task->stage));
    }
    fputc('\n', stderr);
}

// Returns null and gives the exit status, or returns why nvcc must do it.
static const char *compile_in_stages(int *status)
{
    static Plan plan;
    static Schedule schedule = { .plan = &plan };
    const char *obstacle;
    if ((obstacle = obstacle_in_command(request.nvcc))
        || (obstacle = plan_read(&plan, request.nvcc)) || (obstacle = obstacle_in_plan(&plan)))
        return obstacle;

    tune_plan(&plan, request.nvcc);
    kept_load(request.kept);
    schedule.nvcc = request.nvcc;
    schedule.key = key_of_plan(&plan, request.nvcc.word[0]);
    if ((obstacle = schedule_run(&schedule)))
        return obstacle;
    const Task *last = &schedule.task[schedule.count - 1];
    if (last->state == Failed && last->stage->kind == EmptyFatbin)
        return "fatbinary makes no empty fatbin";
    *status = last->state == Done ? EXIT_SUCCESS : last->exit_status;
    if (last->state == Done) {
        if (!fatbin_read(&schedule.fatbin, &plan))
            return "the fatbin needs a wrapper of its own";
        if (!fatbin_embed(&schedule.fatbin, last->result.output, request.object))
            return "the host's object has no place for the fatbin";
        kept_save(request.kept);
    }
    if (request.verbose)
        explain_stages(&schedule);
    print_messages(&schedule);
    return NULL;
}

static int compile_whole(void)
{
    const size_t threads = slots_claim_free(request.threads);
    if (threads > 1)
        words_add(&request.nvcc, format("--threads=%zu", threads));
    const int status = process_run(request.nvcc, NULL);
    slots_claim(0);
    return status;
}

int main(int argc, char **argv)
{
    slots_setup();
    if (!read_request(argv + 1)) {
        puts("Usage: stages [OPTION]... NVCC FLAG... SOURCE -o OBJECT");
        return argc > 1 ? EXIT_FAILURE : EXIT_SUCCESS;
    }
    process_setup();
    if (request.kept) {
        int status;
        const char *obstacle = compile_in_stages(&status);
        if (!obstacle)
            return status;
        if (request.verbose)
            fprintf(stderr, "CUDA staging: %s is not staged: %s\n", request.source, obstacle);
    }
    return compile_whole();
}
