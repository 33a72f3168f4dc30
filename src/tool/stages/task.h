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
    Keys keys;
    Result result;
    bool reused;
    int exit_status;
} Task;

// Finishes the task at once if its result is cached. Its inputs must be there.
bool task_reuse(Task *task, const Plan *plan, Hash plan_key);
void task_start(Task *task, const Plan *plan, bool guesses_id);
// Notices whether a running task has ended.
void task_poll(Task *task);
// Stops it, and forgets what it did.
void task_reset(Task *task);

#endif
