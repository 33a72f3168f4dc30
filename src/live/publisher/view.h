// The host's view of a source: all that its compiled host code can depend on.
#ifndef LIVE_VIEW_H
#define LIVE_VIEW_H

#include "base/words.h"

typedef struct
{
    // What cudafe++ leaves for the host compiler or, in an emulated build, the preprocessed source.
    Text host;
    bool has_device_code;
    // The project's own files that it came from. Each is a path and a text, as two strings.
    Text sources;
} View;

typedef struct
{
    // FILE:LINE of the first difference that matters, or null.
    const char *place;
    // If only the bodies of functions differ, that does not matter unless host code uses them. This
    // is then the new host text with a mark in each: VIEW_MARK, and the place in quotes.
    Text marked;
} Difference;

#define VIEW_MARK "cuda_live_changed "

void view_add_source(View *view, const char *path);
// The text of one of the sources, or "".
const char *view_source(const View *view, const char *path);
Words view_paths(const View *view);
// The shared files are those that C and C++ sources include too, as real paths.
Difference view_compare(const View *running, const View *edited, Words shared);

#endif
