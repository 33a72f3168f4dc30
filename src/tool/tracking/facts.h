// The lines of a record that speak of files.
#ifndef TOOL_FACTS_H
#define TOOL_FACTS_H

#include "inputs.h"
#include "../base/table.h"

#include <stdint.h>

typedef struct
{
    // Why the fact no longer holds, or null.
    const char *reason;
    // The project's files that it names, and those of them that make may have to generate.
    Words inputs, generated;
} Verdict;

// An input that has changed since the start, as FileStatus counts it, gives a fact that never
// holds.
void facts_add_inputs(Text *record, const Inputs *inputs, int64_t start);
// Has the record notice when anything else overwrites the output.
void facts_add_output(Text *record, const char *output);
// Records share most of their facts, so each is judged once, and the table keeps the verdict.
const Verdict *facts_judge(Table *verdicts, const char *line);
// Removes the shared facts that no record names.
void facts_collect_garbage(void);

#endif
