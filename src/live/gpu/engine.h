// Runs new code on a GPU. The program is linked with the calls of wrapped.txt led here.
//
// Each context loads the new code at its next launch. The driver runs that code, and CUDA's runtime
// never hears of it. All here is guarded by the process's lock.
#ifndef LIVE_ENGINE_H
#define LIVE_ENGINE_H

#include "driver.h"
#include "live.h"
#include "places.h"

#include <cuda_runtime_api.h>

// Declares a function's wrapper, and the function itself as __real_NAME, which CUDA may not have.
#define LIVE_WRAP(result, name, ...)                       \
  __attribute__((weak)) result __real_##name(__VA_ARGS__); \
  result __wrap_##name(__VA_ARGS__);                       \
  result __wrap_##name(__VA_ARGS__)

typedef struct
{
    struct LiveModule *module;
    const void *address;
    const char *name;
    size_t index;
    // How often the program has set one of its attributes.
    atomic_uint settings;
} LiveKernel;

typedef struct LiveModule
{
    struct LiveModule *next;
    LiveUnit *unit;
    void **handle;
    // Asks the copy of CUDA's runtime that the module was registered with.
    CUresult (*original_function)(CUfunction *function, const LiveKernel *kernel);
    LiveKernel **kernels;
    size_t kernel_count;
    // The last code that was taken, and how often there was new code.
    char *code;
    unsigned reloads;
} LiveModule;

typedef struct
{
    CUfunction function;
    // One more than the kernel's count of settings when the function got its attributes.
    atomic_uint settings;
} LiveFunctionCode;

// A module's new code, in one context.
typedef struct
{
    CUcontext context;
    CUmodule module;
    LiveFunctionCode *kernels;
    CUdeviceptr translations;
    size_t users;
} LiveVersion;

// What a context runs of a module.
typedef struct LiveBinding
{
    struct LiveBinding *next;
    LiveModule *module;
    // Null for the code that the program started with.
    LiveVersion *version;
    LivePlaces places;
    // The module's count when the version was loaded.
    unsigned reloads;
} LiveBinding;

typedef struct LiveContext
{
    struct LiveContext *next;
    unsigned long long id;
    unsigned reloads;
    bool has_failed;
    LiveBinding *bindings;
} LiveContext;

typedef struct
{
    LiveModule *modules;
    // A tree of the kernels, by their host addresses and by their handles.
    void *kernels;
    LiveContext *contexts;
    struct LiveGraph *graphs;
    // How many builds were taken, and how often a context has changed over.
    atomic_uint reloads, changeovers;
    atomic_int captures;
} LiveEngine;

// modules.c
LiveEngine *live_engine(void);
void live_lock_for_reading(void);
void live_lock_for_writing(void);
void live_unlock(void);
// Null for a kernel that is not live.
LiveKernel *live_kernel_at(const void *address);

// contexts.c
// Locks for reading, once the thread's context has changed over if it may. Returns the context, or
// null if launches are to be left as they are.
LiveContext *live_enter(bool may_change_over);
// Needs the lock for writing.
LiveContext *live_changed_over_context(void);
const LiveBinding *live_binding(const LiveContext *context, const LiveModule *module);
// The new code that the context has for a kernel, or null.
CUfunction live_new_function(const LiveContext *context, LiveKernel *kernel);
void live_version_release(LiveVersion *version);

// graphs.c
// Why some graph of the program cannot be given new kernels, or null.
const char *live_graph_obstacle(void);

#endif
