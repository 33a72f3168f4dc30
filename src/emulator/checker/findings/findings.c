// What becomes of a finding. The program goes on, each line is listed once, and the exit status is
// 1. In a QtTest function, that function fails instead, the kernel stops, and the device stays fit
// for the functions that follow.

#include "findings.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// QtTest's, if the program has it. Qt 5 and Qt 6 name them alike.
__attribute__((weak)) const char *test_function(void) __asm__("_ZN5QTest19currentTestFunctionEv");
__attribute__((weak)) const char *test_data_tag(void) __asm__("_ZN5QTest14currentDataTagEv");
__attribute__((weak)) bool test_has_failed(void) __asm__("_ZN5QTest17currentTestFailedEv");
__attribute__((weak)) void test_fail(const char *message, const char *file,
                                     int line) __asm__("_ZN5QTest5qFailEPKcS1_i");

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static CUEMU_THREAD_LOCAL bool is_reporting, was_silenced;
static atomic_bool has_stopped_kernel;
static atomic_uint count;

// Under the lock.
static enum finding open_kind;
static struct cuemu_site open_site;
static struct reported_thread open_thread;
static char failed_test[512];
static const struct listed
{
    enum finding kind;
    struct cuemu_site site, other;
    const struct listed *next;
} * listed;

bool findings_fail_tests(void)
{
    return test_function && test_function();
}

static void name_test(char name[sizeof failed_test])
{
    const char *tag = test_data_tag();
    snprintf(name, sizeof failed_test, "%s(%s)", test_function(), tag ? tag : "");
}

// Only a test's first finding is reported, since later ones are mostly its consequences.
static bool test_has_finding(void)
{
    char name[sizeof failed_test];
    if (!findings_fail_tests() || !test_has_failed())
        return false;
    name_test(name);
    return strcmp(name, failed_test) == 0;
}

static bool is_same_line(struct cuemu_site a, struct cuemu_site b)
{
    return a.line == b.line
            && (a.file == b.file || (a.file && b.file && strcmp(a.file, b.file) == 0));
}

static bool is_race(enum finding kind)
{
    return kind == FINDING_SHARED_RACE || kind == FINDING_GLOBAL_RACE
            || kind == FINDING_STREAM_RACE;
}

static bool is_uninitialised(enum finding kind)
{
    return kind == FINDING_UNINITIALISED_SHARED || kind == FINDING_UNINITIALISED_GLOBAL;
}

// A race is seen again from its other access, or as an uninitialised read before the write.
static bool repeats(const struct listed *it, struct listed now)
{
    if (is_same_line(it->site, now.site))
        return now.site.file || it->kind == now.kind;
    return is_race(it->kind) && is_same_line(it->other, now.site)
            && (is_uninitialised(now.kind) || is_same_line(it->site, now.other));
}

// Returns false if the finding repeats a listed one.
static bool add_to_list(struct listed now)
{
    for (const struct listed *it = listed; it; it = it->next) {
        if (repeats(it, now))
            return false;
    }
    now.site.file = now.site.file ? cuemu_allocated(strdup(now.site.file)) : NULL;
    now.next = listed;
    listed = memcpy(cuemu_allocated(malloc(sizeof now)), &now, sizeof now);
    return true;
}

// Other threads may still be running, so the program's destructors are not safe to call.
void findings_end_program(void)
{
    if (!count)
        return;
    fflush(NULL);
    cuemu_reported_kernel = NULL;
    cuemu_report(CUEMU_NO_SITE, "note", "the sanitizer had %u finding%s", count,
                 count == 1 ? "" : "s");
    _exit(EXIT_FAILURE);
}

static void conclude(void)
{
    if (!findings_fail_tests()) {
        ++count;
        return;
    }
    struct cuemu_site site;
    const char *text = cuemu_last_report(&site);
    const bool was_on_device = cuemu_thread.on_device;
    cuemu_thread.on_device = false;
    name_test(failed_test);
    test_fail(text, site.file, site.line);
    cuemu_thread.on_device = was_on_device;
}

static void take_lock(void)
{
    pthread_mutex_lock(&lock);
    is_reporting = true;
}

static void release_lock(void)
{
    is_reporting = false;
    pthread_mutex_unlock(&lock);
}

static void stop_test_kernel(void)
{
    if (cuemu_thread.on_device && findings_fail_tests())
        cuemu_stop_kernel();
}

// After a kernel has been stopped, reads of what it would have written are not reported.
bool finding_begin(enum finding kind, struct cuemu_site site, struct cuemu_site other)
{
    was_silenced = is_reporting || suppressions_have_kind(kind) || suppressions_have_line(site)
            || suppressions_have_line(other);
    if (was_silenced || (kind == FINDING_UNINITIALISED_GLOBAL && has_stopped_kernel))
        return false;
    take_lock();
    if (findings_fail_tests() ? test_has_finding()
                              : !add_to_list((struct listed){ kind, site, other, NULL })) {
        release_lock();
        stop_test_kernel();
        return false;
    }
    open_kind = kind;
    open_site = site;
    open_thread = reported_thread_now();
    cuemu_output_flush();
    fflush(stdout);
    return true;
}

void finding_end(void)
{
    cuemu_reported_kernel = NULL;
    if (open_site.file) {
        const char *slash = strrchr(open_site.file, '/');
        cuemu_report(CUEMU_NO_SITE, "note",
                     "to silence this, add %s:%d or %s to CUDA_SANITIZER_SUPPRESS",
                     slash ? slash + 1 : open_site.file, open_site.line,
                     suppressions_name(open_kind));
    }
    conclude();
    reported_thread_set(open_thread);
    release_lock();
    cuemu_stop_in_debugger();
    stop_test_kernel();
}

void finding_stop_kernel(void)
{
    if (was_silenced || !cuemu_thread.on_device)
        return;
    has_stopped_kernel = true;
    cuemu_stop_kernel();
}

// Outside a test function the device is lost, and all later calls would fail.
void finding_adopt(void)
{
    take_lock();
    cuemu_output_flush();
    if (!test_has_finding())
        conclude();
    if (!findings_fail_tests())
        findings_end_program();
    release_lock();
}
