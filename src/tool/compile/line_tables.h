// A cubin's line table has the date and size of each source, which ptxas looks up. With those put
// right, a cached cubin serves after an edit that left the PTX alone.
#ifndef TOOL_LINE_TABLES_H
#define TOOL_LINE_TABLES_H

#include "../base/words.h"

// The sources that PTX names. Sets the flag if one of them cannot be looked up here.
Words line_table_sources(Text ptx, bool *has_unknown);
// For each source, a byte that counts the next: its date and size, as a line table has them.
Text line_table_stamps(Words sources);
// Whether the later stamps can take the place of the earlier ones. If so, they then have.
bool line_table_update(Text cubin, Words sources, Text earlier, Text later);

#endif
