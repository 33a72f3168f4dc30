// What a compilation and a device link have in common.
#ifndef TOOL_NVCC_H
#define TOOL_NVCC_H

#include "../messages/messages.h"
#include "../options.h"
#include "../tracking/job.h"

// The rule of the Makefile that makes an output: object, ptx, cubin, fatbin or optixir.
const char *rule_of_output(const char *output);
// The options that give nvcc's temporary files, whose names get into an object, the same in each
// run.
Words nvcc_repeatable_options(const Job *job, const Options *options);
// Prints what a CUDA compiler printed, with hints after a failure.
void report_compilation(const Job *job, Text printed, int status);

#endif
