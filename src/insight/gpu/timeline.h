// Writes what a GPU did in Chrome's trace event format, which Perfetto opens.
#ifndef INSIGHT_TIMELINE_H
#define INSIGHT_TIMELINE_H

#include "base/table.h"

#include <stdio.h>

// A line of trace/trace.c's.
typedef struct
{
    const char *process, *kind, *name;
    unsigned long long start, end, size;
    unsigned device, stream;
} Activity;

typedef struct
{
    FILE *file;
    const char *path;
    // The time that counts as zero.
    unsigned long long origin;
    Table devices, streams;
} Timeline;

Timeline timeline_begin(const char *path, unsigned long long origin);
// The title is the activity's name for people.
void timeline_add(Timeline *timeline, const Activity *activity, const char *title);
void timeline_finish(Timeline *timeline);

#endif
