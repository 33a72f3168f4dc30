// nmake has no job slots to lend, so the jobs of all builds count the machine's cores among
// themselves, in a semaphore. It starts afresh whenever none of them runs.
#include "os.h"

#include <stdlib.h>
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

static const unsigned long long bytes_for_a_compiler = 1500000000;
static size_t most_processes = MAXIMUM_WAIT_OBJECTS, cores_held;
static HANDLE free_cores;

void slots_limit(size_t most)
{
    if (most < most_processes)
        most_processes = most > 0 ? most : 1;
}

static void hold_cores(size_t count)
{
    for (; cores_held > count; cores_held--)
        ReleaseSemaphore(free_cores, 1, NULL);
    while (cores_held < count && WaitForSingleObject(free_cores, 0) == WAIT_OBJECT_0)
        cores_held++;
}

static void release_cores(void)
{
    hold_cores(0);
}

void slots_setup(void)
{
    SYSTEM_INFO machine;
    GetSystemInfo(&machine);
    const LONG cores = (LONG)machine.dwNumberOfProcessors;
    free_cores = CreateSemaphoreA(NULL, cores, cores, "qmake-cuda-cores");
    atexit(release_cores);
    hold_cores(1);

    MEMORYSTATUSEX memory = { .dwLength = sizeof memory };
    if (GlobalMemoryStatusEx(&memory))
        slots_limit((size_t)(memory.ullAvailPhys / bytes_for_a_compiler));
    const char *jobs_of_jom = getenv("_JOMJOBCOUNT_");
    if (jobs_of_jom)
        slots_limit(strtoul(jobs_of_jom, NULL, 10));
}

size_t slots_claim(size_t wanted)
{
    hold_cores(wanted < most_processes ? wanted : most_processes);
    return cores_held > 0 ? cores_held : 1;
}

int slots_descriptor(void)
{
    return -1;
}

size_t slots_claim_free(size_t wanted)
{
    return slots_claim(wanted);
}
