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
// The message for a cubin that was cut short, among nvcc's temporary files or as its output. Or
// null.
const char *nvcc_cut_cubin(const char *scratch, const char *output);
// Has ccache run nvcc through this program, so that it stores nothing that was cut short.
void nvcc_check_cubins_inside_ccache(const char *scratch);
// Prints what a CUDA compiler printed, with hints after a failure.
void report_compilation(const Job *job, Text printed, int status);

#endif
