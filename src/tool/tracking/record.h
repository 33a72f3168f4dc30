// The record of an output: the facts that held when it was made. An output is stale exactly when it
// has no record, or when one of those facts no longer holds. C, C++, CUDA and links share this
// rule.
#ifndef TOOL_RECORD_H
#define TOOL_RECORD_H

#include "inputs.h"
#include "../base/table.h"

#include <stdint.h>

// The name of an output's record, or with another suffix, of a file that goes with it.
char *record_path(const char *output, const char *suffix);
// An input that has changed since the start, as FileStatus counts it, leaves the output stale.
Text record_describe(const char *rule, Words settings, const Inputs *inputs, int64_t start);
void record_write(const char *output, Text record);
// Gives a record to each output that a rule of the user's made, so that it follows the C++ flags.
void record_adopt(Words outputs);

// What has been found out so far, for the sake of the next record.
typedef struct
{
    Table settings, verdicts;
} Findings;

// Why an output must be made again, or null. Adds the inputs that make may have to generate, or
// all of them for a stale output.
const char *record_staleness(Findings *findings, const char *output, Words *prerequisites);

#endif
