// All that an output depends on besides the files that were read to make it.
#ifndef TOOL_SETTINGS_H
#define TOOL_SETTINGS_H

#include "../base/words.h"

// A line for each setting of a rule: a hash of its value, a space, and what a user calls it.
Words settings_of_rule(const char *rule);
// Those that a compiler cache cannot see for itself.
Words settings_for_cache(void);
// Fails if the compilers on PATH are not those that the settings stand for.
void settings_require_same_compilers(void);
// Whether a file that qmake's decisions rest on has changed since it wrote the Makefile.
bool settings_need_qmake(void);

#endif
