// The lists of headers that compilers write.
#ifndef TOOL_DEPFILE_H
#define TOOL_DEPFILE_H

#include "../base/words.h"

// The prerequisites of the first rule, in make's syntax as gcc and clang write it.
Words depfile_of_gcc(const char *text);
// nvcc puts a file on each line, and escapes only spaces.
Words depfile_of_nvcc(const char *text);
// clang's -header-include-file: a file on each line, escaped as in a string.
Words depfile_of_clang(const char *text);
// The headers that the line markers of preprocessed text name.
Words depfile_of_preprocessed(Text text);

#endif
