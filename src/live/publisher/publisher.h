#ifndef LIVE_PUBLISHER_H
#define LIVE_PUBLISHER_H

#include "base/words.h"

// Where this program is, with the offers and what is kept of each version.
extern const char *live_folder;

// Has PTX take its addresses from slots. The facts are a line for each thing that must stay as it
// is: "kernel NAME SIGNATURE", "variable NAME SIZE", and "function NAME" for one whose address is
// taken.
int ptx_command(Words arguments);
// Compares the host's view of a source with that of each version that is running.
int judge_command(Words arguments);
// Adds the device's facts to that judgement, and publishes the code.
int offer_command(Words arguments);
int offer_link_command(Words arguments);
// Links the objects that the parts have offered into a shared library, and offers that.
int link_emulated_command(Words arguments);
int watch_command(Words arguments);

#endif
