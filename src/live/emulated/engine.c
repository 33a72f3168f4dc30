// Runs new code in the emulator. The code is a shared library. Each kernel keeps its entry, which
// is given the new function between two grids, so queued launches and graphs need nothing more.
#include "live.h"
#include "places.h"

#include <cuemu/addresses.h>
#include <cuemu/reload.h>

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { VariableAlignment = 256, PathSize = 64 };

// What lowering/live/slots.c makes for each source.
typedef struct
{
    uint64_t *slots;
    const LiveSymbol *symbols;
    size_t count;
} LiveTables;

// The start of a kernel_entry, of cuemu/kernel.h.
typedef struct
{
    size_t static_shared;
    struct cuemu_kernel description;
    void (*run_on_any_cpu)(void *const *arguments);
    bool needs_fma;
} KernelEntry;

typedef struct
{
    void *library;
    // A debugger reads the library from this.
    int file;
    LiveSymbols symbols;
} Version;

typedef struct Module
{
    struct Module *next;
    const LiveUnit *unit;
    LiveSymbols original;
    LivePlaces places;
    // The version before the current one may still have launched kernels that have yet to run.
    Version pending, current, previous;
} Module;

typedef struct
{
    Module *modules;
    LiveTranslation *translations;
} Engine;

// Each object has one of these in that section. A link has no tables.
typedef struct
{
    const char *description;
    const LiveTables *tables;
    // Has the linker take this file from its archive.
    void (*runtime)(const char *, const void *);
} ObjectRecord;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names
extern __attribute__((weak, visibility("hidden"))) const ObjectRecord __start_cuda_live_objects[],
        __stop_cuda_live_objects[];
// NOLINTEND(bugprone-reserved-identifier)

__attribute__((constructor(101))) static void add_objects(void)
{
    pthread_rwlock_wrlock(&cuda_live_process.lock);
    if (!cuda_live_process.engine)
        cuda_live_process.engine = live_allocated(calloc(1, sizeof(Engine)));
    Engine *engine = cuda_live_process.engine;
    for (const ObjectRecord *it = __start_cuda_live_objects; it < __stop_cuda_live_objects; it++) {
        cuda_live_add(it->description, it->tables);
        LiveUnit *unit = cuda_live_process.units;
        if (unit->is_part)
            continue;
        Module *module = live_allocated(malloc(sizeof *module));
        *module = (Module){ .next = engine->modules, .unit = unit };
        unit->module = engine->modules = module;
    }
    pthread_rwlock_unlock(&cuda_live_process.lock);
}

static void *pointer_to(uint64_t address)
{
    return (void *)address; // NOLINT(performance-no-int-to-ptr)
}

// Null unless the unit is one of the module's. Without a library, they are the original's.
static const LiveTables *tables_of(const Module *module, const LiveUnit *unit, void *library)
{
    if (module->unit->is_link ? !live_link_holds(module->unit, unit) : unit != module->unit)
        return NULL;
    char name[64];
    snprintf(name, sizeof name, "__cuda_live_tables_%s", unit->id);
    return library ? dlsym(library, name) : unit->code;
}

static LiveSymbols symbols_of(const Module *module, void *library)
{
    LiveSymbols symbols = { 0 };
    for (const LiveUnit *unit = cuda_live_process.units; unit; unit = unit->next) {
        const LiveTables *tables = tables_of(module, unit, library);
        if (tables)
            live_symbols_add(&symbols, tables->symbols, tables->count, tables->slots);
    }
    return symbols;
}

// The loader knows a library by its name, so no two that are loaded may have the same.
static void path_of(char path[static PathSize], const Version *version)
{
    snprintf(path, PathSize, "/proc/%d/fd/%d", (int)getpid(), version->file);
}

static void unload(Version *version)
{
    char path[PathSize];
    path_of(path, version);
    if (version->library && dlclose(version->library) == 0 && !dlopen(path, RTLD_NOW | RTLD_NOLOAD))
        close(version->file);
    free(version->symbols.symbol);
    *version = (Version){ 0 };
}

static bool load(Version *version, const LiveChange *change)
{
    char path[PathSize];
    version->file = memfd_create(change->unit->name, MFD_CLOEXEC);
    path_of(path, version);
    if (version->file < 0
        || write(version->file, change->code, change->size) != (ssize_t)change->size)
        live_say("error: the new kernels of %s cannot be stored: %m", change->unit->name);
    else if (!(version->library = dlopen(path, RTLD_NOW | RTLD_LOCAL)))
        live_say("error: the new kernels of %s cannot be loaded: %s. Restart the program.",
                 change->unit->name, dlerror());
    if (!version->library && version->file >= 0)
        close(version->file);
    return version->library;
}

// The emulator must know it for the device's memory, as it knows a library's data.
static uint64_t new_variable(size_t size)
{
    static const void *const no_functions[] = { NULL };
    const size_t room = (size / VariableAlignment + 1) * VariableAlignment;
    const char *start = live_allocated(aligned_alloc(VariableAlignment, room));
    struct cuemu_module *data = live_allocated(malloc(sizeof *data));
    *data = (struct cuemu_module){ .sections = { { start, start + room } },
                                   .functions = no_functions };
    cuemu_add_module(data);
    return (uintptr_t)start;
}

static void bind_slots(Module *module, const Version *version)
{
    if (!module->original.symbol) {
        module->original = symbols_of(module, NULL);
        live_places_adopt(&module->places, module->original);
    }
    const LiveSymbols all = version->symbols;
    for (const LiveSymbol *it = all.symbol; it < all.symbol + all.count; it++) {
        if (it->kind == LiveVariable && !live_place_of(&module->places, it))
            live_place_add(&module->places, it, new_variable(it->size));
    }
    for (const LiveUnit *unit = cuda_live_process.units; unit; unit = unit->next) {
        const LiveTables *tables = tables_of(module, unit, version->library);
        if (tables)
            live_slots_fill(tables->slots,
                            (LiveSymbols){ (LiveSymbol *)tables->symbols, tables->count }, all,
                            &module->places);
    }
}

static bool can_run(const KernelEntry *entry)
{
#ifdef __x86_64__
    __builtin_cpu_init();
    return !entry->needs_fma || (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"));
#else
    return entry;
#endif
}

// A launch is checked as it is queued, so the limits change before the code does.
static void update_entries(const Module *module, const Version *version, bool with_code)
{
    const LiveSymbols all = version->symbols;
    for (const LiveSymbol *it = all.symbol; it < all.symbol + all.count; it++) {
        const LivePlace *place =
                it->kind == LiveKernelEntry ? live_place_of(&module->places, it) : NULL;
        if (!place)
            continue;
        KernelEntry *entry = pointer_to(place->address);
        const KernelEntry *new = pointer_to(it->address);
        entry->static_shared = entry->description.static_shared = new->static_shared;
        entry->description.max_threads = new->description.max_threads;
        entry->description.site.line = new->description.site.line;
        if (with_code) {
            entry->run_on_any_cpu = new->run_on_any_cpu;
            entry->description.run_threads =
                    can_run(new) ? new->description.run_threads : new->run_on_any_cpu;
        }
    }
}

static void give_initial_values(Module *module)
{
    const LiveSymbols all = module->current.symbols;
    for (const LiveSymbol *it = all.symbol; it < all.symbol + all.count; it++) {
        if (!live_takes_initial_value(&module->places, it))
            continue;
        char *value = pointer_to(live_place_of(&module->places, it)->address);
        memcpy(value, pointer_to(it->address), it->size);
        live_relocate(value, it, all, &module->places);
    }
}

static void translate_functions(Engine *engine)
{
    size_t size = 0;
    for (const Module *module = engine->modules; module; module = module->next) {
        size_t more;
        LiveTranslation *list = live_translations(module->current.symbols, &module->places, &more);
        if (!list)
            continue;
        engine->translations = live_allocated(realloc(engine->translations, size + more));
        memcpy((char *)engine->translations + size, list, more);
        size += more - sizeof *list;
        free(list);
    }
    cuemu_set_translations(size ? &engine->translations->lasting : NULL);
}

static void change_over(void)
{
    pthread_rwlock_wrlock(&cuda_live_process.lock);
    Engine *engine = cuda_live_process.engine;
    for (Module *module = engine->modules; module; module = module->next) {
        if (!module->pending.library)
            continue;
        unload(&module->previous);
        module->previous = module->current;
        module->current = module->pending;
        module->pending = (Version){ 0 };
        give_initial_values(module);
        update_entries(module, &module->current, true);
    }
    translate_functions(engine);
    pthread_rwlock_unlock(&cuda_live_process.lock);
}

bool live_take(LiveChange *changes, size_t count)
{
    Version *versions = live_allocated(calloc(count, sizeof *versions));
    bool are_loaded = true;
    for (size_t i = 0; are_loaded && i < count; i++)
        are_loaded = load(&versions[i], &changes[i]);

    pthread_rwlock_wrlock(&cuda_live_process.lock);
    for (size_t i = 0; i < count; i++) {
        Module *module = changes[i].unit->module;
        unload(are_loaded ? &module->pending : &versions[i]);
        if (!are_loaded)
            continue;
        free(changes[i].code);
        module->pending = versions[i];
        module->pending.symbols = symbols_of(module, versions[i].library);
        bind_slots(module, &module->pending);
        update_entries(module, &module->pending, false);
    }
    cuemu_before_next_grid(change_over);
    pthread_rwlock_unlock(&cuda_live_process.lock);
    free(versions);
    return are_loaded;
}
