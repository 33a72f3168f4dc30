// What is on the disk. Each answer is remembered, since most outputs share most of their inputs.
#ifndef TOOL_FILES_H
#define TOOL_FILES_H

#include "../base/hash.h"
#include "../os.h"

FileStatus files_status(const char *path);
// Adds the size and date, which are compared for equality: a file may be replaced by an older one.
void files_hash_status(Hash *hash, const char *path);
// The tidy path under which the Makefile knows a file that a compiler has named.
const char *files_name(const char *path);
// The files and folders at and below a path.
Words files_below(const char *path);
// Each FOLDER/NAME that is a file, in an order that depends on the arguments alone.
Words files_found(Words folders, Words names);
// The program that a name stands for, passing over compiler caches that pose as it. Null if none.
const char *files_program(const char *name, const char *search_path);
// Comes after anything that may have changed files.
void files_forget(void);

#endif
