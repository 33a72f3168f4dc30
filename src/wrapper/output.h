/* One output of nvcc. It appears whole or not at all, so a failed or interrupted run leaves nothing
 * to link. */
#ifndef OUTPUT_H
#define OUTPUT_H

#include "text.h"

#include <stdint.h>

struct output
{
    const char *nvcc;
    const char *source;
    const char *name;
    const char *scratch; /* A folder for temporary files, with a separator at its end. */
    uint64_t start;
};

/* Takes NVCC SOURCE OUTPUT off the arguments. */
struct output output_begin(char ***arguments);
/* Runs the command of nvcc's, with what sends its result to the scratch folder. */
bool output_try(const struct output *output, const char *command, struct text *printed);
/* Puts that result in its place. Both return the program's exit status. */
int output_finish(const struct output *output, struct list inputs);
int output_abandon(const struct output *output);

#endif
