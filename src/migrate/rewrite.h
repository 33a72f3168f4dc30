// Turns what was decided about each statement into edits of its file.
#ifndef MIGRATE_REWRITE_H
#define MIGRATE_REWRITE_H

#include "project.h"

void rewrite_project(Project *project);

#endif
