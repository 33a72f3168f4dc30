// One stage on its way: started or taken from what was kept, and then finished.
#ifndef STAGES_TASK_H
#define STAGES_TASK_H

#include "kept.h"
#include "keys.h"

#include <sys/types.h>

typedef enum { Waiting, Ready, Running, Done, Failed } TaskState;

typedef struct
{
    const Stage *stage;
    TaskState state;
    pid_t process;
    // Where its messages go, and its output if that is kept.
    char *log, *output;
    // Where it wrote a module id of its own, until that is known to be the right one.
    char *guessed_id;
    Keys keys;
    Result result;
    bool reused;
    int exit_status;
} Task;

// Finishes the task at once if its result was kept. Its inputs must be there.
bool task_reuse(Task *task, const Plan *plan, Hash plan_key);
void task_start(Task *task, const Plan *plan, bool guesses_id);
// Notices whether a running task has ended.
void task_poll(Task *task);
// Stops it, and forgets what it did.
void task_reset(Task *task);

#endif
