// What becomes of a finding. It ends the program, unless a QtTest function is running: that fails,
// the kernel stops, and the device stays fit for the functions that follow.

#include "findings.h"

#include <pthread.h>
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
static CUEMU_THREAD_LOCAL bool is_reporting;

// Under the lock.
static enum finding open_kind;
static struct cuemu_site open_site;
static struct speaker open_speaker;
static char failed_test[512];

bool findings_fail_tests(void)
{
    return test_function && test_function();
}

static void name_test(char name[sizeof failed_test])
{
    const char *tag = test_data_tag();
    snprintf(name, sizeof failed_test, "%s(%s)", test_function(), tag ? tag : "");
}

// What follows a test's first finding is mostly its consequence.
static bool test_has_finding(void)
{
    char name[sizeof failed_test];
    if (!findings_fail_tests() || !test_has_failed())
        return false;
    name_test(name);
    return strcmp(name, failed_test) == 0;
}

static void conclude(void)
{
    if (!findings_fail_tests()) {
        // Other threads are still running, so the program's destructors are not safe to call.
        fflush(stdout);
        _exit(EXIT_FAILURE);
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

static void release_and_stop_kernel(void)
{
    release_lock();
    if (cuemu_thread.on_device)
        cuemu_stop_kernel();
}

bool finding_begin(enum finding kind, struct cuemu_site site, struct cuemu_site other)
{
    if (is_reporting || suppressions_have_kind(kind) || suppressions_have_line(site)
        || suppressions_have_line(other))
        return false;
    take_lock();
    if (test_has_finding()) {
        release_and_stop_kernel();
        return false;
    }
    open_kind = kind;
    open_site = site;
    open_speaker = speaker_now();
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
    speaker_become(open_speaker);
    release_and_stop_kernel();
}

void finding_adopt(void)
{
    take_lock();
    cuemu_output_flush();
    if (!test_has_finding())
        conclude();
    release_lock();
}
