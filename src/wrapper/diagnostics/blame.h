/* Moves a message to the line that the user can mend, as diagnostics-blame.sed does on Linux. */
#ifndef BLAME_H
#define BLAME_H

#include "messages.h"

void blame_own_lines(struct messages *messages);

#endif
