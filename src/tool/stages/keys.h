// The keys under which results are cached: hashes of all that a stage's result depends on.
#ifndef TOOL_KEYS_H
#define TOOL_KEYS_H

#include "../base/hash.h"
#include "plan.h"

typedef struct
{
    Hash code;
    // Also covers the line on which each piece of code stands.
    Hash code_and_lines;
    bool may_use_lines;
    bool reads_other_files;
    // Those whose dates and sizes ptxas puts into its line table.
    Words sources;
} Keys;

// Covers the programs and all their flags. The other keys start from it.
Hash key_of_plan(const Plan *plan, const char *nvcc);
Keys keys_of_ptxas(Hash plan_key, const Stage *stage);
// The stub is taken from the folder.
Keys keys_of_host_compiler(Hash plan_key, const Plan *plan, const char *folder);
Keys keys_of_stub(const char *path);

#endif
