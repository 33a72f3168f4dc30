// A document's edits as a unified diff.
#ifndef MIGRATE_PATCH_H
#define MIGRATE_PATCH_H

#include "document.h"

// For `patch -p1` in the given folder. Empty if the edits change nothing.
const char *patch_of(const Document *document, const char *folder);

#endif
