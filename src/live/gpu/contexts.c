// Changes a context over to the latest version of each module: all of them, or none.
#include "engine.h"

#include <stdio.h>
#include <stdlib.h>

// One source's tables.
typedef struct
{
    size_t first, count;
    uint64_t *slots;
    size_t slots_size;
    CUdeviceptr slots_address;
} SourceTables;

// A module's tables, as they were compiled.
typedef struct
{
    LiveSymbols symbols;
    SourceTables *source;
    size_t source_count;
} Tables;

typedef struct
{
    LiveBinding *binding;
    Tables tables;
    LiveVersion *version;
} Changeover;

static CUresult read_global(CUmodule module, const char *prefix, const LiveUnit *unit, void *copy,
                            size_t *size, CUdeviceptr *address)
{
    char name[96];
    snprintf(name, sizeof name, "%s%s", prefix, unit->id);
    LIVE_TRY(live_driver()->cuModuleGetGlobal(address, size, module, name));
    *(void **)copy = live_allocated(malloc(*size));
    return live_driver()->cuMemcpyDtoH(*(void **)copy, *address, *size);
}

static CUresult read_source_tables(Tables *tables, CUmodule module, const LiveUnit *unit)
{
    tables->source =
            live_allocated(realloc(tables->source, ++tables->source_count * sizeof(SourceTables)));
    SourceTables *source = &tables->source[tables->source_count - 1];
    *source = (SourceTables){ .first = tables->symbols.count };
    LIVE_TRY(read_global(module, LIVE_SLOTS, unit, (void *)&source->slots, &source->slots_size,
                         &source->slots_address));
    LiveSymbol *symbols = NULL;
    size_t size = 0;
    const CUresult result =
            read_global(module, LIVE_SYMBOLS, unit, (void *)&symbols, &size, &(CUdeviceptr){ 0 });
    source->count = result == CUDA_SUCCESS ? size / sizeof *symbols : 0;
    live_symbols_add(&tables->symbols, symbols, source->count, source->slots);
    free(symbols);
    return result;
}

static CUresult read_tables(Tables *tables, const LiveModule *module, CUmodule loaded)
{
    for (const LiveUnit *unit = module->unit->is_link ? cuda_live_process.units : NULL; unit;
         unit = unit->next) {
        // The link may have left out a member of an archive.
        const CUresult result = live_link_holds(module->unit, unit)
                ? read_source_tables(tables, loaded, unit)
                : CUDA_SUCCESS;
        if (result != CUDA_ERROR_NOT_FOUND)
            LIVE_TRY(result);
    }
    return module->unit->is_link ? CUDA_SUCCESS : read_source_tables(tables, loaded, module->unit);
}

static void free_tables(Tables *tables)
{
    for (size_t i = 0; i < tables->source_count; i++)
        free(tables->source[i].slots);
    free(tables->source);
    free(tables->symbols.symbol);
}

// Null if the module has no kernel that is the first of its address.
static const LiveKernel *own_kernel(const LiveModule *module)
{
    for (size_t i = 0; i < module->kernel_count; i++) {
        if (live_kernel_at(module->kernels[i]->address) == module->kernels[i])
            return module->kernels[i];
    }
    return NULL;
}

static CUresult adopt_original(LiveBinding *binding)
{
    CUfunction function;
    CUmodule loaded;
    LIVE_TRY(binding->module->original_function(&function, own_kernel(binding->module)));
    LIVE_TRY(live_driver()->cuFuncGetModule(&loaded, function));
    Tables tables = { 0 };
    const CUresult result = read_tables(&tables, binding->module, loaded);
    live_places_adopt(&binding->places, tables.symbols);
    free_tables(&tables);
    return result;
}

static CUresult place_new_variables(LivePlaces *places, LiveSymbols symbols)
{
    for (const LiveSymbol *it = symbols.symbol; it < symbols.symbol + symbols.count; it++) {
        CUdeviceptr address = 0;
        if (it->kind != LiveVariable || live_place_of(places, it))
            continue;
        LIVE_TRY(live_driver()->cuMemAlloc(&address, it->size ? it->size : 1));
        live_place_add(places, it, address);
    }
    return CUDA_SUCCESS;
}

static CUresult upload_translations(Changeover *change)
{
    size_t size;
    LiveTranslation *list =
            live_translations(change->tables.symbols, &change->binding->places, &size);
    CUresult result =
            list ? live_driver()->cuMemAlloc(&change->version->translations, size) : CUDA_SUCCESS;
    if (list && result == CUDA_SUCCESS)
        result = live_driver()->cuMemcpyHtoD(change->version->translations, list, size);
    free(list);
    return result;
}

static CUresult load_version(LiveVersion *version, const LiveModule *module)
{
    version->kernels = live_allocated(calloc(module->kernel_count, sizeof *version->kernels));
    LIVE_TRY(live_driver()->cuCtxGetCurrent(&version->context));
    LIVE_TRY(live_driver()->cuModuleLoadData(&version->module, module->code));
    for (size_t i = 0; i < module->kernel_count; i++) {
        // A kernel may be compiled only for other architectures.
        const CUresult result = live_driver()->cuModuleGetFunction(
                &version->kernels[i].function, version->module, module->kernels[i]->name);
        if (result != CUDA_ERROR_NOT_FOUND)
            LIVE_TRY(result);
    }
    return CUDA_SUCCESS;
}

void live_version_release(LiveVersion *version)
{
    if (!version || --version->users > 0)
        return;
    if (version->module && !live_driver()->cuCtxPushCurrent(version->context)) {
        live_driver()->cuModuleUnload(version->module);
        if (version->translations)
            live_driver()->cuMemFree(version->translations);
        live_driver()->cuCtxPopCurrent(&version->context);
    }
    free(version->kernels);
    free(version);
}

// Does all that the old code cannot notice.
static CUresult prepare(Changeover *change)
{
    LiveBinding *binding = change->binding;
    if (!binding->version)
        LIVE_TRY(adopt_original(binding));
    change->version = live_allocated(calloc(1, sizeof(LiveVersion)));
    change->version->users = 1;
    LIVE_TRY(load_version(change->version, binding->module));
    LIVE_TRY(read_tables(&change->tables, binding->module, change->version->module));
    const LiveSymbols all = change->tables.symbols;
    LIVE_TRY(place_new_variables(&binding->places, all));
    LIVE_TRY(upload_translations(change));
    for (size_t i = 0; i < change->tables.source_count; i++) {
        const SourceTables *source = &change->tables.source[i];
        if (source->count == 0)
            continue;
        live_slots_fill(source->slots, (LiveSymbols){ all.symbol + source->first, source->count },
                        all, &binding->places);
        source->slots[LiveTranslationSlot] = change->version->translations;
        LIVE_TRY(live_driver()->cuMemcpyHtoD(source->slots_address, source->slots,
                                             source->slots_size));
    }
    return CUDA_SUCCESS;
}

static CUresult give_initial_values(LivePlaces *places, LiveSymbols all)
{
    CUresult result = CUDA_SUCCESS;
    for (const LiveSymbol *it = all.symbol; !result && it < all.symbol + all.count; it++) {
        if (!live_takes_initial_value(places, it) || it->size == 0)
            continue;
        char *value = live_allocated(malloc(it->size));
        if (!(result = live_driver()->cuMemcpyDtoH(value, it->address, it->size))) {
            live_relocate(value, it, all, places);
            result = live_driver()->cuMemcpyHtoD(live_place_of(places, it)->address, value,
                                                 it->size);
        }
        free(value);
    }
    return result;
}

const LiveBinding *live_binding(const LiveContext *context, const LiveModule *module)
{
    const LiveBinding *binding = context ? context->bindings : NULL;
    while (binding && binding->module != module)
        binding = binding->next;
    return binding;
}

static size_t list_changes(LiveContext *context, Changeover **changes)
{
    size_t count = 0;
    for (LiveModule *module = live_engine()->modules; module; module = module->next) {
        LiveBinding *binding = (LiveBinding *)live_binding(context, module);
        if (module->reloads == (binding ? binding->reloads : 0) || !own_kernel(module))
            continue;
        if (!binding) {
            binding = live_allocated(malloc(sizeof *binding));
            *binding = (LiveBinding){ .next = context->bindings, .module = module };
            context->bindings = binding;
        }
        *changes = live_allocated(realloc(*changes, ++count * sizeof **changes));
        (*changes)[count - 1] = (Changeover){ .binding = binding };
    }
    return count;
}

static void change_over(LiveContext *context)
{
    Changeover *changes = NULL;
    const size_t count = list_changes(context, &changes);
    CUresult result = live_driver()->cuCtxSynchronize();
    for (size_t i = 0; !result && i < count; i++)
        result = prepare(&changes[i]);
    for (size_t i = 0; !result && i < count; i++)
        result = give_initial_values(&changes[i].binding->places, changes[i].tables.symbols);
    // A small copy may return before it is done.
    result = result ? result : live_driver()->cuCtxSynchronize();
    for (size_t i = 0; i < count; i++) {
        LiveBinding *binding = changes[i].binding;
        live_version_release(result ? changes[i].version : binding->version);
        if (!result)
            binding->version = changes[i].version;
        binding->reloads = binding->module->reloads;
        free_tables(&changes[i].tables);
    }
    free(changes);
    live_engine()->changeovers++;
    context->has_failed = result != CUDA_SUCCESS;
    if (result)
        live_say("error: the GPU did not take the new kernels: %s. Restart the program.",
                 live_error_text(result));
}

// A thread has no context before its first call, nor after cudaDeviceReset.
static bool current_context_id(unsigned long long *id)
{
    int device;
    return live_driver()
            && (live_driver()->cuCtxGetId(NULL, id) == CUDA_SUCCESS
                || (cudaGetDevice(&device) == cudaSuccess && cudaSetDevice(device) == cudaSuccess
                    && live_driver()->cuCtxGetId(NULL, id) == CUDA_SUCCESS));
}

static LiveContext *context_with(unsigned long long id)
{
    LiveContext *context = live_engine()->contexts;
    while (context && context->id != id)
        context = context->next;
    return context;
}

// Waiting for the GPU would spoil a capture, in whichever thread.
static bool is_due(const LiveContext *context)
{
    return live_engine()->captures == 0
            && (!context || (context->reloads != live_engine()->reloads && !context->has_failed));
}

LiveContext *live_changed_over_context(void)
{
    unsigned long long id;
    if (!current_context_id(&id))
        return NULL;
    LiveContext *context = context_with(id);
    if (!is_due(context))
        return context;
    if (!context) {
        context = live_allocated(malloc(sizeof *context));
        *context = (LiveContext){ .next = live_engine()->contexts, .id = id };
        live_engine()->contexts = context;
    }
    context->reloads = live_engine()->reloads;
    change_over(context);
    return context;
}

LiveContext *live_enter(bool may_change_over)
{
    unsigned long long id;
    live_lock_for_reading();
    if (live_engine()->reloads == 0 || !current_context_id(&id))
        return NULL;
    LiveContext *context = context_with(id);
    if (!may_change_over || !is_due(context))
        return context;
    live_unlock();
    live_lock_for_writing();
    context = live_changed_over_context();
    live_unlock();
    live_lock_for_reading();
    return context;
}

// The program sets them on the kernel that it knows. A failure here shows in the launch.
static void copy_attributes(const LiveKernel *kernel, CUfunction to)
{
    static const CUfunction_attribute attributes[] = {
        CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
        CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT,
        CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED,
        CU_FUNC_ATTRIBUTE_CLUSTER_SCHEDULING_POLICY_PREFERENCE,
        CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_WIDTH,
        CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_HEIGHT,
        CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_DEPTH,
    };
    CUfunction from;
    if (kernel->module->original_function(&from, kernel))
        return;
    for (size_t i = 0; i < (kernel->settings ? sizeof attributes / sizeof *attributes : 2); i++) {
        int wanted, own;
        if (!live_driver()->cuFuncGetAttribute(&wanted, attributes[i], from)
            && !live_driver()->cuFuncGetAttribute(&own, attributes[i], to) && wanted > own)
            live_driver()->cuFuncSetAttribute(to, attributes[i], wanted);
    }
}

CUfunction live_new_function(const LiveContext *context, LiveKernel *kernel)
{
    const LiveBinding *binding = kernel ? live_binding(context, kernel->module) : NULL;
    if (!binding || !binding->version || !binding->version->kernels[kernel->index].function)
        return NULL;
    LiveFunctionCode *loaded = &binding->version->kernels[kernel->index];
    const unsigned settings = kernel->settings + 1;
    if (loaded->settings != settings) {
        copy_attributes(kernel, loaded->function);
        loaded->settings = settings;
    }
    return loaded->function;
}
