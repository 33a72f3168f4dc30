// The part of a live program that takes offers, whatever runs the kernels.
//
// A program and each of its shared libraries have their own copy of this code, as they have of
// CUDA's runtime. They share one LiveProcess.
#ifndef LIVE_LIVE_H
#define LIVE_LIVE_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

// A source or a device link, as this program was built from it.
typedef struct LiveUnit
{
    struct LiveUnit *next;
    const char *description;
    char *folder, *id, *name, *stamp;
    // The hash of the code that was last taken.
    char *taken;
    bool is_part, is_link;
    // What holds its code. A part has none.
    const void *code;
    void *module;
} LiveUnit;

// New code for a unit that has a module.
typedef struct
{
    LiveUnit *unit;
    char *code;
    size_t size;
} LiveChange;

typedef struct
{
    // Launches hold it for reading, and whatever changes the kernels for writing.
    pthread_rwlock_t lock;
    pthread_mutex_t units_lock, callback_lock;
    LiveUnit *units;
    struct LiveFolder *folders;
    int events;
    void (*callback)(void *context);
    void *callback_context;
    // For the code that runs the kernels.
    void *engine;
} LiveProcess;

extern __attribute__((visibility("default"))) LiveProcess cuda_live_process;

// Each object calls this as it is loaded.
void cuda_live_add(const char *description, const void *code);
// Whether a link has a part of that ID.
bool live_link_holds(const LiveUnit *link, const LiveUnit *part);
// Looks at the offers of all units, and hands on their code if all of it may be taken. Returns a
// unit whose offer is out of date, or null.
const LiveUnit *live_consider_offers(void);

// The engine's. Takes all the changes and their code, or none, and then has said why.
bool live_take(LiveChange *changes, size_t count);

// Prints a line that ends in [cuda_live].
__attribute__((format(printf, 1, 2))) void live_say(const char *format, ...);
// Ends the program if there was no memory.
void *live_allocated(void *memory);
// The rest of the next line that starts with the prefix, or null. The text ends at an empty line.
const char *live_find_line(const char *text, const char *prefix);
// A copy of that rest, or of "".
char *live_value(const char *text, const char *prefix);

#endif
