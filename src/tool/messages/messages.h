// What compilers print, on its way to the user: in a form that an editor makes into links, on the
// line that the user can fix, and with names demangled.
#ifndef TOOL_MESSAGES_H
#define TOOL_MESSAGES_H

#include "../base/words.h"

// A line of output. One that is no message, such as an excerpt, has only its text.
typedef struct
{
    const char *file, *line, *column;
    // "fatal error", "error", "warning" or "note"
    const char *severity;
    // A mangled name in it stands as c++filt(NAME).
    const char *text;
} Message;

typedef struct
{
    Message *item;
    size_t count;
} Messages;

void messages_insert(Messages *messages, size_t index, Message message);
// Adds a message of qmake-cuda's own, on the first line of a file.
void messages_add(Messages *messages, const char *file, const char *severity, const char *text);
// Reads text that is in gcc's form.
Messages messages_parse(const char *text);
Text messages_format(Messages messages);
void messages_print(Messages messages);
// The text of the line that a message is about, or "".
const char *message_source_line(const Message *message);

// Reads what nvcc and its tools printed. The source gets the blame where a tool names no file.
// Uses the scratch folder.
Messages messages_of_nvcc(Text printed, const char *source, const char *scratch);

// The steps of that.
Messages messages_rewrite(Text printed, const char *source, const char *scratch);
void messages_find_columns(Messages *messages);
void messages_blame_own_lines(Messages *messages);
void messages_demangle(Messages *messages, const char *scratch);

// Each system has its own.
const char *message_heading(const Message *message);
// Writes the names to a file, demangled and one a line, if there is a program for that.
void messages_run_demangler(Words names, const char *output);

#endif
