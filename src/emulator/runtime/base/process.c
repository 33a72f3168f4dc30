#include "base/process.h"

#include "base/hardware.h"
#include "base/hooks.h"

#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

CUEMU_THREAD_LOCAL enum cuemu_thread_role cuemu_thread_role;

static CUEMU_THREAD_LOCAL bool uses_context;
static atomic_bool is_started, is_unloading, is_forked;
static cudaError_t visibility;

// An entry is an ordinal, or the beginning of a UUID as nvidia-smi prints it.
static bool names_device(const char *entry)
{
    char uuid[sizeof "GPU-01234567-0123-0123-0123-0123456789ab"] = "GPU";
    for (int i = 0; i < 16; ++i)
        snprintf(uuid + strlen(uuid), sizeof "-ff",
                 i <= 10 && i % 2 == 0 && i != 2 ? "-%02x" : "%02x",
                 (unsigned char)cuemu_properties.uuid.bytes[i]);
    const size_t length = strcspn(entry, ",");
    char *end = NULL;
    return (length > strlen("GPU-") && strncmp(entry, uuid, length) == 0)
            || (strtol(entry, &end, 10) == 0 && end != entry);
}

// Searches the first image, which is the executable, for NVIDIA's static runtime. That exports no
// symbol, so it is recognised by the text of one of its messages.
static int find_static_runtime(struct dl_phdr_info *image, size_t size, void *is_found)
{
    static const char message[] = "CUDA driver is a stub library";
    (void)size;
    for (const ElfW(Phdr) *it = image->dlpi_phdr; it < image->dlpi_phdr + image->dlpi_phnum; ++it) {
        const void *start = (const void *)(image->dlpi_addr + it->p_vaddr); // NOLINT(*-int-to-ptr)
        if (it->p_type == PT_LOAD && (it->p_flags & (PF_R | PF_W)) == PF_R)
            *(bool *)is_found |= memmem(start, it->p_filesz, message, sizeof message) != NULL;
    }
    return true;
}

static bool program_has_nvidia_runtime(void)
{
    void *program = dlopen(NULL, RTLD_LAZY);
    if (dlsym(program, "cuemu_start"))
        return false;
    bool is_found = dlsym(program, "cudaGetDeviceCount");
    dl_iterate_phdr(find_static_runtime, &is_found);
    return is_found;
}

// CUDA_VISIBLE_DEVICES ends at the first entry that names no device. In a program that has NVIDIA's
// runtime the variable is about the GPUs, and an emulated plugin is the fallback when they are
// hidden.
static void read_visible_devices(void)
{
    const char *list = getenv("CUDA_VISIBLE_DEVICES");
    if (!list)
        return;
    const char *comma = strchr(list, ',');
    const cudaError_t status = !names_device(list) ? cudaErrorNoDevice
            : comma && names_device(comma + 1)     ? cudaErrorInvalidDevice
                                                   : cudaSuccess;
    if (status != cudaSuccess && !program_has_nvidia_runtime())
        visibility = status;
}

cudaError_t cuemu_check_visible(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_visible_devices);
    return visibility;
}

static void note_exit(void)
{
    is_unloading = true;
}

static void note_fork(void)
{
    is_forked = true;
}

cudaError_t cuemu_start(void)
{
    if (!is_started && !atomic_exchange(&is_started, true)) {
        atexit(note_exit);
        pthread_atfork(NULL, NULL, note_fork);
    }
    return cuemu_check_visible();
}

// Work that was queued before the shutdown may still make API calls.
cudaError_t cuemu_check_loaded(void)
{
    const bool is_queued_work = cuemu_thread_role == CUEMU_STREAM_THREAD || cuemu_thread.on_device;
    const cudaError_t status = cuemu_start();
    return status == cudaSuccess && is_unloading && !is_queued_work ? cudaErrorCudartUnloading
                                                                    : status;
}

cudaError_t cuemu_check_caller(void)
{
    const cudaError_t status = cuemu_check_loaded();
    if (status != cudaSuccess)
        return status;
    if (is_forked)
        return cudaErrorInitializationError;
    return cuemu_thread_role == CUEMU_HOST_FUNCTION ? cudaErrorNotPermitted : cudaSuccess;
}

bool cuemu_is_started(void)
{
    return is_started;
}

bool cuemu_is_forked(void)
{
    return is_forked;
}

void cuemu_note_context_use(void)
{
    uses_context = true;
}

bool cuemu_take_context_use(void)
{
    const bool did = uses_context;
    uses_context = false;
    return did;
}
