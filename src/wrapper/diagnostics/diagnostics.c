#include "diagnostics.h"

#include "../arguments.h"
#include "blame.h"
#include "../system.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static const char *demangled_name(const char *name, const char *demangler)
{
    struct text command = { 0 };
    struct text printed = { 0 };
    add_word(&command, demangler);
    add_word(&command, name);
    return system_run(command.data, &printed) && printed.size ? lines_of(printed.data).items[0]
                                                              : name;
}

/* A path is never a whole word of a mangled name's shape. */
static const char *demangled(const char *text, const char *demangler)
{
    struct text result = { 0 };
    for (const char *name = text; (name = strstr(name, "_Z"));) {
        const char *end = name;
        while (*end == '_' || isalnum((unsigned char)*end))
            end++;
        if (name > text && strchr(" '", name[-1]) && strchr(" ',", *end)) {
            text_add(&result, between(text, name));
            text_add(&result, demangled_name(between(name, end), demangler));
            text = end;
        }
        name = end;
    }
    text_add(&result, text);
    return result.data;
}

/* The path is made absolute: Qt Creator takes any name that starts with "cl" for the compiler's. */
static void print(const struct message *message)
{
    if (message->severity)
        printf("%s(%s): %s%s: ", system_full_path(message->file), message->line, message->severity,
               after(message->severity, "note") ? "" : " NVCC0000");
    puts(message->text);
}

void diagnostics_print(const char *printed, const char *nvcc, const char *source)
{
    /* NVIDIA's installer has this program, and its wheels do not. */
    const char *demangler = JOINED(system_folder_of(nvcc), "cu++filt.exe");
    const bool demangles = system_exists(demangler);

    struct messages messages = messages_read(printed, source);
    blame_own_lines(&messages);
    for (size_t i = 0; i < messages.size; i++) {
        struct message *message = &messages.items[i];
        if (demangles && message->has_symbols)
            message->text = demangled(message->text, demangler);
        print(message);
    }
}

void diagnostics_report(const char *file, const char *severity, const char *text)
{
    print(&(struct message){ .file = file, .line = "1", .severity = severity, .text = text });
}
