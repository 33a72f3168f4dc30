// What each system must say, for "make install" to copy the libraries that a target needs.
#ifndef TOOL_DEPLOY_H
#define TOOL_DEPLOY_H

#include "base/words.h"

// The files in the folders that a binary itself needs, or loads as it runs, and that may be copied.
Words deploy_needed_by(const char *binary, Words folders);
// Where to look, if the Makefile names no folder.
Words deploy_default_folders(const char *binary);

#endif
