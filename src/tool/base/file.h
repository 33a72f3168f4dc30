// Whole files, through the C library alone.
#ifndef TOOL_FILE_H
#define TOOL_FILE_H

#include "text.h"

// A file that cannot be opened reads as empty.
Text text_read(const char *path);
// As text_read(), without a UTF-8 byte order mark.
const char *text_read_document(const char *path);
void text_write(const char *path, Text text);
// Reads in pieces, since a library can have a gigabyte.
bool file_contains(const char *path, const char *part);

#endif
