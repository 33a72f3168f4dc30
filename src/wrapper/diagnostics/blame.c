#include "blame.h"

#include "../system.h"

#include <string.h>

/* The file that a library's folder has, and a folder of the user's with such a name has not. */
static const char *landmark_of(const char *name)
{
    static const char *const landmarks[][2] = { { "thrust", "version.h" },
                                                { "cub", "version.cuh" },
                                                { "cuda", "std/type_traits" } };
    for (size_t i = 0; i < sizeof landmarks / sizeof *landmarks; i++) {
        if (strcmp(name, landmarks[i][0]) == 0)
            return landmarks[i][1];
    }
    return after(name, "Qt") ? JOINED(name, "Depends") : NULL;
}

static bool is_library_header(const char *file)
{
    char *path = JOINED(file);
    for (char *slash = path; (slash = strchr(slash, '\\'));)
        *slash = '/';
    if (strstr(path, "/include/cccl/") || strstr(path, "/VC/Tools/MSVC/")
        || strstr(path, "/Windows Kits/"))
        return true;
    for (const char *name = path; (name = after(strstr(name, "/include/"), "/include"));) {
        const char *end = strchr(name + 1, '/');
        const char *landmark = end ? landmark_of(between(name + 1, end)) : NULL;
        if (landmark)
            return !system_exists(path) || system_exists(JOINED(between(path, end + 1), landmark));
    }
    return false;
}

/* An error inside Thrust or another library: the outermost frame is the call that caused it. */
static void blame_caller(struct messages *messages, size_t index)
{
    /* A blank line ends a message. */
    const struct message *last = &messages->items[index];
    while (last + 1 < messages->items + messages->size && *last[1].text)
        last++;
    if (!last->severity || !ends_with(last->text, " requested here"))
        return;
    struct message note = messages->items[index];
    messages->items[index].file = last->file;
    messages->items[index].line = last->line;
    note.severity = "note";
    note.text = "reported in this header";
    messages_insert(messages, index + 1, note);
}

/* A missing brace: the note shows the one that was left open. */
static void blame_open_brace(struct message *message, const struct message *note)
{
    if (!after(note->severity, "note"))
        return;
    message->file = note->file;
    message->line = note->line;
    message->text = after(message->text, "nvcc: ");
}

void blame_own_lines(struct messages *messages)
{
    for (size_t i = 0; i + 1 < messages->size; i++) {
        struct message *message = &messages->items[i];
        if (!after(message->severity, "error") && !after(message->severity, "warning"))
            continue;
        if (after(message->text, "nvcc: ") && ends_with(message->text, " at end of source"))
            blame_open_brace(message, message + 1);
        else if (is_library_header(message->file))
            blame_caller(messages, i);
    }
}
