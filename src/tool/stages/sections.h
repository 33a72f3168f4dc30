// The little that staging must know of 64-bit ELF files: the host's objects, and cubins.
#ifndef TOOL_SECTIONS_H
#define TOOL_SECTIONS_H

#include "../base/text.h"

void elf_pad_to_word(Text *text);
// Writes the object with the bytes in a section that was empty. False if it has no such section.
bool elf_fill_section(Text object, const char *name, Text bytes, const char *path);
// Empty if there is no such section.
Text elf_section(Text object, const char *name);
// False for a file that was cut short.
bool elf_is_whole(Text file);

#endif
