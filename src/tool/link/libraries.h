// Finds the files that the words of a link stand for, as the linker does.
#ifndef TOOL_LIBRARIES_H
#define TOOL_LIBRARIES_H

#include "../base/words.h"

typedef struct
{
    // Each in the order of the words, and once.
    Words objects, archives, shared;
    // Version scripts, linker scripts and response files.
    Words scripts;
    // Where libraries were looked for, and under which names.
    Words folders, names;
} LinkFiles;

// The system's folders come from the manifest.
LinkFiles libraries_find(Words words);
// Writes those members of an archive that have relocatable device code into a folder.
Words libraries_extract_device_code(const char *archive, const char *folder);

#endif
