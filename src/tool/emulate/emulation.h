// One emulated compilation, and the steps that it runs.
#ifndef TOOL_EMULATE_EMULATION_H
#define TOOL_EMULATE_EMULATION_H

#include "flags.h"
#include "toolchain.h"
#include "../base/hash.h"
#include "../base/table.h"
#include "../tracking/job.h"

typedef struct
{
    const Job *job;
    const char *emulator, *launcher, *clang, *lowering;
    // The project's own.
    Words compiler;
    Toolchain toolchain;
    PassFlags flags;
    // Covers the programs and their flags.
    Hash key;
    // "device" or "host". Each pass may run in a process of its own.
    const char *pass;
    // What the last step printed, and what the user is to see.
    Text said, shown;
    Table shown_lines;
} Emulation;

// In the job's scratch folder.
const char *work_file(const Emulation *it, const char *pass, const char *suffix);
// Without an output, the standard output counts as said too.
bool run_step(Emulation *it, Words command, const char *output);
// Has the user see what was said. Returns its second argument.
bool show_step(Emulation *it, bool succeeded);
// Runs a function for each pass, at once if there is a job slot for that.
bool run_for_both_passes(Emulation *it, bool (*function)(Emulation *it));

// These two are such functions. They make the work files ".cu.ii" and ".o".
bool preprocess_pass(Emulation *it);
bool compile_pass(Emulation *it);
// Without the input, which it prints.
Words translator_command(const Emulation *it);

// Under cuda_live. The first is for the host pass, and the second comes after the joiner. That adds
// the object's description to a file of assembly.
bool judge_for_reload(Emulation *it);
bool offer_for_reload(Emulation *it, const char *assembly);

#endif
