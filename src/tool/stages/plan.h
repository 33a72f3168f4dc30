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
    // Under cuda_live: the rewriting of PTX, and the two steps of an offer.
    LiveSlots,
    LiveOffer,
    StageKinds
} StageKind;

typedef struct
{
    StageKind kind;
    Words command;
    // The main file that it writes, if any. cl's preprocessor prints it instead.
    const char *output;
    bool prints_output;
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
    // No stage need make it.
    bool has_module_id;
    // What the host compiler gets after the fatbin's wrapper.
    Text host_epilogue;
} Plan;

// Returns null, or why the plan is not one that is known here.
const char *plan_read(Plan *plan, Words nvcc, const char *source);
// Takes one line of the plan, in this system's syntax. False if only a shell can run it.
bool stage_read_command(Stage *stage, const Plan *plan, char *line);
// Sets the files from the command.
void stage_list_files(Stage *stage);
void plan_insert(Plan *plan, size_t at, Stage stage);
const char *plan_variable(const Plan *plan, const char *name);
// The first stage of a kind. There is one of each, but for ptxas.
const Stage *plan_stage(const Plan *plan, StageKind kind);
// Whether the host compiler gets an empty fatbin, so that it need not wait for ptxas and its object
// can be cached. The fatbin is put in afterwards, which is done for ELF objects alone.
#ifdef _WIN32
enum { DefersFatbin = false };
#else
enum { DefersFatbin = true };
#endif
const char *stage_name(const Stage *stage);

#endif
