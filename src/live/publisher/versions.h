// What the folder keeps of each version of a source, to compare later ones with.
#ifndef LIVE_VERSIONS_H
#define LIVE_VERSIONS_H

#include "base/words.h"

// The parts are "host" and "sources", as in a View, "settings", and the device's "facts".
char *version_file(const char *id, const char *stamp, const char *part);
// The stamps of those that running programs were built from.
Words versions_running(const char *id);
// Removes those that are neither running nor recent.
void versions_prune(const char *id);
// The rest of each line that starts with the key and a space.
Words lines_with_key(const char *text, const char *key);

#endif
