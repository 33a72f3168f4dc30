// Calls cuda-live, the program of src/live, in a build with CONFIG += cuda_live.
#ifndef TOOL_LIVE_H
#define TOOL_LIVE_H

#include "../tracking/job.h"

bool live_is_on(void);
// What cuda-live knows the job's output by.
const char *live_id(const Job *job);
// The start of one of its commands, for the job's output.
Words live_command(const char *name, const Job *job);
// The command that judges the host's view, up to the name of the file that it writes.
Words live_judge_command(const Job *job, const char *settings);
// A header that gives an object the section for its description, at a path that needs no quotes.
const char *live_description_header(const Job *job);
// Puts the description from a file into the job's object.
void live_describe(const Job *job, const char *description);
// Notes which files a C or C++ source has read: host code shares those with the kernels.
void live_note_host_inputs(const Job *job, const Inputs *inputs);

#endif
