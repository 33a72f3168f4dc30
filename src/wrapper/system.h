/* All that the wrapper asks of Windows. Strings are in the system's code page, as nvcc's are. */
#ifndef SYSTEM_H
#define SYSTEM_H

#include "text.h"

#include <stdint.h>

/* Runs the command, and adds all that it prints. Returns whether it succeeded. */
bool system_run(const char *command, struct text *printed);
/* A null value removes the variable. */
void system_set_variable(const char *name, const char *value);

uint64_t system_now(void);
/* Gives the file that date, then that name. */
void system_date_and_rename(const char *file, uint64_t date, const char *name);

bool system_exists(const char *path);
char *system_full_path(const char *path);
/* The last part of a path, and what stands before it, with the separator. */
const char *system_name_of(const char *path);
char *system_folder_of(const char *path);
/* Makes the folders that lead to the path. */
void system_make_folders(const char *path);
void system_copy(const char *file, const char *name);
/* Removes a file or a whole folder, if it is there. */
void system_remove(const char *path);

char *system_to_utf8(const char *string);
/* Returns the string itself if it is not UTF-8. */
const char *system_from_utf8(const char *string);

#endif
