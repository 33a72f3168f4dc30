// One stage on its way: started or taken from the cache, and then finished.
#ifndef TOOL_TASK_H
#define TOOL_TASK_H

#include "reuse.h"
#include "keys.h"
#include "../os.h"

typedef enum { Waiting, Ready, Running, Done, Failed } TaskState;

typedef struct
{
    const Stage *stage;
    TaskState state;
    Process process;
    // Where its messages go, and its output if that is cached.
    const char *log, *output;
    // Where it wrote a module id of its own, until that is known to be the right one.
    const char *guessed_id;
    // See host.h and preamble.h. The task then has a command of its own.
    bool guesses_stub, uses_head, takes_shortcut;
    Words command;
    Keys keys;
    // For ptxas, as they were before it ran.
    Text stamps;
    Result result;
    bool reused;
    int exit_status;
} Task;

// Makes a device pass's task ready, or finishes it from the cache. Its inputs must be there.
void task_prepare(Task *task, Hash plan_key);
// Finishes the task if a result is cached under its keys.
bool task_reuse(Task *task);
// Whether the result has the number of some line.
bool task_shows_lines(const Task *task);
void task_start(Task *task, const Plan *plan, bool guesses_id);
// Notices whether a running task has ended.
void task_poll(Task *task);
// Stops it, and forgets what it did.
void task_reset(Task *task);

#endif
