// System headers are megabytes of templates, of which a program uses few, and reading them is most
// of a compile. So what nothing names is left out of the translated text.

#ifndef CUEMU_TRANSLATOR_UNUSED_H
#define CUEMU_TRANSLATOR_UNUSED_H

#include <stdio.h>

// Copies C++ without the declarations in system headers that it does not need. Lines stay.
void write_without_unused(const char *text, size_t size, FILE *output);

#endif
