// Reads nvcc's options as nvcc does, by the table in nvcc-options.def.
#ifndef TOOL_OPTIONS_H
#define TOOL_OPTIONS_H

#include "base/words.h"

typedef enum { PlainRole, PhaseRole, ArchitectureRole, ThreadsRole, DriverRole } OptionRole;

typedef struct
{
    // The short name, or the whole word if the table lacks it. A switch has the value "".
    const char *name, *value;
    OptionRole role;
    // The one or two words that it was given as.
    Words words;
    bool is_from_file;
} Option;

typedef struct
{
    Option *option;
    size_t count;
    // What the options mean to a C++ compiler.
    Words host_flags;
    // The options files that were read.
    Words files;
} Options;

// Reads NVCC_PREPEND_FLAGS, the words and NVCC_APPEND_FLAGS, and the options files that they name.
Options options_read(Words words);
// The value of the last option with this short name, or null.
const char *options_value(const Options *options, const char *name);
// The first option with this role, or null.
const Option *options_with_role(const Options *options, OptionRole role);

#endif
