/* Builds nvcc's command line, and puts cl's flags into the form that takes them unchanged through
 * nvcc. */
#ifndef ARGUMENTS_H
#define ARGUMENTS_H

#include "text.h"

void add_word(struct text *command, const char *word);
/* In the value of an option, only quotes keep nvcc from splitting a path at a comma. */
char *quoted_path(const char *path);
void add_path(struct text *command, const char *path);

/* Translates the cl flag at flags[0], and returns how many words it took. A flag that nvcc would
 * break up goes into *direct, for the environment variable that cl reads. */
int add_host_flag(struct text *command, struct text *direct, char *const *flags);

#endif
