/* The static libraries of a link, and the device code in them. */
#ifndef LIBRARIES_H
#define LIBRARIES_H

#include "text.h"

/* The whole paths of the libraries that the words name and that exist, each once. The words are
 * in qmake's form or the linker's. */
struct list libraries_find(struct list words);
/* Writes those members that have relocatable device code into the folder, and returns their paths.
 */
struct list libraries_extract_device_code(const char *library, const char *folder);

#endif
