// Gives ptxas's messages, which name only a function or a line of PTX, their place in the source.
// A build's PTX seldom has line information, so this compiles the device code once more with it.
#ifndef TOOL_PTXAS_H
#define TOOL_PTXAS_H

#include "../tracking/job.h"

// Whether any message could be given a place.
bool ptxas_names_code(Text printed);
// Rewrites those messages into the form of cicc's. The commands lack only their files: one makes
// PTX with line information, and the other, which may be empty, assembles it.
Text ptxas_place_messages(const Job *job, Text printed, Words compile, Words assemble);

#endif
