// Spares the preprocessor the headers of a source that is being edited.
//
// A source's preamble ends with its last #include. The text that it gives and the macros that it
// leaves are cached, in the background. The rest of the source is then preprocessed after just
// those macros. A record follows the preamble's headers, as it would an object's.
#ifndef TOOL_PREAMBLE_H
#define TOOL_PREAMBLE_H

#include "../tracking/job.h"

typedef struct
{
    const Job *job;
    const char *pass;
    // It has the source, and "-o" with the output.
    Words command, environment;
} Preprocessing;

// The command to run in the place of the real one, or none.
Words preamble_shortcut(const Preprocessing *it);
// After that has ended well and printed nothing. False if the real command must run after all.
bool preamble_complete(const Preprocessing *it);
// After the real command has. The flags have the search path, in the host compiler's syntax.
void preamble_note(const Preprocessing *it, Words flags);

#endif
