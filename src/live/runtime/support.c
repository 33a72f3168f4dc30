#include "live.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void live_say(const char *format, ...)
{
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    fprintf(stderr, "%s [cuda_live]\n", text);
}

void *live_allocated(void *memory)
{
    if (!memory) {
        live_say("error: there is no memory left");
        abort();
    }
    return memory;
}

const char *live_find_line(const char *text, const char *prefix)
{
    while (*text && strncmp(text, "\n\n", 2) != 0) {
        text += *text == '\n';
        if (strncmp(text, prefix, strlen(prefix)) == 0)
            return text + strlen(prefix);
        text = strchrnul(text, '\n');
    }
    return NULL;
}

char *live_value(const char *text, const char *prefix)
{
    const char *value = live_find_line(text, prefix);
    return live_allocated(value ? strndup(value, strcspn(value, "\n")) : strdup(""));
}
