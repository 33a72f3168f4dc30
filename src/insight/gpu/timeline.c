#include "timeline.h"
#include "base/text.h"
#include "os.h"

#include <stdlib.h>
#include <string.h>

Timeline timeline_begin(const char *path, unsigned long long origin)
{
    const Timeline timeline = { .file = fopen(format("%s.part", path), "we"),
                                .path = path,
                                .origin = origin };
    if (!timeline.file)
        die("write", path);
    fputs("{\"displayTimeUnit\":\"ns\",\"traceEvents\":[", timeline.file);
    return timeline;
}

// The format has processes and threads, which stand for GPUs and streams. Returns the number of
// the one with this key, and names it the first time.
static const char *track_of(Timeline *timeline, const char *key, const char *device,
                            const char *name)
{
    Table *table = device ? &timeline->streams : &timeline->devices;
    const char *number = table_get(table, key);
    if (number)
        return number;
    const bool is_first = timeline->devices.count == 0;
    number = format("%zu", timeline->devices.count + timeline->streams.count + 1);
    table_set(table, format("%s", key), number);
    fprintf(timeline->file,
            "%s\n{\"ph\":\"M\",\"name\":\"%s_name\",\"pid\":%s,\"tid\":%s,\"args\":{\"name\":\"%"
            "s\"}}",
            is_first ? "" : ",", device ? "thread" : "process", device ? device : number, number,
            name);
    return number;
}

void timeline_add(Timeline *timeline, const Activity *activity, const char *title)
{
    char gpu[64], stream[96];
    snprintf(gpu, sizeof gpu, "GPU %u, process %.20s", activity->device, activity->process);
    snprintf(stream, sizeof stream, "%s: stream %u", gpu, activity->stream);
    const char *device = track_of(timeline, gpu, NULL, gpu);
    const char *track = track_of(timeline, stream, device, strchr(stream, ':') + 2);
    char *name = escaped(title, "\"\\");
    fprintf(timeline->file,
            ",\n{\"ph\":\"X\",\"name\":\"%s\",\"cat\":\"%s\",\"pid\":%s,\"tid\":%s,\"ts\":%.3f,"
            "\"dur\":%.3f,"
            "\"args\":{\"%s\":%llu}}",
            name, activity->kind, device, track, (double)(activity->start - timeline->origin) / 1e3,
            (double)(activity->end - activity->start) / 1e3,
            equal(activity->kind, "kernel") ? "threads per block" : "bytes", activity->size);
    free(name);
}

void timeline_finish(Timeline *timeline)
{
    fputs("\n]}\n", timeline->file);
    if (ferror(timeline->file) || fclose(timeline->file) != 0)
        die("write", timeline->path);
    os_rename(format("%s.part", timeline->path), timeline->path);
}
