// The library that "make cuda-profile" has the driver load into a program, through
// CUDA_INJECTION64_PATH. It writes CUPTI's activity records as lines, to a file for each process:
//
//   KIND START END DEVICE STREAM SIZE NAME
//
// KIND is "kernel", "copy" or "set". Times are in nanoseconds. SIZE is a block's threads, or bytes.
// The other lines are "refused REASON", "dropped COUNT", and "end" once all is written.
#include <cupti.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { BufferSize = 1 << 20 };

static FILE *trace;
static pid_t traced_process;

static void write_event(const char *kind, uint64_t start, uint64_t end, uint32_t device,
                        uint32_t stream, uint64_t size, const char *name)
{
    // A kernel that faulted has no times.
    if (start != 0 && end >= start) {
        fprintf(trace, "%s %" PRIu64 " %" PRIu64 " %" PRIu32 " %" PRIu32 " %" PRIu64 " %s\n", kind,
                start, end, device, stream, size, name);
    }
}

static const char *direction_of(unsigned kind)
{
    switch (kind) {
    case CUPTI_ACTIVITY_MEMCPY_KIND_HTOD:
    case CUPTI_ACTIVITY_MEMCPY_KIND_HTOA:
        return "copies from host to device";
    case CUPTI_ACTIVITY_MEMCPY_KIND_DTOH:
    case CUPTI_ACTIVITY_MEMCPY_KIND_ATOH:
        return "copies from device to host";
    case CUPTI_ACTIVITY_MEMCPY_KIND_HTOH:
        return "copies on the host";
    case CUPTI_ACTIVITY_MEMCPY_KIND_PTOP:
        return "copies between devices";
    default:
        return "copies on the device";
    }
}

// Later versions of a record add fields at its end, so an early one reads them all.
static void write_record(const CUpti_Activity *record)
{
    if (record->kind == CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL) {
        const CUpti_ActivityKernel5 *kernel = (const CUpti_ActivityKernel5 *)record;
        write_event("kernel", kernel->start, kernel->end, kernel->deviceId, kernel->streamId,
                    (uint64_t)kernel->blockX * (uint64_t)kernel->blockY * (uint64_t)kernel->blockZ,
                    kernel->name ? kernel->name : "unnamed");
    } else if (record->kind == CUPTI_ACTIVITY_KIND_MEMCPY
               || record->kind == CUPTI_ACTIVITY_KIND_MEMCPY2) {
        const CUpti_ActivityMemcpy *copy = (const CUpti_ActivityMemcpy *)record;
        write_event("copy", copy->start, copy->end, copy->deviceId, copy->streamId, copy->bytes,
                    direction_of(copy->copyKind));
    } else if (record->kind == CUPTI_ACTIVITY_KIND_MEMSET) {
        const CUpti_ActivityMemset *set = (const CUpti_ActivityMemset *)record;
        write_event("set", set->start, set->end, set->deviceId, set->streamId, set->bytes,
                    "memsets");
    }
}

static void CUPTIAPI give_buffer(uint8_t **buffer, size_t *size, size_t *most_records)
{
    *buffer = malloc(BufferSize);
    *size = *buffer ? BufferSize : 0;
    *most_records = 0;
}

static void CUPTIAPI take_buffer(CUcontext context, uint32_t stream, uint8_t *buffer, size_t size,
                                 size_t filled)
{
    (void)size;
    CUpti_Activity *record = NULL;
    while (cuptiActivityGetNextRecord(buffer, filled, &record) == CUPTI_SUCCESS)
        write_record(record);
    size_t dropped = 0;
    if (cuptiActivityGetNumDroppedRecords(context, stream, &dropped) == CUPTI_SUCCESS && dropped)
        fprintf(trace, "dropped %zu\n", dropped);
    fflush(trace);
    free(buffer);
}

static void finish_trace(void)
{
    // A forked child inherits this handler, and none of CUPTI's threads.
    if (getpid() != traced_process)
        return;
    if (cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED) == CUPTI_SUCCESS)
        fputs("end\n", trace);
    fflush(trace);
}

static CUptiResult enable_records(void)
{
    static const CUpti_ActivityKind kinds[] = { CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL,
                                                CUPTI_ACTIVITY_KIND_MEMCPY,
                                                CUPTI_ACTIVITY_KIND_MEMCPY2,
                                                CUPTI_ACTIVITY_KIND_MEMSET };
    CUptiResult result = cuptiActivityRegisterCallbacks(give_buffer, take_buffer);
    for (size_t i = 0; result == CUPTI_SUCCESS && i < sizeof kinds / sizeof *kinds; i++)
        result = cuptiActivityEnable(kinds[i]);
    return result;
}

// The driver calls this by name. The program runs on whether or not it can be traced.
int InitializeInjection(void)
{
    const char *folder = getenv("QMAKE_CUDA_TRACE_FOLDER");
    if (trace || !folder)
        return 1;
    char path[4096];
    traced_process = getpid();
    snprintf(path, sizeof path, "%s/%ld", folder, (long)traced_process);
    trace = fopen(path, "ae");
    if (!trace) {
        perror(path);
        return 1;
    }
    const CUptiResult result = enable_records();
    if (result == CUPTI_SUCCESS) {
        atexit(finish_trace);
    } else {
        const char *reason = "an unknown error";
        cuptiGetResultString(result, &reason);
        fprintf(trace, "refused %s\n", reason);
        fflush(trace);
    }
    return 1;
}
