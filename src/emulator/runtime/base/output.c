// printf in kernels. As on a GPU, the text is buffered until the host next synchronises.

#include "base/output.h"

#include "base/hooks.h"
#include "base/report.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static char held[1 << 20];
static _Atomic size_t held_size;
atomic_bool cuemu_output_is_in_use;

static void write_held(void)
{
    fwrite(held, 1, held_size, stdout);
    held_size = 0;
}

void cuemu_output_flush(void)
{
    if (!held_size)
        return;
    pthread_mutex_lock(&lock);
    write_held();
    fflush(stdout);
    pthread_mutex_unlock(&lock);
}

static void hold(const char *text, size_t size)
{
    pthread_mutex_lock(&lock);
    cuemu_output_is_in_use = true;
    if (held_size + size > sizeof held) {
        write_held();
        fwrite(text, 1, size, stdout);
    } else {
        memcpy(held + held_size, text, size);
        held_size += size;
    }
    pthread_mutex_unlock(&lock);
}

static int count_conversions(const char *format)
{
    int count = 0;
    for (; (format = strchr(format, '%')) && format[1]; format += 2)
        count += format[1] != '%';
    return count;
}

// A kernel's printf returns the number of its arguments.
int cuemu_printf(const char *format, ...)
{
    char *text = NULL;
    va_list values;
    va_start(values, format);
    const bool is_held = cuemu_thread.on_device;
    const int size = is_held ? vasprintf(&text, format, values) : vprintf(format, values);
    va_end(values);
    if (!is_held || size < 0)
        return size;
    CUEMU_HOOK(prints());
    hold(text, (size_t)size);
    free(text);
    return count_conversions(format);
}
