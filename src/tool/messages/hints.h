// The cause and the fix of errors that have to do with CUDA.
#ifndef TOOL_HINTS_H
#define TOOL_HINTS_H

#include "messages.h"

// Each adds to the messages of a step that has failed. A compilation is of C, C++ or CUDA.
void hints_for_compilation(Messages *messages, const char *source);
void hints_for_link(Messages *messages);
// Takes what nvlink printed, with its mangled names, and the files of the link's libraries.
void hints_for_device_link(Messages *messages, Text printed, Words libraries);

// The steps of those. The file gets the note where an error has no line.
void hints_for_removed_names(Messages *messages, const char *file);
// Whether it is a linker's message about a missing symbol.
bool hints_says_undefined(const char *line);

#endif
