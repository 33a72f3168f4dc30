// Child processes, and the scratch folder that they work in. Neither outlives this program.
#ifndef STAGES_PROCESS_H
#define STAGES_PROCESS_H

#include "text.h"

#include <sys/types.h>

// Comes first. From then on, a signal to stop is noticed only while waiting.
void process_setup(void);
// Makes the folder at the first call. Null if it cannot be made.
const char *process_scratch(void);

// Adds NAME=VALUE words to the child's environment. Its output goes to the log, if there is one.
pid_t process_start(Words command, Words environment, const char *log);
// If the child has ended, gives its status as waitpid() does.
bool process_ended(pid_t child, int *status);
void process_kill(pid_t child);
// Returns when a child may have ended, the descriptor is readable or the time is up. -1 is none.
void process_await(int descriptor, int milliseconds);
// Runs a command to its end, and returns its status as a shell would.
int process_run(Words command, const char *log);

#endif
