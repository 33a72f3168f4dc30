// The macros that stand at some point of a preprocessor's run.
#ifndef TOOL_MACROS_H
#define TOOL_MACROS_H

#include "../base/text.h"

// Directives that bring a new run to that state. They are made from what -dD printed before and
// after the point, and from what -dM printed at the end. Only that shows what pop_macro has
// restored.
Text macros_at(Text before, Text after, Text final);

#endif
