// Moves a message to the line that the user can fix.
#include "messages.h"
#include "../base/path.h"
#include "../os.h"

#include <string.h>

// The file that a library's folder has, and a folder of the user's with such a name has not.
static const char *landmark_of(const char *name)
{
    static const char *const landmarks[][2] = { { "thrust", "version.h" },
                                                { "cub", "version.cuh" },
                                                { "cuda", "std/type_traits" } };
    for (size_t i = 0; i < COUNT(landmarks); i++) {
        if (equal(name, landmarks[i][0]))
            return landmarks[i][1];
    }
    return starts_with(name, "Qt") ? format("%sDepends", name) : NULL;
}

static bool is_library_header(const char *file)
{
    const char *path = path_tidy(file);
    if (matches(path, "/usr/include/* */include/cccl/* */include/c++/* */VC/Tools/MSVC/*")
        || strstr(path, "/Windows Kits/"))
        return true;
    for (const char *name = path; (name = after(strstr(name, "/include/"), "/include"));) {
        const char *end = strchr(name + 1, '/');
        const char *landmark = end ? landmark_of(between(name + 1, end)) : NULL;
        if (landmark)
            return !os_status(path).is_file
                    || os_status(path_join(between(path, end), landmark)).is_file;
    }
    return false;
}

static void take_place(Message *message, const Message *other)
{
    message->file = other->file;
    message->line = other->line;
    message->column = other->column;
}

// An error inside Thrust or another library: the outermost frame is the call that caused it.
static void blame_caller(Messages *messages, size_t index)
{
    // A blank line ends a message.
    const Message *last = &messages->item[index];
    while (last + 1 < messages->item + messages->count && *last[1].text)
        last++;
    if (!last->severity || !ends_with(last->text, " requested here"))
        return;
    Message note = messages->item[index];
    take_place(&messages->item[index], last);
    note.severity = "note";
    note.text = "reported in this header";
    messages_insert(messages, index + 1, note);
}

// A missing brace: the note shows the one that was left open.
static void blame_open_brace(Message *message, const Message *note)
{
    if (!after(note->severity, "note"))
        return;
    take_place(message, note);
    message->text = after(message->text, "nvcc: ");
}

void messages_blame_own_lines(Messages *messages)
{
    for (size_t i = 0; i + 1 < messages->count; i++) {
        Message *message = &messages->item[i];
        if (!after(message->severity, "error") && !after(message->severity, "warning"))
            continue;
        if (starts_with(message->text, "nvcc: ") && ends_with(message->text, " at end of source"))
            blame_open_brace(message, message + 1);
        else if (is_library_header(message->file))
            blame_caller(messages, i);
    }
}
