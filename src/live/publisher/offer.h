#ifndef LIVE_OFFER_H
#define LIVE_OFFER_H

#include "base/words.h"

void offer_publish(const char *id, Text lines, Text code);
// What the object is to hold, with its closing zero. The rest is more lines.
Text offer_description(const char *kind, const char *id, const char *source, const char *rest);
// Makes a shared library of the objects of emulated device passes.
Text link_library(const Text *objects, size_t count, Words linker);

#endif
