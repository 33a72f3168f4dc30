// The files that a compiler or a linker read, and where it looked for them.
#ifndef TOOL_INPUTS_H
#define TOOL_INPUTS_H

#include "../base/words.h"

typedef struct
{
    // Sources and headers, which people edit and builds generate.
    Words texts;
    // Objects and archives.
    Words binaries;
    // Headers in the system's folders, but for the toolkit's and the compiler's own.
    Words system;
    // Those others, which the settings cover.
    Words covered;
    // The folders of the flags and of the system, in the compiler's order.
    Words search_path;
    // A new file with one of these names, in one of these folders, may be found in an input's
    // place.
    Words folders, names, system_names;
} Inputs;

// Takes the headers that a compiler listed, and its flags in the host compiler's syntax.
Inputs inputs_of_compilation(const char *source, Words headers, Words flags);
// Whether a header is in the folders of the system, Qt, the toolkit or the compiler.
bool inputs_is_in_system(const char *header);
// The files that the compiler did not read, and may find before one that it read.
Words inputs_rivals(const Inputs *inputs);
// The flags, with the contents of each @FILE in its place. Adds those files to a list.
Words inputs_expand_response_files(Words flags, Words *files);

#endif
