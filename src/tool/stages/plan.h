// The commands that nvcc would run for one object, as "nvcc --dryrun" prints them.
#ifndef TOOL_PLAN_H
#define TOOL_PLAN_H

#include "../base/words.h"

typedef enum {
    Preprocessor,
    Cudafe,
    Cicc,
    Ptxas,
    Fatbinary,
    EmptyFatbin,
    HostCompiler,
    StageKinds
} StageKind;

typedef struct
{
    StageKind kind;
    Words command;
    // The files of the scratch folder that the command names. The first to name a file makes it.
    Words files;
} Stage;

typedef struct
{
    // In nvcc's order, which ends with the host compiler.
    Stage *stage;
    size_t count;
    Words environment;
    // What nvcc itself had to say.
    Text messages;
} Plan;

// Returns null, or why the plan is not one that is known here.
const char *plan_read(Plan *plan, Words nvcc);
const char *plan_variable(const Plan *plan, const char *name);
// The first stage of a kind. There is one of each, but for ptxas.
const Stage *plan_stage(const Plan *plan, StageKind kind);
const char *stage_name(const Stage *stage);

#endif
