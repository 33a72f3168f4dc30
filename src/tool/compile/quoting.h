// Takes the host compiler's flags unchanged through nvcc, which splits values at commas and hands
// them to a shell of its own.
#ifndef TOOL_QUOTING_H
#define TOOL_QUOTING_H

#include "../base/words.h"

// nvcc's options for the very words that a .cpp gets.
Words quote_host_flags(Words flags);
// The value of an option that takes a list of paths.
const char *quote_path(const char *path);

#endif
